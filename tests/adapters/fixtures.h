/* The layouts and the footprint that every adapter is given. */
#ifndef TESTS_ADAPTERS_FIXTURES_H
#define TESTS_ADAPTERS_FIXTURES_H

#include "support/test.h"

static vtx_error error;
static vtx_layout *vertex;   /* position at 0, uv1 at 12, color at 16; stride 20 */
static vtx_layout *instance; /* two columns of world at 0 and 16, id at 32; stride 36 */
static vtx_layout *flagged;  /* a position, and then a bool, which no API can fetch */

static const vtx_binding first_buffer = {0};
static const vtx_binding instance_buffer = {.slot = 1, .first_location = 3, .per_instance = true};
static const vtx_location slots[] = {{"position", 0}, {"color", 2}, {"uv1", 5}};
static const vtx_binding fixed_slots = {.locations = slots, .location_count = VTX_COUNTOF(slots)};

static int create_layouts(void **state) {
    (void)state;
    const vtx_field vertex_fields[] = {{.name = "position", .type = VTX_VEC3F},
                                       {.name = "uv1", .type = VTX_UNORM16X2},
                                       {.name = "color", .type = VTX_UNORM8X4}};
    const vtx_field instance_fields[] = {{.name = "world", .type = VTX_MAT2X4F},
                                         {.name = "id", .type = VTX_U16}};
    const vtx_field flagged_fields[] = {vertex_fields[0], {.name = "flag", .type = VTX_BOOL}};
    vertex = layout_struct_tight(vertex_fields, 3, NULL);
    instance = layout_struct_tight(instance_fields, 2, NULL);
    flagged = layout_struct_tight(flagged_fields, 2, NULL);
    return !vertex || !instance || !flagged;
}

static int destroy_layouts(void **state) {
    (void)state;
    vtx_layout_destroy(vertex);
    vtx_layout_destroy(instance);
    vtx_layout_destroy(flagged);
    return 0;
}

/* Level 1 of layer 1 of a 20 x 12 BC1 array: 10 x 6 texels in 3 x 2 blocks. Level 0 has 5 x 3. */
static inline vtx_footprint bc1_footprint(vtx_api api) {
    const vtx_texture_desc desc = {20, 12, 1, 2, 2, 8, 4, 4, 0, 0};
    const vtx_limits limits = vtx_api_limits(api);
    vtx_footprint footprints[4];
    assert_true(vtx_texture_footprints(&desc, &limits, footprints, 4, NULL, NULL));
    return footprints[3];
}

#define assert_numbers(actual, ...)                                                                \
    check_numbers(actual, (const uint64_t[]){__VA_ARGS__},                                         \
                  VTX_COUNTOF(((const uint64_t[]){__VA_ARGS__})), __FILE__, __LINE__)
#define NUMBERS(...) ((const uint64_t[]){__VA_ARGS__})

static inline void check_numbers(const uint64_t *actual, const uint64_t *expected, size_t count,
                                 const char *file, int line) {
    for (size_t i = 0; i < count; i++)
        _assert_int_equal(actual[i], expected[i], file, line);
}

/* An API's numbers for a scalar type with 1 to 4 components, or for a packed type; 0: none. */
typedef struct format_numbers {
    vtx_type scalar;
    uint32_t numbers[4];
} format_numbers;

/* `spell` gives the adapter's number, or 0. The types that the table lacks must be refused. */
static inline void check_formats(uint32_t (*spell)(vtx_type), const format_numbers *table,
                                 size_t count) {
    for (vtx_type scalar = VTX_F16; scalar <= VTX_UFLOAT9_9_9_E5; scalar++) {
        format_numbers row = {0};
        for (size_t i = 0; i < count; i++)
            if (table[i].scalar == scalar)
                row = table[i];
        assert_int_equal(spell(scalar), row.numbers[0]);
        for (int n = 2; n <= 4; n++)
            assert_int_equal(spell(VTX_VEC(scalar, n)), row.numbers[n - 1]);
    }
}

#endif
