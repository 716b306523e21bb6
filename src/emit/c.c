#include "emit/c.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/layout.h"
#include "core/layout/type.h"
#include "emit/names.h"

#include <inttypes.h>
#include <string.h>

#define MAX_LEVELS (VTX_MAX_ARRAY_RANK + 2) /* and a matrix's vectors, and their components */

/* A member as C has it: an array, of any rank, of one scalar or struct. */
typedef struct c_member {
    const char *scalar;
    uint32_t item_size, align;
    uint32_t lengths[MAX_LEVELS], rank;
    uint64_t size;
    bool is_flat; /* one run of scalars, as the lengths that have its strides would not fit */
} c_member;

/* How many items lie how far apart, outermost first. */
typedef struct levels {
    uint32_t counts[MAX_LEVELS], strides[MAX_LEVELS], rank;
} levels;

uint32_t vtx_c_full_size(const vtx_layout *layout) {
    const vtx_member *last = vtx_member_by_offset(layout, layout->member_count - 1);
    if (layout->rules != VTX_RULES_EXPLICIT || last->array[0] == VTX_RUNTIME_SIZED)
        return layout->stride;
    const vtx_type_info info = vtx_type_describe(last->type);
    uint64_t size = (uint64_t)(last->row_major ? info.rows : info.columns) * last->matrix_stride;
    if (last->array[0] != 0)
        size = (uint64_t)last->array[0] * last->array_stride[0];
    else if (last->nested)
        size = vtx_c_full_size(last->nested);
    const uint64_t end = last->offset + size;
    return end > layout->stride && end <= VTX_MAX_RECORD_SIZE ? (uint32_t)end : layout->stride;
}

/* The integers or floats that hold the type's bits. */
static vtx_type storage_type(vtx_type type) {
    switch (type) {
    case VTX_SRGB8X3:
        return VTX_U8X3;
    case VTX_SRGB8X4:
    case VTX_UNORM8X4_BGRA:
        return VTX_U8X4;
    case VTX_OCT_SNORM8X2:
        return VTX_I8X2;
    case VTX_OCT_SNORM16X2:
        return VTX_I16X2;
    default:
        return vtx_type_is_packed(type) ? VTX_U32 : type;
    }
}

static const char *scalar_name(vtx_type type, uint32_t size) {
    static const char *const integers[2][9] = {
        {[1] = "uint8_t", [2] = "uint16_t", [4] = "uint32_t", [8] = "uint64_t"},
        {[1] = "int8_t", [2] = "int16_t", [4] = "int32_t", [8] = "int64_t"},
    };
    const vtx_kind kind = vtx_type_kind(type);
    if (kind == VTX_KIND_FLOAT && size >= 4)
        return size == 4 ? "float" : "double";
    return integers[kind == VTX_KIND_SINT || kind == VTX_KIND_SNORM][size];
}

static void add_level(levels *shape, uint32_t count, uint32_t stride) {
    shape->counts[shape->rank] = count == VTX_RUNTIME_SIZED ? 1 : count;
    shape->strides[shape->rank++] = stride;
}

static levels levels_of(const vtx_member *member, uint32_t item_size) {
    levels shape = {0};
    for (uint32_t i = 0; i < vtx_array_rank(member->array); i++)
        add_level(&shape, member->array[i], member->array_stride[i]);
    if (member->nested)
        return shape;
    const vtx_type_info info = vtx_type_describe(storage_type(member->type));
    if (info.columns > 1)
        add_level(&shape, member->row_major ? info.rows : info.columns, member->matrix_stride);
    const uint32_t components = member->row_major ? info.columns : info.rows;
    if (components > 1 || (shape.rank > 0 && shape.strides[shape.rank - 1] != item_size))
        add_level(&shape, components, item_size);
    return shape;
}

