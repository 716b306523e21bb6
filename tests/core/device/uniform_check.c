#include "suites.h"

#include "support/declaration.h"

static vtx_error error;

static bool suits(vtx_api api, const vtx_layout *layout) {
    return vtx_check_uniform_layout(layout, LIMITS(.api = api), &error);
}

TEST(the_size_is_limited) {
    const vtx_field bones = {.name = "bones", .type = VTX_MAT4X4F, .array = {256}};
    assert_true(suits(VTX_API_VULKAN, lay_out(VTX_RULES_STD140, STRUCT(0, bones))));
    const vtx_layout *layout =
        lay_out(VTX_RULES_STD140, STRUCT(0, bones, {.name = "n", .type = VTX_U32}));
    assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_LIMIT, "16400", "16384",
                 "storage buffer");
    assert_true(suits(VTX_API_WEBGPU, layout));
    assert_true(vtx_check_uniform_layout(
        layout, LIMITS(.api = VTX_API_VULKAN, .max_uniform_size = 16400), NULL));
}

TEST(a_runtime_sized_array_is_refused) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_STD430,
                STRUCT(0, {.name = "lights", .type = VTX_VEC4F, .array = {VTX_RUNTIME_SIZED}}));
    assert_fails(vtx_check_uniform_layout(layout, LIMITS(.any_uniform_placement = true), &error),
                 error, VTX_ERROR_UNSUPPORTED, "lights: ", "runtime-sized");
}

/* Bit n is set if API n takes the layout. */
static unsigned verdicts(vtx_rules rules, const vtx_struct_desc *desc) {
    const vtx_layout *layout = lay_out(rules, desc);
    unsigned accepted = 0;
    for (vtx_api api = 0; api < API_COUNT; api++)
        accepted |= (unsigned)suits(api, layout) << api;
    return accepted;
}

enum {
    WEBGPU = 1 << VTX_API_WEBGPU,
    VULKAN = 1 << VTX_API_VULKAN,
    D3D12 = 1 << VTX_API_D3D12,
    METAL = 1 << VTX_API_METAL,
    GL = 1 << VTX_API_OPENGL | 1 << VTX_API_WEBGL2,
    ALL = WEBGPU | VULKAN | D3D12 | METAL | GL
};

TEST(each_api_places_vectors_its_own_way) {
    const vtx_field scalar = {.name = "a", .type = VTX_F32};
    assert_int_equal(
        verdicts(VTX_RULES_STD140, STRUCT(0, scalar, {.name = "b", .type = VTX_VEC3F})), ALL);
    assert_int_equal(verdicts(VTX_RULES_TIGHT, STRUCT(0, scalar, {.name = "b", .type = VTX_VEC3F})),
                     VULKAN | D3D12 | METAL);
    assert_int_equal(verdicts(VTX_RULES_TIGHT, STRUCT(0, scalar, {.name = "b", .type = VTX_VEC4F})),
                     METAL);
    assert_int_equal(
        verdicts(VTX_RULES_EXPLICIT, STRUCT(0, {.name = "b", .type = VTX_F32, .offset = 2})), 0);
    assert_int_equal(
        verdicts(VTX_RULES_EXPLICIT, STRUCT(0, {.name = "b", .type = VTX_UNORM8X4, .offset = 2})),
        0);
    assert_int_equal(
        verdicts(VTX_RULES_TIGHT, STRUCT(0, scalar, {.name = "b", .type = VTX_UNORM10_10_10_2},
                                         {.name = "c", .type = VTX_OCT_SNORM8X2})),
        ALL);
}

