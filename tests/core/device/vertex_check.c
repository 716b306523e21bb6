/* Limits, vertex formats, and the check of a vertex layout. */
#include "suites.h"

static vtx_error error;

static bool suits(vtx_api api, const vtx_layout *layout) {
    return vtx_check_vertex_layout(layout, LIMITS(.api = api), &error);
}

TEST(each_api_has_its_guaranteed_limits) {
    static const struct {
        const char *name;
        uint32_t numbers[8];
    } expected[API_COUNT] = {
        {"WebGPU", {2048, 16, 65536, 256, 256, 256, 8, 64}},
        {"Vulkan", {2048, 16, 16384, 256, 1, 4, 16, 128}},
        {"D3D12", {2048, 32, 65536, 256, 256, 512, 32, 256}},
        {"Metal", {2048, 31, 65536, 256, 1, 4, 31, 4096}},
        {"OpenGL", {2048, 16, 16384, 256, 4, 4, 16, 0}},
        {"WebGL2", {255, 16, 16384, 256, 4, 4, 16, 0}},
    };
    for (vtx_api api = 0; api < API_COUNT; api++) {
        const vtx_limits l = vtx_api_limits(api);
        const uint32_t numbers[] = {l.max_vertex_stride,   l.max_vertex_attributes,
                                    l.max_uniform_size,    l.uniform_offset_alignment,
                                    l.row_pitch_alignment, l.footprint_alignment,
                                    l.max_vertex_buffers,  l.max_push_constant_size};
        assert_int_equal(l.api, api);
        assert_false(l.any_uniform_placement);
        assert_memory_equal(numbers, expected[api].numbers, sizeof numbers);
        assert_string_equal(vtx_api_name(api), expected[api].name);
    }
    assert_string_equal(vtx_api_name(NO_API), "invalid");
    assert_int_equal(vtx_api_limits(NO_API).max_vertex_stride, 0);
}

TEST(a_stride_is_a_positive_multiple_of_4) {
    assert_true(vtx_check_vertex_stride(32, NULL));
    assert_fails(vtx_check_vertex_stride(30, &error), error, VTX_ERROR_UNSUPPORTED, "stride 30",
                 "multiple of 4", "32");
    assert_fails(vtx_check_vertex_stride(0, &error), error, VTX_ERROR_UNSUPPORTED, "stride 0");
    assert_false(vtx_check_vertex_stride(SIZE_MAX, &error));
    assert_null(strstr(error.message, "such as 0"));
}

/* Calls `visit` for every type. */
static void for_each_type(vtx_api api, void (*visit)(vtx_api, vtx_type, unsigned *),
                          unsigned *count) {
    for (vtx_type scalar = VTX_F16; scalar <= VTX_SNORM16; scalar++)
        for (int columns = 1; columns <= 4; columns++)
            for (int rows = columns == 1 ? 1 : 2; rows <= 4; rows++)
                visit(api, VTX_MAT(scalar, columns, rows), count);
    for (vtx_type packed = VTX_UNORM10_10_10_2; packed <= VTX_UFLOAT9_9_9_E5; packed++)
        visit(api, packed, count);
}

static void count_formats(vtx_api api, vtx_type type, unsigned *count) {
    vtx_type fetched;
    if (vtx_vertex_format(type, api, &fetched, NULL) && fetched == type) {
        count[0]++;
        count[1] += vtx_vertex_format_is_optional(type, api);
    }
}