/* Padding between items becomes more items: std140's mat3 is float[3][4]. */
static bool make_rectangular(c_member *declared, const levels *shape, uint32_t room) {
    declared->rank = shape->rank;
    declared->lengths[0] = shape->counts[0];
    declared->size =
        shape->rank > 0 ? (uint64_t)shape->counts[0] * shape->strides[0] : declared->item_size;
    for (uint32_t i = 1; i < shape->rank; i++) {
        declared->lengths[i] = shape->strides[i - 1] / shape->strides[i];
        if (shape->strides[i - 1] % shape->strides[i] != 0 ||
            declared->lengths[i] < shape->counts[i])
            return false;
    }
    return declared->size <= room;
}

static void make_flat(c_member *declared, const levels *shape) {
    bool whole_items = true;
    declared->size = declared->item_size;
    for (uint32_t i = 0; i < shape->rank; i++) {
        declared->size += (uint64_t)(shape->counts[i] - 1) * shape->strides[i];
        whole_items &= shape->strides[i] % declared->item_size == 0;
    }
    if (!whole_items) {
        declared->scalar = "uint8_t";
        declared->item_size = declared->align = 1;
    }
    declared->rank = 1;
    declared->lengths[0] = (uint32_t)(declared->size / declared->item_size);
    declared->is_flat = true;
}

/* An array of structs that comes back flat cannot be declared. */
static c_member declare(const vtx_walk *walk, const vtx_planned *nested) {
    const vtx_member *member = walk->member;
    c_member declared = {0};
    if (nested) {
        declared.item_size = nested->padded_end;
        declared.align = nested->align;
    } else {
        const vtx_type type = storage_type(member->type);
        declared.item_size = declared.align = vtx_scalar_size(type, member->rules);
        declared.scalar = scalar_name(type, declared.item_size);
    }
    const levels shape = levels_of(member, declared.item_size);
    if (!make_rectangular(&declared, &shape, walk->room))
        make_flat(&declared, &shape);
    return declared;
}

VTX_NOINLINE bool vtx_c_add_member(const vtx_plan *plan, vtx_planned *owner, const vtx_walk *walk,
                                   const vtx_trail *trail) {
    const vtx_member *member = walk->member;
    const c_member declared = declare(walk, vtx_planned_nested(plan, walk));
    const uint64_t array_size = (uint64_t)member->array[0] * member->array_stride[0];
    if (member->nested && declared.is_flat) {
        if (member->array[0] == VTX_RUNTIME_SIZED || array_size <= walk->room)
            return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, trail,
                               "C cannot declare this array of structs: each of its strides must "
                               "hold a whole number of the next");
        return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, trail,
                           "in C this array of structs ends at %" PRIu64 ", but what follows it "
                           "starts at %" PRIu32 ", in its last element's padding; fill that "
                           "padding with a member",
                           member->offset + array_size, member->offset + walk->room);
    }
    owner->end = (uint32_t)(member->offset + declared.size);
    owner->align = (uint8_t)VTX_MAX(owner->align, declared.align);
    owner->dialect.packs |= member->offset % declared.align != 0;
    return true;
}

void vtx_c_finish_struct(vtx_planned *planned) {
    planned->dialect.packs |= planned->padded_end % planned->align != 0;
    if (planned->dialect.packs)
        planned->align = 1;
}

static void put_c_padding(vtx_text *text, uint32_t start, uint32_t end) {
    if (end > start)
        vtx_put(text, "    uint8_t _pad%" PRIu32 "[%" PRIu32 "];\n", start, end - start);
}

/* Says what the C type does not. */
static void put_comment(vtx_text *text, const vtx_member *member, const c_member *declared) {
    const bool is_runtime_sized = member->array[0] == VTX_RUNTIME_SIZED;
    if (member->nested) {
        vtx_put(text, "%s", is_runtime_sized ? " /* runtime-sized */" : "");
        return;
    }
    if (member->array[0] == 0 &&
        (member->type == VTX_F32 || member->type == VTX_I32 || member->type == VTX_U32))
        return;
    vtx_put(text, " /* %s", vtx_type_name(member->type));
    vtx_put_lengths(text, member->array, "");
    for (uint32_t i = 0; i < vtx_array_rank(member->array); i++)
        vtx_put(text, "%s%" PRIu32, i == 0 ? ", stride " : "/", member->array_stride[i]);
    if (member->matrix_stride != 0)
        vtx_put(text, ", %s stride %" PRIu32, member->row_major ? "row" : "column",
                member->matrix_stride);
    vtx_put(text, "%s%s */", declared->is_flat ? ", flattened" : "",
            is_runtime_sized ? ", runtime-sized" : "");
}