TEST(each_api_places_aggregates_its_own_way) {
    const vtx_field scalar = {.name = "x", .type = VTX_F32};
    const vtx_field pair = {.name = "pair", .type = VTX_F32, .array = {2}};
    const vtx_field inner = {.name = "inner", .nested = STRUCT(0, scalar)};
    assert_int_equal(verdicts(VTX_RULES_STD140, STRUCT(0, scalar, pair, inner)), ALL);
    assert_int_equal(verdicts(VTX_RULES_STD430, STRUCT(0, pair)), METAL);
    assert_int_equal(verdicts(VTX_RULES_STD430, STRUCT(0, scalar, inner)), METAL);
    assert_int_equal(verdicts(VTX_RULES_HLSL_CBUFFER, STRUCT(0, pair, scalar)), D3D12 | METAL);
    assert_int_equal(verdicts(VTX_RULES_HLSL_CBUFFER, STRUCT(0, inner, scalar)), D3D12 | METAL);
    assert_int_equal(
        verdicts(VTX_RULES_EXPLICIT, STRUCT(0, {.name = "x", .type = VTX_F32, .offset = 4}, inner)),
        D3D12 | METAL);
    assert_int_equal(verdicts(VTX_RULES_STD430,
                              STRUCT(0, scalar, {.name = "_pad", .type = VTX_U32, .array = {3}})),
                     ALL);
}

TEST(each_api_places_matrices_its_own_way) {
    const vtx_field mat2 = {.name = "m", .type = VTX_MAT2X2F};
    const vtx_field mat3 = {.name = "m", .type = VTX_MAT3X3F};
    assert_int_equal(verdicts(VTX_RULES_STD140, STRUCT(0, mat3)), ALL);
    assert_int_equal(verdicts(VTX_RULES_STD140, STRUCT(0, mat2)), VULKAN | D3D12 | GL);
    assert_int_equal(verdicts(VTX_RULES_WGSL_UNIFORM, STRUCT(0, mat2)), WEBGPU | METAL);
    assert_int_equal(verdicts(VTX_RULES_SCALAR, STRUCT(0, mat3)), 0);
    assert_int_equal(
        verdicts(VTX_RULES_HLSL_CBUFFER, STRUCT(0, mat3, {.name = "x", .type = VTX_F32})), D3D12);
    assert_int_equal(verdicts(VTX_RULES_STD140,
                              STRUCT(0, {.name = "m", .type = VTX_MAT4X3F, .row_major = true})),
                     VULKAN | D3D12 | GL);
}

TEST(aggregates_of_doubles_align_to_32) {
    const vtx_field first = {.name = "a", .type = VTX_VEC4F};
    const vtx_field wide = {.name = "b", .type = VTX_VEC4D};
    const vtx_field fields[] = {
        {.name = "b", .type = VTX_VEC4D, .array = {2}, .offset = 16},
        {.name = "b", .type = VTX_MAT4X4D, .offset = 16},
        {.name = "b", .nested = STRUCT(0, wide), .offset = 16},
        {.name = "b", .type = VTX_VEC4D, .array = {2}, .offset = 32, .array_stride = {48}},
        {.name = "b", .type = VTX_MAT2X4D, .offset = 32, .matrix_stride = 48},
    };
    for (size_t i = 0; i < VTX_COUNTOF(fields); i++) {
        const vtx_layout *layout = lay_out(VTX_RULES_EXPLICIT, STRUCT(0, first, fields[i]));
        assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_UNSUPPORTED, "multiple of 32");
        assert_fails(suits(VTX_API_OPENGL, layout), error, VTX_ERROR_UNSUPPORTED, "multiple of 32");
        assert_true(suits(VTX_API_D3D12, layout));
    }
    const vtx_field tail = {
        .name = "s", .nested = STRUCT(0, wide, {.name = "c", .type = VTX_F32, .offset = 32})};
    assert_int_equal(
        verdicts(VTX_RULES_EXPLICIT, STRUCT(0, tail, {.name = "x", .type = VTX_F32, .offset = 48})),
        D3D12 | METAL);
}

static bool suits_lifted(vtx_api api, vtx_rules rules, const vtx_struct_desc *desc) {
    return vtx_check_uniform_layout(lay_out(rules, desc),
                                    LIMITS(.api = api, .any_uniform_placement = true), &error);
}