TEST(each_api_has_as_many_formats_as_its_headers) {
    /* webgpu.h has 41, all of which Vulkan guarantees. 9 narrow triples, 12 formats of 64 bits,
     * signed 10-10-10-2, 11-11-10 and RGB9E5 are beyond them. */
    const unsigned expected[API_COUNT][2] = {
        [VTX_API_WEBGPU] = {41 + 1, 1},         [VTX_API_VULKAN] = {41 + 9 + 12 + 3, 9 + 12 + 3},
        [VTX_API_D3D12] = {41 + 1, 0},          [VTX_API_METAL] = {41 + 9 + 3, 2},
        [VTX_API_OPENGL] = {41 + 9 + 4 + 2, 0}, [VTX_API_WEBGL2] = {41 - 1 + 9 + 1, 0},
    };
    for (vtx_api api = 0; api < API_COUNT; api++) {
        unsigned count[2] = {0};
        for_each_type(api, count_formats, count);
        assert_memory_equal(count, expected[api], sizeof count);
    }
}

static void follow_advice(vtx_api api, vtx_type type, unsigned *count) {
    const vtx_type nearest = vtx_nearest_vertex_type(type, api);
    const vtx_type_info before = vtx_type_describe(type);
    const vtx_type_info after = vtx_type_describe(nearest);
    assert_int_equal(after.columns, before.columns);
    assert_true(after.rows >= before.rows);
    assert_succeeds(suits(api, lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "a", .type = nearest}))),
                    error);
    const vtx_layout *layout = lay_out(VTX_RULES_HOST, STRUCT(0, {.name = "a", .type = type}));
    if (nearest != type && !vtx_vertex_format_is_optional(type, api)) {
        assert_fails(suits(api, layout), error, VTX_ERROR_UNSUPPORTED, "a: ", vtx_api_name(api),
                     vtx_type_name(type), vtx_type_name(nearest));
        ++*count;
    }
}

TEST(the_nearest_type_is_named_and_passes) {
    for (vtx_api api = 0; api < API_COUNT; api++) {
        unsigned refused = 0;
        for_each_type(api, follow_advice, &refused);
        assert_true(refused > 0);
    }
}

TEST(the_nearest_type_keeps_the_values) {
    static const struct {
        vtx_api api;
        vtx_type type, nearest;
    } cases[] = {
        {VTX_API_WEBGPU, VTX_SNORM16X3, VTX_SNORM16X4},
        {VTX_API_METAL, VTX_SNORM16X3, VTX_SNORM16X3},
        {VTX_API_WEBGPU, VTX_VEC3D, VTX_VEC3F},
        {VTX_API_OPENGL, VTX_I64X2, VTX_VEC2I},
        {VTX_API_WEBGPU, VTX_SNORM10_10_10_2, VTX_SNORM16X4},
        {VTX_API_D3D12, VTX_SNORM10_10_10_2, VTX_SNORM16X4},
        {VTX_API_WEBGPU, VTX_UFLOAT11_11_10, VTX_VEC4H},
        {VTX_API_WEBGPU, VTX_SRGB8X3, VTX_SRGB8X4},
        {VTX_API_D3D12, VTX_UFLOAT9_9_9_E5, VTX_VEC4H},
        {VTX_API_WEBGL2, VTX_UFLOAT11_11_10, VTX_VEC3H},
        {VTX_API_WEBGL2, VTX_UNORM8X4_BGRA, VTX_UNORM8X4},
        {VTX_API_VULKAN, VTX_HEX_RGBA, VTX_UNORM8X4},
        {VTX_API_WEBGPU, VTX_VEC3B, VTX_U8X4},
        {VTX_API_WEBGPU, VTX_MAT3X3H, VTX_MAT3X4H},
        {VTX_API_WEBGPU, VTX_OCT_SNORM8X2, VTX_OCT_SNORM8X2},
        {VTX_API_WEBGPU, VTX_TYPE_NONE, VTX_TYPE_NONE},
        {NO_API, VTX_F32, VTX_TYPE_NONE},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        assert_int_equal(vtx_nearest_vertex_type(cases[i].type, cases[i].api), cases[i].nearest);
}

TEST(a_format_is_a_scalar_or_a_vector) {
    vtx_type fetched = VTX_TYPE_NONE;
    assert_true(vtx_vertex_format(VTX_OCT_SNORM16X2, VTX_API_WEBGPU, &fetched, NULL));
    assert_int_equal(fetched, VTX_SNORM16X2);
    assert_true(vtx_vertex_format(VTX_F32, VTX_API_WEBGPU, NULL, NULL));
    assert_fails(vtx_vertex_format(VTX_MAT4X3F, VTX_API_VULKAN, &fetched, &error), error,
                 VTX_ERROR_UNSUPPORTED, "mat4x3f", "4 attributes of vec3f");
    assert_fails(vtx_vertex_format(VTX_U8X3, VTX_API_D3D12, &fetched, &error), error,
                 VTX_ERROR_UNSUPPORTED, "D3D12", "u8x3", "use u8x4");
    assert_fails(vtx_vertex_format((vtx_type)0x7777, VTX_API_VULKAN, &fetched, &error), error,
                 VTX_ERROR_ARGUMENT, "0x7777");
    assert_fails(vtx_vertex_format(VTX_F32, NO_API, &fetched, &error), error, VTX_ERROR_ARGUMENT,
                 "vtx_api");
    assert_int_equal(fetched, VTX_SNORM16X2);
    assert_false(vtx_vertex_format_is_optional((vtx_type)0x7777, VTX_API_VULKAN));
}

TEST(three_16_bit_components_widen_to_four_for_webgpu) {
    const vtx_layout *narrow =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "normal", .type = VTX_SNORM16X3}));
    assert_fails(suits(VTX_API_WEBGPU, narrow), error, VTX_ERROR_UNSUPPORTED,
                 "normal: ", "use snorm16x4");
    const vtx_layout *wide =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "normal", .type = VTX_SNORM16X4}));
    assert_true(suits(VTX_API_WEBGPU, wide));
    assert_int_equal(2 * wide->stride, 16);
}

