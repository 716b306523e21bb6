/* What holds for random declarations under every rule set. */
#include "suites.h"

#include "core/layout/type.h"
#include "support/declaration.h"

#include <stdio.h>

#define ROUNDS 200
#define RUNTIME_ELEMENTS 2

static vtx_layout *create(const vtx_struct_desc *desc, vtx_rules rules) {
    vtx_error error = {0};
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

/* A walk over every path of a record. Values are numbered from 1, in the order of the walk. */
typedef struct walk {
    const vtx_layout *layout;
    bool verifies; /* the first walk marks each value's bytes; the second looks at the sizes */
    uint16_t values;
    uint16_t owners[1 << 16];
    char path[256];
} walk;

/* Gives the number of bytes that hold data. */
static size_t mark_value(walk *w, const vtx_member *member) {
    const vtx_type_info info = vtx_type_describe(member->type);
    const uint32_t vectors = member->row_major ? info.rows : info.columns;
    const uint32_t components =
        vtx_type_is_packed(member->type) ? 1 : info.columns * info.rows / vectors;
    const uint32_t vector_size = components * vtx_scalar_size(member->type, member->rules);
    w->values++;
    for (uint32_t i = 0; i < vectors * vector_size && !w->verifies; i++) {
        const size_t at =
            member->offset + i / vector_size * member->matrix_stride + i % vector_size;
        assert_true(at < VTX_COUNTOF(w->owners));
        if (w->owners[at] != 0)
            fail_msg("%s: %s overlaps at %zu", vtx_rules_name(member->rules), w->path, at);
        w->owners[at] = w->values;
    }
    return vectors * vector_size;
}

/* The member's size covers all of its own data, and no other's. */
static void verify_size(const walk *w, const vtx_member *member, size_t first_value,
                        size_t data_bytes) {
    size_t covered = 0;
    for (size_t at = member->offset; at < member->offset + member->size; at++) {
        if (w->owners[at] != 0 && (w->owners[at] < first_value || w->owners[at] > w->values))
            fail_msg("%s: %s covers a neighbour", vtx_rules_name(member->rules), w->path);
        covered += w->owners[at] != 0;
    }
    assert_int_equal(covered, data_bytes);
}

static size_t walk_path(walk *w) {
    const vtx_member member = member_at(w->layout, w->path);
    const bool is_runtime_sized = member.array[0] == VTX_RUNTIME_SIZED;
    const size_t first_value = w->values + 1U;
    char *end = w->path + strlen(w->path);
    const size_t room = sizeof w->path - strlen(w->path);
    size_t data_bytes = !member.nested && !member.array[0] ? mark_value(w, &member) : 0;
    for (unsigned i = 0; i < (is_runtime_sized ? RUNTIME_ELEMENTS : member.array[0]); i++) {
        snprintf(end, room, "[%u]", i);
        data_bytes += walk_path(w);
    }
    for (size_t i = 0; member.nested && !member.array[0] && i < member.nested->member_count; i++) {
        snprintf(end, room, ".%s", member.nested->members[i].name);
        data_bytes += walk_path(w);
    }
    *end = '\0';
    if (w->verifies && !is_runtime_sized)
        verify_size(w, &member, first_value, data_bytes);
    return data_bytes;
}

static void walk_record(walk *w, bool verifies) {
    w->verifies = verifies;
    w->values = 0;
    for (size_t i = 0; i < w->layout->member_count; i++) {
        const vtx_member *member = &w->layout->members[i];
        assert_true(member->offset + member->size <= w->layout->size);
        assert_true(w->layout->rules >= VTX_RULES_EXPLICIT || member->offset % member->align == 0);
        snprintf(w->path, sizeof w->path, "%s", member->name);
        walk_path(w);
    }
}

TEST(nothing_overlaps) {
    static walk w;
    static declaration d;
    rng random = {.state = 1};
    const declaration_options options = {.allow_unaligned = true, .allow_out_of_order = true};
    for (int round = 0; round < ROUNDS * RULES_COUNT; round++) {
        const vtx_rules rules = (vtx_rules)(round % RULES_COUNT);
        vtx_layout *layout = create(declaration_generate(&d, &random, rules, &options), rules);
        assert_true(layout->size <= layout->stride && layout->stride % layout->align == 0);
        memset(&w, 0, sizeof w);
        w.layout = layout;
        walk_record(&w, false);
        walk_record(&w, true);
        vtx_layout_destroy(layout);
    }
}

/* Rewrites a struct for VTX_RULES_EXPLICIT, with its offsets and array strides times `spread`. */
static void freeze(declaration *d, const vtx_struct_desc *desc, const vtx_layout *layout,
                   uint32_t spread) {
    const size_t index = (size_t)(desc - d->structs);
    d->structs[index].stride = 0;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        vtx_field *field = &d->fields[index][i];
        field->offset = member->offset * spread;
        field->align = field->size = 0;
        field->matrix_stride = member->matrix_stride;
        for (size_t dimension = 0; dimension < VTX_MAX_ARRAY_RANK; dimension++)
            field->array_stride[dimension] = member->array_stride[dimension] * spread;
        if (field->nested)
            freeze(d, field->nested, member->nested, spread);
    }
}