TEST(lifted_placement_leaves_the_storage_rules_and_scalar_alignment) {
    const vtx_field scalar = {.name = "a", .type = VTX_F32};
    const struct {
        vtx_rules rules;
        const vtx_struct_desc *desc;
        const char *words;
    } cases[] = {
        {VTX_RULES_SCALAR, STRUCT(0, scalar, {.name = "b", .type = VTX_VEC3F}), "offset 4"},
        {VTX_RULES_STD140, STRUCT(0, {.name = "m", .type = VTX_MAT2X2F}), "stride 16"},
        {VTX_RULES_SCALAR, STRUCT(0, {.name = "m", .type = VTX_MAT3X3F}), "stride 12"},
        {VTX_RULES_STD430, STRUCT(0, {.name = "m", .type = VTX_MAT4X4F, .row_major = true}),
         "row-major"},
        {VTX_RULES_SCALAR, STRUCT(0, {.name = "v", .type = VTX_VEC3F, .array = {2}}), "stride 12"},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
        assert_fails(suits_lifted(VTX_API_WEBGPU, cases[i].rules, cases[i].desc), error,
                     VTX_ERROR_UNSUPPORTED, cases[i].words);
        assert_true(suits_lifted(VTX_API_VULKAN, cases[i].rules, cases[i].desc));
    }
    assert_fails(suits_lifted(VTX_API_VULKAN, VTX_RULES_EXPLICIT,
                              STRUCT(0, {.name = "a", .type = VTX_F32, .offset = 2})),
                 error, VTX_ERROR_UNSUPPORTED, "offset 2 must be a multiple of 4",
                 "VTX_RULES_SCALAR");
    assert_false(
        suits_lifted(VTX_API_VULKAN, VTX_RULES_EXPLICIT,
                     STRUCT(0, {.name = "a", .type = VTX_F32, .array = {2}, .array_stride = {6}})));

    rng random = {.state = 5};
    for (int round = 0; round < 600; round++) {
        const bool is_webgpu = round % 2;
        const vtx_rules rules = is_webgpu ? VTX_RULES_WGSL_STORAGE : VTX_RULES_SCALAR;
        declaration declared;
        declaration_generate(&declared, &random, rules,
                             &(declaration_options){.no_runtime_array = true});
        assert_true(
            suits_lifted(is_webgpu ? VTX_API_WEBGPU : VTX_API_VULKAN, rules, declared.root) ||
            error.status == VTX_ERROR_LIMIT);
    }
}

TEST(a_feature_is_named_only_if_it_would_help) {
    const vtx_layout *layout =
        lay_out(VTX_RULES_WGSL_STORAGE, STRUCT(0, {.name = "w", .type = VTX_F32, .array = {4}}));
    assert_fails(suits(VTX_API_WEBGPU, layout), error, VTX_ERROR_UNSUPPORTED, "w: array stride 4",
                 "uniform_buffer_standard_layout");
    assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_UNSUPPORTED, "scalarBlockLayout");
    assert_false(suits(VTX_API_WEBGPU,
                       lay_out(VTX_RULES_STD140, STRUCT(0, {.name = "m", .type = VTX_MAT2X2F}))));
    assert_null(strstr(error.message, "standard_layout"));
}

TEST(push_constants_give_their_range_and_are_limited) {
    const vtx_limits *vulkan = LIMITS(.api = VTX_API_VULKAN);
    uint32_t offset = 1;
    uint32_t size = 1;
    const vtx_layout *layout =
        lay_out(VTX_RULES_STD430, STRUCT(0, {.name = "m", .type = VTX_MAT4X4F, .array = {2}},
                                         {.name = "id", .type = VTX_U32}));
    assert_fails(vtx_check_push_constants(layout, vulkan, &offset, &size, &error), error,
                 VTX_ERROR_LIMIT, "id: ", "132", "128");
    assert_true(offset == 1 && size == 1);
    assert_true(vtx_check_push_constants(layout, LIMITS(.api = VTX_API_D3D12), NULL, NULL, NULL));
    assert_true(vtx_check_push_constants(
        layout, LIMITS(.api = VTX_API_VULKAN, .max_push_constant_size = 132), &offset, &size,
        NULL));
    assert_true(offset == 0 && size == 132);

    layout = lay_out(VTX_RULES_EXPLICIT, STRUCT(0, {.name = "v", .type = VTX_VEC2F, .offset = 24},
                                                {.name = "a", .type = VTX_F32, .offset = 32},
                                                {.name = "b", .type = VTX_F32, .offset = 20}));
    assert_true(vtx_check_push_constants(layout, vulkan, &offset, &size, NULL));
    assert_true(offset == 20 && size == 16);
    layout = lay_out(VTX_RULES_EXPLICIT, STRUCT(0, {.name = "h", .type = VTX_VEC2H, .offset = 6}));
    assert_true(vtx_check_push_constants(layout, vulkan, &offset, &size, NULL));
    assert_true(offset == 4 && size == 8);

    assert_fails(
        vtx_check_push_constants(layout, LIMITS(.api = VTX_API_OPENGL), NULL, NULL, &error), error,
        VTX_ERROR_UNSUPPORTED, "OpenGL has no push constants");
    assert_false(vtx_check_push_constants(layout, NULL, NULL, NULL, NULL));
    assert_false(vtx_check_push_constants(NULL, vulkan, NULL, NULL, NULL));
}

