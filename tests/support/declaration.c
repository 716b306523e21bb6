/* First the shape is drawn, then the qualifiers that place it. The library is asked what is valid
 * and where members end; no test may take an expected value from here. */
#include "declaration.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/place.h"
#include "core/layout/rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_VALUES_IN_ARRAY 24
#define UNIFORM_ALIGN 16

typedef struct generator {
    declaration *result;
    rng *random;
    vtx_rules rules;
    declaration_options options;
    uint32_t values[DECLARATION_MAX_STRUCTS];   /* in each struct, with arrays expanded */
    vtx_layout placed[DECLARATION_MAX_STRUCTS]; /* only size, align and stride */
} generator;

static generator generator_for(declaration *result, rng *random, vtx_rules rules,
                               const declaration_options *options) {
    generator g = {.result = result, .random = random, .rules = rules};
    if (options)
        g.options = *options;
    return g;
}

static size_t index_of(const generator *g, const vtx_struct_desc *desc) {
    return (size_t)(desc - g->result->structs);
}

/* ---- the shape ---- */

static bool suits_all_rules(const generator *g, const vtx_field *field) {
    static const vtx_layout any_struct = {.size = 16, .align = 16, .stride = 16};
    const uint32_t wanted = g->options.also_rules | SET_OF(g->rules);
    vtx_member member;
    for (uint32_t rules = 0; rules < RULES_COUNT; rules++)
        if ((wanted & SET_OF(rules)) && !vtx_place_field(field, field->nested ? &any_struct : NULL,
                                                         (vtx_rules)rules, 0, &member, NULL))
            return false;
    return true;
}

static vtx_type draw_any_type(generator *g) {
    const uint32_t scalars =
        g->options.scalars ? g->options.scalars : ~(SET_OF(VTX_HEX_RGBA) | SET_OF(VTX_RAW32));
    uint32_t scalar =
        rng_one_in(g->random, 4) ? VTX_F32 : 1 + rng_below(g->random, VTX_UFLOAT9_9_9_E5);
    if (!(scalars & SET_OF(scalar)))
        return VTX_TYPE_NONE;
    if (scalar > VTX_SNORM16)
        return (vtx_type)scalar;
    const bool is_matrix = !g->options.no_matrices && rng_one_in(g->random, 4);
    const uint32_t columns = is_matrix ? 2 + rng_below(g->random, 3) : 1;
    const uint32_t rows = is_matrix ? 2 + rng_below(g->random, 3) : 1 + rng_below(g->random, 4);
    return VTX_MAT(scalar, columns, rows);
}

static void draw_type(generator *g, vtx_field *field) {
    for (int attempt = 0; attempt < 10000; attempt++) {
        field->type = draw_any_type(g);
        if (suits_all_rules(g, field))
            return;
    }
    fputs("declaration_generate: the rules have none of the scalars asked for\n", stderr);
    abort();
}

/* Gives the number of values in the field. */
static uint32_t draw_array(generator *g, vtx_field *field, bool may_be_runtime_sized) {
    uint32_t values = field->nested ? g->values[index_of(g, field->nested)] : 1;
    if (g->options.no_arrays)
        return values;
    vtx_field array = *field;
    for (size_t i = 0; i < VTX_MAX_ARRAY_RANK && rng_one_in(g->random, 3); i++) {
        const uint32_t length = 1 + rng_below(g->random, 4);
        array.array[i] = values * length <= MAX_VALUES_IN_ARRAY ? length : 1;
        values *= array.array[i];
    }
    if (suits_all_rules(g, &array))
        *field = array;
    array.array[0] = VTX_RUNTIME_SIZED;
    if (may_be_runtime_sized && rng_one_in(g->random, 5) && suits_all_rules(g, &array))
        *field = array;
    return values;
}

static void draw_struct(generator *g, uint32_t index) {
    static const char *const names[DECLARATION_MAX_STRUCTS] = {"S0", "S1", "S2", "S3"};
    declaration *result = g->result;
    const bool is_root = index + 1 == result->struct_count;
    const uint32_t count = 1 + rng_below(g->random, is_root ? DECLARATION_MAX_FIELDS : 4);
    const uint32_t holder_of_previous = rng_below(g->random, count);
    result->structs[index] =
        (vtx_struct_desc){is_root ? "Root" : names[index], result->fields[index], count, 0};
    for (uint32_t i = 0; i < count; i++) {
        vtx_field *field = &result->fields[index][i];
        char *name = result->names[index][i];
        snprintf(name, sizeof result->names[0][0], "f%u",
                 (unsigned)(index * DECLARATION_MAX_FIELDS + i) % 100);
        field->name = name;
        if (index > 0 && i == holder_of_previous)
            field->nested = &result->structs[index - 1];
        else if (index > 0 && rng_one_in(g->random, 8))
            field->nested = &result->structs[rng_below(g->random, index)];
        else
            draw_type(g, field);
        g->values[index] +=
            draw_array(g, field, is_root && i + 1 == count && !g->options.no_runtime_array);
    }
}

