#include <vtxlayout/adapters/d3d12.h>

#include "fixtures.h"

static uint32_t spell(vtx_type type) {
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    vtx_d3d12_vertex_format(type, &format, NULL);
    return format;
}

TEST(formats_have_the_numbers_of_dxgi) {
    static const format_numbers table[] = {
        {VTX_F32, {41, 16, 6, 2}},      {VTX_U32, {42, 17, 7, 3}},
        {VTX_I32, {43, 18, 8, 4}},      {VTX_F16, {54, 34, 0, 10}},
        {VTX_UNORM16, {56, 35, 0, 11}}, {VTX_U16, {57, 36, 0, 12}},
        {VTX_SNORM16, {58, 37, 0, 13}}, {VTX_I16, {59, 38, 0, 14}},
        {VTX_UNORM8, {61, 49, 0, 28}},  {VTX_U8, {62, 50, 0, 30}},
        {VTX_SNORM8, {63, 51, 0, 31}},  {VTX_I8, {64, 52, 0, 32}},
        {VTX_UNORM10_10_10_2, {24}},    {VTX_UFLOAT11_11_10, {26}},
        {VTX_UNORM8X4_BGRA, {87}},      {VTX_OCT_SNORM8X2, {51}},
        {VTX_OCT_SNORM16X2, {37}},      {VTX_SRGB8X4, {28}},
    };
    check_formats(spell, table, VTX_COUNTOF(table));
    assert_false(vtx_d3d12_vertex_format(VTX_F32, NULL, NULL));

    DXGI_FORMAT index;
    assert_true(vtx_d3d12_index_format(VTX_U16, &index, NULL) && index == DXGI_FORMAT_R16_UINT);
    assert_true(vtx_d3d12_index_format(VTX_U32, &index, NULL) && index == DXGI_FORMAT_R32_UINT);
    assert_false(vtx_d3d12_index_format(VTX_U8, &index, NULL));
}

static void expect_semantics(const vtx_d3d12_input *input, const char *expected) {
    char text[256] = "";
    for (UINT i = 0; i < input->count; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s:%u ",
                 input->elements[i].SemanticName, input->elements[i].SemanticIndex);
    assert_string_equal(text, expected);
}

TEST(members_give_their_semantics) {
    vtx_d3d12_input input = {0};
    assert_true(vtx_d3d12_vertex_layout(vertex, first_buffer, NULL, &input, NULL));
    assert_true(vtx_d3d12_vertex_layout(instance, instance_buffer, NULL, &input, NULL));
    expect_semantics(&input, "POSITION:0 UV:1 COLOR:0 WORLD:0 WORLD:1 ID:0 ");
#define ELEMENT(e)                                                                                 \
    NUMBERS((e).Format, (e).InputSlot, (e).AlignedByteOffset, (e).InputSlotClass,                  \
            (e).InstanceDataStepRate)
    assert_numbers(ELEMENT(input.elements[1]), DXGI_FORMAT_R16G16_UNORM, 0, 12,
                   D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA, 0);
    assert_numbers(ELEMENT(input.elements[4]), DXGI_FORMAT_R32G32B32A32_FLOAT, 1, 16,
                   D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA, 1);
}

TEST(one_semantic_is_indexed_by_location) {
    vtx_d3d12_input input = {0};
    assert_true(vtx_d3d12_vertex_layout(vertex, first_buffer, "TEXCOORD", &input, NULL));
    assert_fails(vtx_d3d12_vertex_layout(instance, first_buffer, "TEXCOORD", &input, &error), error,
                 VTX_ERROR_ARGUMENT, "world: ", "TEXCOORD0", "first_location");
    assert_true(vtx_d3d12_vertex_layout(instance, instance_buffer, "TEXCOORD", &input, NULL));
    expect_semantics(&input, "TEXCOORD:0 TEXCOORD:1 TEXCOORD:2 TEXCOORD:3 TEXCOORD:4 TEXCOORD:5 ");
    input.count = 0;
    assert_true(vtx_d3d12_vertex_layout(vertex, fixed_slots, "TEXCOORD", &input, NULL));
    expect_semantics(&input, "TEXCOORD:0 TEXCOORD:5 TEXCOORD:2 ");
}

/* Adds a buffer of `length` floats called "a", and one more float. */
static bool add(vtx_d3d12_input *input, uint32_t length, const char *name) {
    const vtx_field fields[] = {{.name = "a", .type = VTX_F32, .array = {length}},
                                {.name = name, .type = VTX_F32}};
    vtx_layout *layout = layout_struct_tight(fields, 2, NULL);
    const bool added = vtx_d3d12_vertex_layout(layout, first_buffer, NULL, input, &error);
    vtx_layout_destroy(layout);
    return added;
}