TEST(each_api_takes_what_its_own_rules_give) {
    const vtx_rules rules[API_COUNT] = {VTX_RULES_WGSL_UNIFORM, VTX_RULES_STD140,
                                        VTX_RULES_HLSL_CBUFFER, VTX_RULES_METAL,
                                        VTX_RULES_STD140,       VTX_RULES_STD140};
    const declaration_options options = {.no_runtime_array = true, .allow_out_of_order = true};
    rng random = {.state = 3};
    for (int round = 0; round < 3000; round++) {
        const vtx_api api = (vtx_api)(round % API_COUNT);
        declaration declared;
        const vtx_layout *layout =
            lay_out(rules[api], declaration_generate(&declared, &random, rules[api], &options));
        assert_succeeds(vtx_check_uniform_layout(
                            layout, LIMITS(.api = api, .max_uniform_size = UINT32_MAX), &error),
                        error);
    }
}

TEST(messages_name_the_member_and_the_rules) {
    const vtx_field mat2 = {.name = "turn", .type = VTX_MAT2X2F};
    const vtx_layout *layout =
        lay_out(VTX_RULES_STD140, STRUCT(0, {.name = "sprite", .nested = STRUCT(0, mat2)}));
    assert_fails(suits(VTX_API_WEBGPU, layout), error, VTX_ERROR_UNSUPPORTED,
                 "sprite.turn: matrix stride 16 must be 8", "VTX_RULES_WGSL_UNIFORM");
    layout = lay_out(VTX_RULES_HLSL_CBUFFER, STRUCT(0, {.name = "a", .type = VTX_F32, .array = {2}},
                                                    {.name = "b", .type = VTX_F32}));
    assert_fails(suits(VTX_API_VULKAN, layout), error, VTX_ERROR_UNSUPPORTED, "b: offset 20",
                 "\"a\"", "32", "VTX_RULES_STD140");
    assert_fails(suits(VTX_API_VULKAN, NULL), error, VTX_ERROR_ARGUMENT, "layout is NULL");
    assert_fails(suits(NO_API, layout), error, VTX_ERROR_ARGUMENT, "vtx_api");
}

int run_uniform_check_tests(void) {
    const struct CMUnitTest uniform_check[] = {
        cmocka_unit_test(the_size_is_limited),
        cmocka_unit_test(a_runtime_sized_array_is_refused),
        cmocka_unit_test(each_api_places_vectors_its_own_way),
        cmocka_unit_test(each_api_places_aggregates_its_own_way),
        cmocka_unit_test(each_api_places_matrices_its_own_way),
        cmocka_unit_test(aggregates_of_doubles_align_to_32),
        cmocka_unit_test(lifted_placement_leaves_the_storage_rules_and_scalar_alignment),
        cmocka_unit_test(a_feature_is_named_only_if_it_would_help),
        cmocka_unit_test(push_constants_give_their_range_and_are_limited),
        cmocka_unit_test(each_api_takes_what_its_own_rules_give),
        cmocka_unit_test(messages_name_the_member_and_the_rules),
    };
    return RUN_TESTS(uniform_check, NULL, NULL);
}