/* ---- the qualifiers ---- */

static bool sometimes(generator *g, bool forbidden) {
    return !forbidden && rng_one_in(g->random, 6);
}

static uint32_t draw_gap(generator *g, uint32_t unit) {
    const bool any = g->options.allow_unaligned && vtx_rule_sets[g->rules].given_places;
    return (1 + rng_below(g->random, 4)) * (any ? 1 : unit);
}

static vtx_member place(const generator *g, const vtx_field *field, uint32_t cursor) {
    const vtx_layout *nested = field->nested ? &g->placed[index_of(g, field->nested)] : NULL;
    vtx_member member;
    vtx_error error;
    if (!vtx_place_field(field, nested, g->rules, cursor, &member, &error)) {
        fprintf(stderr, "declaration_generate: %s\n", error.message);
        abort();
    }
    return member;
}

static void draw_storage(generator *g, vtx_field *field, bool plain) {
    const vtx_rule_set *set = &vtx_rule_sets[g->rules];
    const vtx_type_info info = vtx_type_describe(field->type);
    if (info.columns > 1 && set->has_row_major && !g->options.no_row_major)
        field->row_major = rng_one_in(g->random, 3);
    if (info.columns == 1 && info.rows > 1 && info.scalar <= VTX_U64 && set->has_packed_vectors &&
        !g->options.no_packed)
        field->packed = rng_one_in(g->random, 3);

    const bool no_strides = plain || g->options.no_strides || !set->given_places;
    if (info.columns > 1 && sometimes(g, no_strides)) {
        const vtx_member member = place(g, field, 0);
        field->matrix_stride = member.matrix_stride + draw_gap(g, member.align);
    }
    for (uint32_t i = vtx_array_rank(field->array); i-- > 0;)
        if (sometimes(g, no_strides)) {
            const vtx_member member = place(g, field, 0);
            field->array_stride[i] = member.array_stride[i] + draw_gap(g, member.align);
        }
}

static void draw_size(generator *g, vtx_field *field, const vtx_member *natural) {
    const vtx_type_info info = vtx_type_describe(field->type);
    const bool is_vec3 = info.columns == 1 && info.rows == 3 && info.scalar <= VTX_SNORM16;
    if (field->array[0] == VTX_RUNTIME_SIZED)
        return;
    if (!vtx_rule_sets[g->rules].exact_sizes)
        field->size = natural->size + draw_gap(g, 4);
    else
        field->size = is_vec3 && field->array[0] == 0 ? natural->size / 3 * 4 : natural->size;
}

static vtx_member draw_place(generator *g, vtx_field *field, uint32_t cursor, bool plain,
                             bool needs_uniform_align) {
    const bool given_places = vtx_rule_sets[g->rules].given_places;
    draw_storage(g, field, plain);
    const vtx_member natural = place(g, field, 0);
    if (sometimes(g, plain || g->options.no_aligns))
        field->align = natural.align << rng_below(g->random, natural.align < 32 ? 3 : 1);
    if (needs_uniform_align && VTX_MAX(field->align, natural.align) < UNIFORM_ALIGN)
        field->align = UNIFORM_ALIGN;
    if (sometimes(g, plain || g->options.no_sizes))
        draw_size(g, field, &natural);

    const bool skips = sometimes(g, plain || g->options.no_offsets);
    cursor += skips ? draw_gap(g, 4) : 0;
    if (given_places) {
        const uint32_t align = g->options.allow_unaligned || natural.align < 2 ? 1 : natural.align;
        field->offset = (uint32_t)vtx_round_up(cursor, VTX_MAX(align, field->align));
    } else if (skips) {
        field->offset = place(g, field, cursor).offset;
    }
    return place(g, field, cursor);
}