TEST(an_attribute_cannot_end_past_the_stride) {
    const vtx_struct_desc *desc =
        STRUCT(8, {.name = "a", .type = VTX_VEC2F}, {.name = "b", .type = VTX_VEC2F, .offset = 8});
    assert_fails(vtx_layout_create(desc, VTX_RULES_EXPLICIT, NULL, &error), error,
                 VTX_ERROR_ARGUMENT, "stride 8", "16");
}

TEST(each_api_has_its_own_alignment) {
    static const struct {
        vtx_type type;
        uint32_t alignment[API_COUNT]; /* WebGPU, Vulkan, D3D12, Metal, OpenGL, WebGL2 */
    } cases[] = {
        {VTX_U8, {1, 1, 1, 4, 1, 1}},
        {VTX_UNORM8X2, {2, 1, 2, 4, 1, 1}},
        {VTX_OCT_SNORM8X2, {2, 1, 2, 4, 1, 1}},
        {VTX_UNORM8X4, {4, 1, 4, 4, 1, 1}},
        {VTX_UNORM8X4_BGRA, {4, 1, 4, 4, 1, 0}},
        {VTX_VEC4H, {4, 2, 4, 4, 2, 2}},
        {VTX_VEC4F, {4, 4, 4, 4, 4, 4}},
        {VTX_UNORM10_10_10_2, {4, 4, 4, 4, 4, 4}},
        {VTX_VEC2D, {0, 8, 0, 0, 8, 0}},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++)
        for (vtx_api api = 0; api < API_COUNT; api++)
            for (uint32_t shift = 1; shift <= 8; shift++) {
                const uint32_t alignment = cases[i].alignment[api];
                const bool aligned = alignment != 0 && shift % alignment == 0;
                const bool needs_4 = api == VTX_API_WEBGPU || api == VTX_API_METAL;
                const vtx_field shifted = {.name = "a", .type = cases[i].type, .offset = shift};
                const vtx_field first = {.name = "a", .type = cases[i].type};
                assert_int_equal(suits(api, lay_out(VTX_RULES_EXPLICIT, STRUCT(32, shifted))),
                                 aligned);
                assert_int_equal(suits(api, lay_out(VTX_RULES_EXPLICIT, STRUCT(32 + shift, first))),
                                 aligned && (!needs_4 || shift % 4 == 0));
            }
}