TEST(a_refusal_leaves_the_input_alone) {
    static const vtx_d3d12_input empty;
    static vtx_d3d12_input input;
    char long_name[65] = {0};
    memset(long_name, 'n', 64);
    assert_fails(add(&input, 3, "A2"), error, VTX_ERROR_ARGUMENT, "A2: ", "taken", "rename");
    assert_fails(add(&input, 3, "12"), error, VTX_ERROR_ARGUMENT, "12: ", "name");
    assert_fails(add(&input, 3, "b1234567890"), error, VTX_ERROR_LIMIT, "9 digits");
    assert_fails(add(&input, 3, long_name), error, VTX_ERROR_LIMIT, "63 bytes");
    assert_fails(add(NULL, 3, "b"), error, VTX_ERROR_ARGUMENT, "input", "NULL");
    assert_memory_equal(&input, &empty, sizeof input);

    assert_true(add(&input, 30, "b123456789"));
    assert_int_equal(input.elements[30].SemanticIndex, 123456789);
    assert_string_equal(input.elements[30].SemanticName, "B"); /* it outlives the layout */
    assert_fails(vtx_d3d12_vertex_layout(vertex, first_buffer, NULL, &input, &error), error,
                 VTX_ERROR_BOUNDS, "room for 1");
    input.count = 33;
    assert_fails(add(&input, 1, "c"), error, VTX_ERROR_ARGUMENT, "zero it");
}

TEST(a_footprint_is_placed) {
    const D3D12_PLACED_SUBRESOURCE_FOOTPRINT placed =
        vtx_d3d12_texture_copy(bc1_footprint(VTX_API_D3D12), DXGI_FORMAT_BC1_UNORM);
    const D3D12_SUBRESOURCE_FOOTPRINT f = placed.Footprint;
    assert_numbers(NUMBERS(placed.Offset, f.Format, f.Width, f.Height, f.Depth, f.RowPitch),
                   1024 + 512 + 1024, DXGI_FORMAT_BC1_UNORM, 12, 8, 1, 256);
}

TEST(the_limits_are_those_of_the_header) {
    const vtx_limits l = vtx_api_limits(VTX_API_D3D12);
    assert_numbers(
        NUMBERS(l.max_vertex_stride, l.max_vertex_attributes, l.max_uniform_size,
                l.uniform_offset_alignment, l.row_pitch_alignment, l.footprint_alignment),
        D3D12_REQ_MULTI_ELEMENT_STRUCTURE_SIZE_IN_BYTES,
        D3D12_IA_VERTEX_INPUT_STRUCTURE_ELEMENT_COUNT, D3D12_REQ_CONSTANT_BUFFER_ELEMENT_COUNT * 16,
        D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT,
        D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT);
}

TEST(semantics_are_checked_against_hlsl) {
    static const char code[] =
        "struct In { float3 p : Position; uint4 joints : BLENDINDICES; float3x2 m : WORLD1; };\n"
        "float4 main(In v, uint id : SV_VertexID) : SV_Position { return 0; }";
    const vtx_shader_desc desc = {.language = VTX_LANGUAGE_HLSL,
                                  .code = code,
                                  .size = sizeof code,
                                  .stage = VTX_STAGE_VERTEX};
    vtx_error error;
    vtx_shader *shader = vtx_shader_create(&desc, NULL, &error);
    assert_succeeds(shader, error);
    D3D12_INPUT_ELEMENT_DESC elements[] = {
        {.SemanticName = "world", .SemanticIndex = 2, .Format = DXGI_FORMAT_R32G32B32_FLOAT},
        {.SemanticName = "WORLD", .SemanticIndex = 1, .Format = DXGI_FORMAT_R10G10B10A2_UNORM},
        {.SemanticName = "POSITION", .Format = DXGI_FORMAT_R16G16B16A16_SNORM},
        {.SemanticName = "BLENDINDICES", .Format = DXGI_FORMAT_R10G10B10A2_UINT},
        {.SemanticName = "UNREAD", .Format = DXGI_FORMAT_R32_FLOAT},
    };
#define CHECK(count) vtx_d3d12_check_input(shader, NULL, elements, count, &error)
    assert_succeeds(CHECK(5), error);
    assert_fails(CHECK(3), error, VTX_ERROR_MISMATCH, "joints: the shader reads BLENDINDICES0",
                 "world2, WORLD1, POSITION0");
    assert_fails(CHECK(33), error, VTX_ERROR_LIMIT, "32");
    elements[3].Format = DXGI_FORMAT_R8G8B8A8_UNORM;
    assert_fails(CHECK(5), error, VTX_ERROR_MISMATCH, "BLENDINDICES0 is vec4u", "unorm8x4");
    elements[3].Format = DXGI_FORMAT_R8G8B8A8_UINT;
    elements[0].SemanticIndex = 0;
    assert_fails(CHECK(5), error, VTX_ERROR_MISMATCH, "m: the shader reads WORLD2");
    elements[4].SemanticName = "Position";
    assert_fails(CHECK(5), error, VTX_ERROR_MISMATCH, "two elements are POSITION0");
    elements[4].SemanticName = NULL;
    assert_fails(CHECK(5), error, VTX_ERROR_ARGUMENT, "element 4");
#undef CHECK
    vtx_shader_destroy(shader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formats_have_the_numbers_of_dxgi),
        cmocka_unit_test(members_give_their_semantics),
        cmocka_unit_test(one_semantic_is_indexed_by_location),
        cmocka_unit_test(semantics_are_checked_against_hlsl),
        cmocka_unit_test(a_refusal_leaves_the_input_alone),
        cmocka_unit_test(a_footprint_is_placed),
        cmocka_unit_test(the_limits_are_those_of_the_header),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