static bool is_array_element(const generator *g, size_t index) {
    for (size_t holder = index + 1; holder < g->result->struct_count; holder++)
        for (size_t i = 0; i < g->result->structs[holder].field_count; i++) {
            const vtx_field *field = &g->result->fields[holder][i];
            if (field->nested == &g->result->structs[index] && field->array[0] != 0)
                return true;
        }
    return false;
}

/* Offset 0 can mean automatic, so the first field stays; so does a runtime-sized last one. */
static void shuffle(generator *g, vtx_field *fields, const uint32_t *offsets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        fields[i].offset = offsets[i];
    const uint32_t first = vtx_rule_sets[g->rules].given_places ? 0 : 1;
    for (uint32_t end = count - (fields[count - 1].array[0] == VTX_RUNTIME_SIZED); end > first + 1;
         end--) {
        const uint32_t other = first + rng_below(g->random, end - first);
        const vtx_field swapped = fields[other];
        fields[other] = fields[end - 1];
        fields[end - 1] = swapped;
    }
}

static void place_struct(generator *g, size_t index) {
    vtx_struct_desc *desc = &g->result->structs[index];
    vtx_field *fields = g->result->fields[index];
    const bool plain = g->options.plain_nested && desc != g->result->root;
    vtx_layout *placed = &g->placed[index];
    placed->align = VTX_MAX(vtx_rule_sets[g->rules].aggregate_align, 1);
    uint32_t offsets[DECLARATION_MAX_FIELDS] = {0};
    for (size_t i = 0; i < desc->field_count; i++) {
        const bool needs_uniform_align =
            g->rules == VTX_RULES_WGSL_UNIFORM &&
            (i == 0 ? is_array_element(g, index) : fields[i - 1].nested != NULL);
        const bool is_uniform_aggregate =
            g->rules == VTX_RULES_WGSL_UNIFORM && (fields[i].nested || fields[i].array[0] != 0);
        const vtx_member member = draw_place(g, &fields[i], placed->size, plain,
                                             needs_uniform_align || is_uniform_aggregate);
        offsets[i] = member.offset;
        placed->size = member.offset + member.size;
        placed->align = VTX_MAX(placed->align, member.align);
    }
    placed->stride = (uint32_t)vtx_round_up(placed->size, placed->align);
    if (sometimes(g, plain || g->options.no_strides))
        desc->stride = placed->stride += placed->align * (1 + rng_below(g->random, 2));
    if (g->options.allow_out_of_order && !plain && rng_one_in(g->random, 3))
        shuffle(g, fields, offsets, (uint32_t)desc->field_count);
}

static const vtx_struct_desc *place_all(generator *g) {
    for (size_t i = 0; i < g->result->struct_count; i++)
        place_struct(g, i);
    return g->result->root;
}

const vtx_struct_desc *declaration_generate(declaration *result, rng *random, vtx_rules rules,
                                            const declaration_options *options) {
    generator g = generator_for(result, random, rules, options);
    memset(result, 0, sizeof *result);
    const bool is_flat = g.options.no_nesting || rng_one_in(random, 4);
    result->struct_count = is_flat ? 1 : 1 + rng_below(random, DECLARATION_MAX_STRUCTS);
    result->root = &result->structs[result->struct_count - 1];
    for (uint32_t i = 0; i < result->struct_count; i++)
        draw_struct(&g, i);
    return place_all(&g);
}

void declaration_copy(declaration *copy, const declaration *original) {
    *copy = *original;
    copy->root = &copy->structs[copy->struct_count - 1];
    for (size_t s = 0; s < copy->struct_count; s++) {
        copy->structs[s].fields = copy->fields[s];
        for (size_t i = 0; i < copy->structs[s].field_count; i++) {
            vtx_field *field = &copy->fields[s][i];
            if (field->nested)
                field->nested = copy->structs + (field->nested - original->structs);
        }
    }
}

const vtx_struct_desc *declaration_twin(declaration *twin, const declaration *original, rng *random,
                                        vtx_rules rules, const declaration_options *options) {
    declaration_copy(twin, original);
    for (size_t s = 0; s < twin->struct_count; s++) {
        twin->structs[s].stride = 0;
        for (size_t i = 0; i < twin->structs[s].field_count; i++) {
            vtx_field *field = &twin->fields[s][i];
            vtx_field shape = {.name = field->name, .type = field->type, .nested = field->nested};
            memcpy(shape.array, field->array, sizeof shape.array);
            *field = shape;
        }
    }
    generator g = generator_for(twin, random, rules, options);
    return place_all(&g);
}