TEST(a_misaligned_attribute_is_named_with_its_fix) {
    const vtx_struct_desc *inner = STRUCT(0, {.name = "uv", .type = VTX_VEC2F, .offset = 2});
    const vtx_layout *layout =
        lay_out(VTX_RULES_EXPLICIT, STRUCT(32, {.name = "map", .nested = inner, .offset = 12}));
    assert_fails(suits(VTX_API_WEBGPU, layout), error, VTX_ERROR_UNSUPPORTED,
                 "map.uv: offset 14 must be a multiple of 4", "make it 16");
    layout = lay_out(VTX_RULES_EXPLICIT, STRUCT(14, {.name = "position", .type = VTX_VEC3F}));
    assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_UNSUPPORTED,
                 "position: the vertex stride 14", "make it 16");
    layout =
        lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "weights", .type = VTX_F16, .array = {2}}));
    assert_true(suits(VTX_API_WEBGPU, layout));
    assert_fails(suits(VTX_API_METAL, layout), error, VTX_ERROR_UNSUPPORTED, "weights: offset 2");
    assert_false(vtx_check_vertex_layout(layout, LIMITS(.api = VTX_API_METAL), NULL));
}

TEST(the_stride_and_the_locations_are_limited) {
    const vtx_field one = {.name = "a", .type = VTX_F32};
    assert_true(suits(VTX_API_WEBGL2, lay_out(VTX_RULES_TIGHT, STRUCT(252, one))));
    assert_fails(suits(VTX_API_WEBGL2, lay_out(VTX_RULES_TIGHT, STRUCT(256, one))), error,
                 VTX_ERROR_LIMIT, "stride 256", "255");
    assert_true(suits(VTX_API_WEBGPU, lay_out(VTX_RULES_TIGHT, STRUCT(2048, one))));
    const vtx_layout *layout = lay_out(VTX_RULES_TIGHT, STRUCT(2052, one));
    assert_fails(suits(VTX_API_WEBGPU, layout), error, VTX_ERROR_LIMIT, "2052", "2048");
    assert_true(vtx_check_vertex_layout(layout, LIMITS(.max_vertex_stride = 4096), NULL));

    const vtx_field sixteen = {.name = "bones", .type = VTX_MAT4X4F, .array = {4}};
    assert_true(suits(VTX_API_WEBGPU, lay_out(VTX_RULES_TIGHT, STRUCT(0, sixteen))));
    layout = lay_out(VTX_RULES_TIGHT, STRUCT(0, sixteen, one));
    assert_fails(suits(VTX_API_WEBGPU, layout), error, VTX_ERROR_LIMIT, "17 locations", "16");
    assert_true(suits(VTX_API_D3D12, layout));
    assert_true(vtx_check_vertex_layout(layout, LIMITS(.max_vertex_attributes = 17), NULL));

    layout =
        lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "wide", .type = VTX_VEC3D, .array = {9}}));
    assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_LIMIT, "18 locations");
}

TEST(a_binding_counts_from_its_first_location) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "world", .type = VTX_MAT4X4F}));
    vtx_attribute attributes[4];
    size_t count = 0;
    vtx_binding binding = {.first_location = 12};
#define BIND vtx_bind_attributes(layout, VTX_API_VULKAN, binding, attributes, 4, &count, &error)
    assert_succeeds(BIND, error);
    assert_int_equal(attributes[3].location, 15);
    binding.first_location = 13;
    assert_fails(BIND, error, VTX_ERROR_LIMIT, "4 locations from location 13", "16");
    binding.limits = LIMITS(.api = VTX_API_VULKAN, .max_vertex_attributes = UINT32_MAX);
    assert_succeeds(BIND, error);
    binding.first_location = VTX_MAX_LOCATIONS - 3;
    assert_fails(BIND, error, VTX_ERROR_LIMIT, "64");
    binding.first_location = UINT32_MAX;
    assert_fails(BIND, error, VTX_ERROR_LIMIT, "4294967295");
    binding.limits = LIMITS(.api = VTX_API_METAL);
    assert_fails(BIND, error, VTX_ERROR_ARGUMENT, "for Metal, not for Vulkan");
}