static void put_c_members(const vtx_plan *plan, const vtx_planned *planned, vtx_text *text) {
    uint32_t cursor = 0;
    for (vtx_walk walk = vtx_walk_start(planned); vtx_walk_step(plan, &walk);) {
        const vtx_planned *nested = vtx_planned_nested(plan, &walk);
        const c_member declared = declare(&walk, nested);
        put_c_padding(text, cursor, walk.member->offset);
        /* In C++, "struct" lets a member have the name of a type. */
        vtx_put(text, "    %s", nested ? "struct " : declared.scalar);
        if (nested)
            vtx_put_struct_name(text, nested);
        vtx_put(text, " %s", vtx_emitted_name(walk.member->name));
        for (uint32_t i = 0; i < declared.rank; i++)
            vtx_put(text, "[%" PRIu32 "]", declared.lengths[i]);
        vtx_put(text, ";");
        put_comment(text, walk.member, &declared);
        vtx_put(text, "\n");
        cursor = (uint32_t)(walk.member->offset + declared.size);
    }
    put_c_padding(text, cursor, planned->padded_end);
}

void vtx_put_size_assertion(vtx_text *text, const vtx_planned *planned, uint32_t size) {
    vtx_put(text, "static_assert(sizeof(");
    vtx_put_struct_name(text, planned);
    vtx_put(text, ") == %" PRIu32 ", \"", size);
    vtx_put_struct_name(text, planned);
    vtx_put(text, " must take %" PRIu32 " bytes\");\n", size);
}

static void put_assertions(const vtx_plan *plan, const vtx_planned *planned, vtx_text *text) {
    for (vtx_walk walk = vtx_walk_start(planned); vtx_walk_step(plan, &walk);) {
        const vtx_member *member = walk.member;
        const char *name = vtx_emitted_name(member->name);
        vtx_put(text, "static_assert(offsetof(");
        vtx_put_struct_name(text, planned);
        vtx_put(text, ", %s) == %" PRIu32 ", \"", name, member->offset);
        vtx_put_struct_name(text, planned);
        vtx_put(text, ".%s must be at offset %" PRIu32 "\");\n", name, member->offset);
    }
    if (planned->padded_end != 0)
        vtx_put_size_assertion(text, planned, planned->padded_end);
}

static void put_c_struct(const vtx_plan *plan, const vtx_planned *planned, vtx_text *text) {
    vtx_put(text, "%stypedef struct ", planned->dialect.packs ? "#pragma pack(push, 1)\n" : "");
    vtx_put_struct_name(text, planned);
    vtx_put(text, " {\n");
    put_c_members(plan, planned, text);
    vtx_put(text, "} ");
    vtx_put_struct_name(text, planned);
    vtx_put(text, ";\n%s", planned->dialect.packs ? "#pragma pack(pop)\n" : "");
    put_assertions(plan, planned, text);
}

/* The guard is a hash of the text within it. So a second header skips the same declaration, and
 * another one of that name reaches the compiler, which refuses the redefinition. */
static void put_guarded_struct(const vtx_plan *plan, const vtx_planned *planned, vtx_text *text) {
    uint64_t hash = VTX_EMPTY_HASH;
    put_c_struct(plan, planned, &(vtx_text){.hash = &hash});
    vtx_put(text, "\n#ifndef VTX_DECLARED_%016" PRIX64 "\n", hash);
    vtx_put(text, "#define VTX_DECLARED_%016" PRIX64 "\n", hash);
    put_c_struct(plan, planned, text);
    vtx_put(text, "#endif\n");
}

void vtx_write_c(const vtx_plan *plan, vtx_text *text) {
    vtx_put(text, "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n");
    for (size_t i = 0; i < plan->count; i++)
        put_guarded_struct(plan, &plan->structs[i], text);
}
