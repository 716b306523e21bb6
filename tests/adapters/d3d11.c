/* What a driver cannot show, and d3d12.c does not: the two adapters share their input elements. */
#include <vtxlayout/adapters/d3d11.h>
#include <vtxlayout/adapters/d3d12.h>

#include "fixtures.h"

#define OFFSETS(T)                                                                                 \
    offsetof(T, SemanticName), offsetof(T, SemanticIndex), offsetof(T, Format),                    \
        offsetof(T, InputSlot), offsetof(T, AlignedByteOffset), offsetof(T, InputSlotClass),       \
        offsetof(T, InstanceDataStepRate), sizeof(T)

TEST(both_versions_have_one_input_element) {
    assert_numbers(NUMBERS(OFFSETS(D3D11_INPUT_ELEMENT_DESC)), OFFSETS(D3D12_INPUT_ELEMENT_DESC));
    vtx_d3d11_input input = {0};
    assert_true(vtx_d3d11_vertex_layout(vertex, fixed_slots, "TEXCOORD", &input, NULL));
    assert_true(vtx_d3d11_vertex_layout(instance, instance_buffer, NULL, &input, NULL));
    assert_fails(vtx_d3d11_vertex_layout(vertex, first_buffer, "TEXCOORD", &input, &error), error,
                 VTX_ERROR_ARGUMENT, "TEXCOORD0 is taken");
    assert_fails(vtx_d3d11_vertex_layout(flagged, first_buffer, NULL, &input, &error), error,
                 VTX_ERROR_UNSUPPORTED, "flag");
    const D3D11_INPUT_ELEMENT_DESC e = input.elements[4];
    assert_string_equal(e.SemanticName, "WORLD");
    assert_numbers(NUMBERS(input.count, e.SemanticIndex, e.Format, e.InputSlot, e.AlignedByteOffset,
                           e.InputSlotClass, e.InstanceDataStepRate),
                   6, 1, DXGI_FORMAT_R32G32B32A32_FLOAT, 1, 16, D3D11_INPUT_PER_INSTANCE_DATA, 1);
}

TEST(a_copy_that_direct3d_11_cannot_express_is_refused) {
    vtx_footprint f[2];
    D3D11_SUBRESOURCE_DATA data;
    assert_true(vtx_texture_footprints(
        &(vtx_texture_desc){4, 4, .format = VTX_FORMAT_D24_UNORM_S8_UINT}, NULL, f, 2, NULL, NULL));
    assert_fails(vtx_d3d11_texture_copy(f[0], "", &data, &error), error, VTX_ERROR_UNSUPPORTED,
                 "planes");
    assert_true(vtx_texture_footprints(&(vtx_texture_desc){1 << 14, 1 << 14, .block_bytes = 16},
                                       NULL, f, 2, NULL, NULL));
    assert_fails(vtx_d3d11_texture_copy(f[0], "", &data, &error), error, VTX_ERROR_LIMIT, "4 GiB");

    const vtx_footprint level = bc1_footprint(VTX_API_D3D12);
    D3D11_MAPPED_SUBRESOURCE mapped = {.RowPitch = 23};
    assert_fails(vtx_d3d11_mapped_footprint(level, &mapped, 0, f, &error), error,
                 VTX_ERROR_MISMATCH, "RowPitch");
    mapped.RowPitch = 24;
    assert_succeeds(vtx_d3d11_mapped_footprint(level, &mapped, 0, f, &error), error);
    assert_fails(vtx_d3d11_mapped_footprint(level, &mapped, 1, f, &error), error, VTX_ERROR_BOUNDS,
                 "slice");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_have_one_input_element),
        cmocka_unit_test(a_copy_that_direct3d_11_cannot_express_is_refused),
    };
    return RUN_TESTS(tests, create_layouts, destroy_layouts);
}
