/* What the tests of SDL's and sokol_gfx's adapters share. */
#ifndef TESTS_ADAPTERS_LAYER_H
#define TESTS_ADAPTERS_LAYER_H

#include "fixtures.h"

/* For every type, the advice is a format of the layer that has at least as many components. */
static inline void check_nearest_types(vtx_type (*nearest)(vtx_type), uint32_t (*spell)(vtx_type)) {
    for (vtx_type scalar = VTX_F16; scalar <= VTX_UFLOAT9_9_9_E5; scalar++)
        for (int n = 1; n <= (scalar <= VTX_SNORM16 ? 4 : 1); n++) {
            const vtx_type type = n == 1 ? scalar : VTX_VEC(scalar, n);
            assert_int_not_equal(spell(nearest(type)), 0);
            assert_true(vtx_type_describe(nearest(type)).rows >= vtx_type_describe(type).rows);
            assert_true(spell(type) == 0 || nearest(type) == type);
        }
    assert_int_equal(nearest(VTX_U16), VTX_U16X2);
    assert_int_equal(nearest(VTX_MAT3X3H), VTX_MAT3X4H);
    assert_int_equal(nearest(VTX_MAT2X3D), VTX_MAT2X3F);
    assert_int_equal(nearest(VTX_TYPE_NONE), VTX_TYPE_NONE);
}

/* For vtx_layout_destroy. */
static inline vtx_layout *pair_of(vtx_type first, vtx_type second, uint32_t second_offset) {
    const vtx_field fields[] = {{.name = "a", .type = first},
                                {.name = "b", .type = second, .offset = second_offset}};
    vtx_layout *layout = vtx_layout_create(&(vtx_struct_desc){.fields = fields, .field_count = 2},
                                           VTX_RULES_HOST, NULL, &error);
    assert_succeeds(layout, error);
    return layout;
}

#endif
