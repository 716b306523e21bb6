#include "layouts.h"

#include <stdio.h>
#include <stdlib.h>

#include "samples.h"
#include "support/declaration.h"

static vtx_layout *create(const vtx_struct_desc *desc, vtx_rules rules) {
    vtx_error error;
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &error);
    if (layout)
        return layout;
    fprintf(stderr, "a random declaration was refused: %s\n", error.message);
    abort();
}

static void try_type(vtx_field *field, vtx_type type, vtx_rules rules) {
    vtx_field changed = {.name = field->name, .type = type};
    for (int d = 0; d < VTX_MAX_ARRAY_RANK; d++)
        changed.array[d] = field->array[d];
    const vtx_struct_desc alone = {.fields = &changed, .field_count = 1};
    vtx_layout *accepted = vtx_layout_create(&alone, rules, NULL, NULL);
    if (accepted)
        *field = changed;
    vtx_layout_destroy(accepted);
}

/* Other types, another order, a member less, a member that is padding. */
static void vary_struct(rng *random, vtx_struct_desc *desc, vtx_field *fields, vtx_rules rules) {
    for (size_t i = 0; i < desc->field_count; i++)
        if (!fields[i].nested && rng_one_in(random, 2))
            try_type(&fields[i],
                     sample_partner_type(random, fields[i].type, rules == VTX_RULES_HOST), rules);
    vtx_field *last = &fields[desc->field_count - 1];
    if (last == fields || last->array[0] == VTX_RUNTIME_SIZED)
        return;
    vtx_field *other = &fields[rng_below(random, (uint32_t)desc->field_count)];
    const vtx_field swapped = *other;
    *other = *last;
    *last = swapped;
    if (!last->nested && rng_one_in(random, 4))
        desc->field_count--;
    else if (!fields->nested && rng_one_in(random, 4))
        fields->name = "_pad";
}

vtx_layout *draw_block_layout(rng *random, vtx_rules rules, bool lossless, vtx_layout **from) {
    const declaration_options options = {
        .also_rules = SET_OF(rules), .allow_unaligned = true, .allow_out_of_order = true};
    declaration original;
    if (!from)
        return create(declaration_generate(&original, random, rules, &options), rules);

    const vtx_rules from_rules =
        rng_one_in(random, 3) ? VTX_RULES_HOST : (vtx_rules)rng_below(random, RULES_COUNT);
    *from = create(declaration_generate(&original, random, from_rules, &options), from_rules);
    for (size_t i = 0; i < original.struct_count && !lossless; i++)
        vary_struct(random, &original.structs[i], original.fields[i], rules);
    declaration twin;
    return create(declaration_twin(&twin, &original, random, rules, &options), rules);
}

enum {
    MOST_ATTRIBUTES = 16,
    LONGEST_STRIDE = 600
};

static vtx_type draw_attribute_type(rng *random) {
    static const vtx_type usual[] = {
        VTX_F32,       VTX_VEC2F,    VTX_VEC3F,           VTX_VEC4F,           VTX_VEC2H,
        VTX_VEC4H,     VTX_UNORM8X4, VTX_SNORM8X4,        VTX_UNORM16X2,       VTX_SNORM16X4,
        VTX_U8X4,      VTX_U16X4,    VTX_UNORM10_10_10_2, VTX_SNORM10_10_10_2, VTX_UNORM8X4_BGRA,
        VTX_UNORM16X4, VTX_U32,      VTX_OCT_SNORM16X2,   VTX_OCT_SNORM8X2,    VTX_UFLOAT11_11_10,
        VTX_SRGB8X3,   VTX_SRGB8X4,  VTX_UFLOAT9_9_9_E5};
    if (!rng_one_in(random, 4))
        return usual[rng_below(random, VTX_COUNTOF(usual))];
    const uint32_t scalar = VTX_F16 + rng_below(random, VTX_SNORM16);
    const uint32_t components = 1 + rng_below(random, 4);
    return VTX_VEC(scalar, components);
}

/* Tight, or with any gaps and any stride. */
static vtx_layout *place_attributes(rng *random, const vtx_type *types, size_t count) {
    static const char *const names[MOST_ATTRIBUTES] = {"f0", "f1", "f2", "f3", "f4", "f5",
                                                       "f6", "f7", "f8", "f9", "fa", "fb",
                                                       "fc", "fd", "fe", "ff"};
    const bool tight = rng_one_in(random, 2);
    vtx_field fields[MOST_ATTRIBUTES];
    uint32_t end = 0;
    for (size_t i = 0; i < count; i++) {
        end += !tight && rng_one_in(random, 4) ? rng_below(random, 6) : 0;
        fields[i] = (vtx_field){.name = names[i], .type = types[i], .offset = tight ? 0 : end};
        end += vtx_type_describe(types[i]).size;
        end += tight ? -end % 4 : 0;
    }
    vtx_struct_desc desc = {.fields = fields, .field_count = count};
    if (rng_one_in(random, 3))
        desc.stride =
            end + 4 * rng_below(random, rng_one_in(random, 2) ? 4 : (LONGEST_STRIDE - end) / 4 + 1);
    const vtx_rules given = rng_one_in(random, 2) ? VTX_RULES_HOST : VTX_RULES_EXPLICIT;
    return create(&desc, tight ? VTX_RULES_TIGHT : given);
}

vtx_layout *draw_vertex_layout(rng *random, vtx_layout **from) {
    const size_t count = 1 + rng_below(random, rng_one_in(random, 8) ? MOST_ATTRIBUTES : 6);
    vtx_type types[2][MOST_ATTRIBUTES];
    for (size_t i = 0; i < count; i++) {
        types[0][i] = draw_attribute_type(random);
        types[1][i] = sample_partner_type(random, types[0][i], false);
    }
    const bool unpacks = from && rng_one_in(random, 3);
    if (from)
        *from = place_attributes(random, types[!unpacks], count);
    return place_attributes(random, types[unpacks], count);
}