TEST(a_wide_vector_takes_one_location_in_opengl_but_counts_twice) {
    const vtx_layout *layout = lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "a", .type = VTX_VEC4D},
                                                                {.name = "b", .type = VTX_VEC4D}));
    vtx_attribute a[2];
    size_t count = 0;
    assert_true(vtx_bind_attributes(layout, VTX_API_VULKAN, (vtx_binding){0}, a, 2, &count, NULL));
    assert_int_equal(a[1].location, 2);
    assert_true(vtx_bind_attributes(layout, VTX_API_OPENGL, (vtx_binding){0}, a, 2, &count, NULL));
    assert_int_equal(a[1].location, 1);
    const vtx_location table[] = {{"a", 15}, {"b", 14}};
    const vtx_binding listed = {.locations = table, .location_count = 2};
    assert_true(vtx_bind_attributes(layout, VTX_API_OPENGL, listed, a, 2, &count, NULL));
    assert_false(vtx_bind_attributes(layout, VTX_API_VULKAN, listed, a, 2, &count, NULL));

    layout = lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "m", .type = VTX_MAT4X4D}));
    const vtx_vertex_buffer buffers[] = {{layout, {.first_location = 0}},
                                         {layout, {.first_location = 4}},
                                         {layout, {.first_location = 8}}};
    assert_true(vtx_check_vertex_buffers(buffers, 2, LIMITS(.api = VTX_API_OPENGL), NULL));
    assert_fails(vtx_check_vertex_buffers(buffers, 3, LIMITS(.api = VTX_API_OPENGL), &error), error,
                 VTX_ERROR_LIMIT, "count as 24", "16");
    layout =
        lay_out(VTX_RULES_SCALAR, STRUCT(0, {.name = "wide", .type = VTX_VEC3D, .array = {9}}));
    assert_fails(suits(VTX_API_OPENGL, layout), error, VTX_ERROR_LIMIT, "count as 18");
}

TEST(a_pipeline_has_few_buffers_each_in_its_own_slot) {
    const vtx_layout *layout = lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "a", .type = VTX_F32}));
    vtx_vertex_buffer buffers[9];
    for (uint32_t i = 0; i < VTX_COUNTOF(buffers); i++)
        buffers[i] = (vtx_vertex_buffer){layout, {.first_location = i}};
#define CHECK(count, ...) vtx_check_vertex_buffers(buffers, count, LIMITS(__VA_ARGS__), &error)
    assert_succeeds(CHECK(8, .api = VTX_API_WEBGPU), error);
    assert_succeeds(CHECK(9, .api = VTX_API_WEBGPU, .max_vertex_buffers = 9), error);
    assert_fails(CHECK(9, .api = VTX_API_WEBGPU), error, VTX_ERROR_LIMIT, "9 vertex buffers", "8");
    assert_fails(CHECK(2, .api = VTX_API_VULKAN), error, VTX_ERROR_ARGUMENT, "both have slot 0");
    buffers[1].binding.slot = 16;
    assert_fails(CHECK(2, .api = VTX_API_VULKAN), error, VTX_ERROR_LIMIT, "slot 16", "15");
    assert_succeeds(CHECK(2, .api = VTX_API_METAL), error);
    assert_fails(CHECK(3, .api = VTX_API_D3D12), error, VTX_ERROR_ARGUMENT,
                 "buffers[0] and buffers[2]");
    buffers[1].binding = (vtx_binding){.slot = 1};
    assert_fails(CHECK(2, .api = VTX_API_VULKAN), error, VTX_ERROR_ARGUMENT,
                 "buffers[1]: a: location 0 is taken");
    assert_false(vtx_check_vertex_buffers(buffers, 2, LIMITS(.api = VTX_API_VULKAN), NULL));
    buffers[1].binding.first_location = 16;
    assert_fails(CHECK(2, .api = VTX_API_VULKAN), error, VTX_ERROR_LIMIT, "from location 16");
    buffers[0].binding.limits = LIMITS(.api = VTX_API_METAL);
    assert_fails(CHECK(1, .api = VTX_API_VULKAN), error, VTX_ERROR_ARGUMENT, "for Metal");
    buffers[0] = (vtx_vertex_buffer){0};
    assert_fails(CHECK(1, .api = VTX_API_VULKAN), error, VTX_ERROR_ARGUMENT, "layout is NULL");
    assert_true(vtx_check_vertex_buffers(NULL, 0, LIMITS(.api = VTX_API_VULKAN), NULL));
    assert_false(vtx_check_vertex_buffers(NULL, 1, LIMITS(.api = VTX_API_VULKAN), NULL));
    assert_false(vtx_check_vertex_buffers(buffers, 1, NULL, NULL));
}