typedef enum change {
    MOVE,
    RETYPE,
    SWAP,
    DROP,
    CHANGE_COUNT
} change;

/* Changes field i of a struct; a swap is with field `other`. False if there is no such change. */
static bool apply(change what, declaration *d, size_t index, size_t i, size_t other) {
    vtx_field *fields = d->fields[index];
    const vtx_type_info info = vtx_type_describe(fields[i].type);
    const char *name = fields[i].name;
    switch (what) {
    case MOVE:
        fields[i].offset++;
        return true;
    case RETYPE:
        fields[i].type = info.columns > 1 ? VTX_MAT(info.scalar == VTX_I8 ? VTX_U8 : VTX_I8,
                                                    info.columns, info.rows)
                                          : (fields[i].type == VTX_I8 ? VTX_U8 : VTX_I8);
        fields[i].nested = NULL;
        return true;
    case SWAP:
        fields[i].name = fields[other].name;
        fields[other].name = name;
        return i != other;
    default:
        memmove(&fields[i], &fields[i + 1], (--d->structs[index].field_count - i) * sizeof *fields);
        return i != other;
    }
}

/* The message starts with a path that leads, in `layout`, to a member with one of the two names. */
static void assert_blames(vtx_error *error, const vtx_layout *layout, const char *name,
                          const char *other_name) {
    assert_int_equal(error->status, VTX_ERROR_MISMATCH);
    error->message[strcspn(error->message, ":")] = '\0';
    const char *blamed = member_at(layout, error->message).name;
    if (strcmp(blamed, other_name) != 0)
        assert_string_equal(blamed, name);
}

static void assert_changes_are_found(const declaration *frozen, const vtx_layout *layout,
                                     rng *random) {
    static declaration changed;
    for (int what = 0; what < CHANGE_COUNT; what++) {
        const size_t index = rng_below(random, (uint32_t)frozen->struct_count);
        const vtx_struct_desc *desc = &frozen->structs[index];
        const size_t i = rng_below(random, (uint32_t)desc->field_count);
        const size_t other = (i + 1) % desc->field_count;
        declaration_copy(&changed, frozen);
        if (!apply((change)what, &changed, index, i, other))
            continue;
        vtx_layout *theirs = create(changed.root, VTX_RULES_EXPLICIT);
        const char *other_name = desc->fields[what == SWAP ? other : i].name;
        vtx_error error = {0};
        assert_false(vtx_layout_match(layout, theirs, &error));
        assert_blames(&error, layout, desc->fields[i].name, other_name);
        assert_false(vtx_layout_match(theirs, layout, &error));
        assert_blames(&error, what == SWAP ? theirs : layout, desc->fields[i].name, other_name);
        vtx_layout_destroy(theirs);
    }
}

TEST(match_finds_any_one_change) {
    static declaration d;
    rng random = {.state = 2};
    for (int round = 0; round < ROUNDS * RULES_COUNT; round++) {
        const vtx_rules rules = (vtx_rules)(round % RULES_COUNT);
        declaration_options options = {.allow_out_of_order = true};
        if (vtx_scalar_size(VTX_BOOL, rules) == 1) /* which EXPLICIT cannot say */
            options.scalars = SET_OF(VTX_HEX_RGBA) - 1 - SET_OF(VTX_BOOL);
        vtx_layout *original = create(declaration_generate(&d, &random, rules, &options), rules);

        freeze(&d, d.root, original, 1);
        vtx_layout *frozen = create(d.root, VTX_RULES_EXPLICIT);
        vtx_error error = {0};
        assert_succeeds(vtx_layout_match(original, frozen, &error), error);
        vtx_layout_destroy(frozen);

        freeze(&d, d.root, original, 2); /* leaves every member room to move */
        frozen = create(d.root, VTX_RULES_EXPLICIT);
        assert_changes_are_found(&d, frozen, &random);
        vtx_layout_destroy(frozen);
        vtx_layout_destroy(original);
    }
}

int run_property_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps),
        cmocka_unit_test(match_finds_any_one_change),
    };
    return RUN_NAMED_TESTS("properties", tests, NULL, NULL);
}
