#include "writer/records/unfit.h"

#include "core/base/fail.h"
#include "core/layout/path.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define PATH_CAPACITY 120

static const vtx_member *member_at(const vtx_layout *layout, uint32_t offset) {
    const vtx_member *nearest = NULL;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        if (member->offset <= offset && (!nearest || member->offset > nearest->offset))
            nearest = member;
    }
    return nearest;
}

/* Extends `path`, which names `member`, down to the value that holds the byte at `offset`. */
static void extend_path(char *path, const vtx_member *member, uint32_t offset) {
    while (member) {
        offset -= member->offset;
        for (size_t i = 0; i < VTX_MAX_ARRAY_RANK && member->array[i] != 0; i++) {
            const size_t length = strlen(path);
            snprintf(path + length, PATH_CAPACITY - length, "[%u]",
                     offset / member->array_stride[i]);
            offset %= member->array_stride[i];
        }
        member = member->nested ? member_at(member->nested, offset) : NULL;
        const size_t length = strlen(path);
        if (member)
            snprintf(path + length, PATH_CAPACITY - length, "%s%s", length > 0 ? "." : "",
                     member->name);
    }
}

static void print_number(char *text, size_t capacity, vtx_number number, bool is_double) {
    if (!number.is_integer)
        snprintf(text, capacity, "%.*g", is_double ? 17 : 9, number.real);
    else if (number.real < 0)
        snprintf(text, capacity, "%lld", (long long)number.bits);
    else
        snprintf(text, capacity, "%llu", (unsigned long long)number.bits);
}

bool vtx_report_unfit(const vtx_record_plan *plan, const vtx_subject *subject,
                      const vtx_unfit *unfit, vtx_error *error) {
    const vtx_move *move = unfit->move;
    const size_t record = subject->first + unfit->record;
    const bool is_read = plan->access == VTX_ACCESS_READ;
    char path[PATH_CAPACITY];
    if (subject->array)
        snprintf(path, sizeof path, "%s[%zu]", subject->array, record);
    else
        snprintf(path, sizeof path, "%s", subject->record->name);
    extend_path(path, subject->record,
                is_read ? move->from_offset + unfit->repetition * move->repeat.from_step
                        : move->to_offset + unfit->repetition * move->repeat.to_step);

    char value[32];
    print_number(value, sizeof value, unfit->value, move->conversion.from.scalar == VTX_F64);
    const char *type = vtx_type_name((vtx_type)move->conversion.to.scalar);
    if (floor(unfit->value.real) != unfit->value.real)
        return VTX_FAIL(error, VTX_ERROR_RANGE,
                        "%s: record %zu has %s, which is not a whole number as %s needs; round it, "
                        "or use a float or normalized type",
                        path, record, value, type);
    const bool needs_sign = unfit->value.real < 0 &&
                            vtx_type_kind((vtx_type)move->conversion.to.scalar) == VTX_KIND_UINT;
    return VTX_FAIL(error, VTX_ERROR_RANGE,
                    "%s: record %zu has %s, which does not fit %s; use a %s type", path, record,
                    value, type, needs_sign ? "signed" : "wider");
}