TEST(only_the_pipeline_check_limits_an_offset) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "far", .type = VTX_F32, .offset = 3000}));
    const vtx_vertex_buffer buffers[] = {{.layout = layout}};
    assert_true(vtx_check_vertex_layout(
        layout, LIMITS(.api = VTX_API_VULKAN, .max_vertex_stride = 4096), NULL));
    assert_fails(CHECK(1, .api = VTX_API_VULKAN, .max_vertex_stride = 4096), error, VTX_ERROR_LIMIT,
                 "far: offset 3000", "2047");
    assert_true(CHECK(1, .api = VTX_API_VULKAN, .max_vertex_stride = 4096,
                      .max_vertex_attribute_offset = 3000));
    assert_true(CHECK(1, .api = VTX_API_WEBGPU, .max_vertex_stride = 4096));
}

TEST(bad_arguments_are_refused) {
    const vtx_layout *layout = lay_out(VTX_RULES_TIGHT, STRUCT(0, {.name = "a", .type = VTX_F32}));
    assert_fails(suits(VTX_API_WEBGPU, NULL), error, VTX_ERROR_ARGUMENT, "layout is NULL");
    assert_fails(vtx_check_vertex_layout(layout, NULL, &error), error, VTX_ERROR_ARGUMENT,
                 "limits is NULL");
    assert_fails(suits(NO_API, layout), error, VTX_ERROR_ARGUMENT, "6 is not a vtx_api");
}

int run_vertex_check_tests(void) {
    const struct CMUnitTest vertex_check[] = {
        cmocka_unit_test(each_api_has_its_guaranteed_limits),
        cmocka_unit_test(a_stride_is_a_positive_multiple_of_4),
        cmocka_unit_test(each_api_has_as_many_formats_as_its_headers),
        cmocka_unit_test(the_nearest_type_is_named_and_passes),
        cmocka_unit_test(the_nearest_type_keeps_the_values),
        cmocka_unit_test(a_format_is_a_scalar_or_a_vector),
        cmocka_unit_test(three_16_bit_components_widen_to_four_for_webgpu),
        cmocka_unit_test(an_attribute_cannot_end_past_the_stride),
        cmocka_unit_test(each_api_has_its_own_alignment),
        cmocka_unit_test(a_misaligned_attribute_is_named_with_its_fix),
        cmocka_unit_test(the_stride_and_the_locations_are_limited),
        cmocka_unit_test(a_binding_counts_from_its_first_location),
        cmocka_unit_test(a_wide_vector_takes_one_location_in_opengl_but_counts_twice),
        cmocka_unit_test(a_pipeline_has_few_buffers_each_in_its_own_slot),
        cmocka_unit_test(only_the_pipeline_check_limits_an_offset),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return RUN_TESTS(vertex_check, NULL, NULL);
}
