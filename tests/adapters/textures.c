/* What each adapter says of a texture's format and of its planes. */
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <vtxlayout/adapters/d3d12.h>
#include <vtxlayout/adapters/metal.h>
#include <vtxlayout/adapters/opengl.h>
#include <vtxlayout/adapters/vulkan.h>
#include <vtxlayout/adapters/webgpu.h>

#include "support/test.h"

#define F(name) VTX_FORMAT_##name

static vtx_error error;

static vtx_footprint plane_of(vtx_format format, vtx_api api, uint32_t plane) {
    const vtx_limits limits = vtx_api_limits(api);
    vtx_footprint planes[3];
    assert_true(
        vtx_texture_footprints(&(vtx_texture_desc){.width = 4, .height = 4, .format = format},
                               &limits, planes, 3, NULL, NULL));
    return planes[plane];
}

TEST(each_adapter_gives_its_format_or_the_nearest) {
    VkFormat vk = 0;
    DXGI_FORMAT dxgi = 0;
    WGPUTextureFormat wgpu = 0;
    uint32_t metal = 0;
    vtx_gl_texture gl = {0};
    assert_fails(vtx_vk_texture_format(F(NONE), &vk, &error), error, VTX_ERROR_ARGUMENT,
                 "0 is not");
#define LACKS(call, nearest) assert_fails(call, error, VTX_ERROR_UNSUPPORTED, "use " nearest)
    LACKS(vtx_d3d12_texture_format(F(R8G8B8_SRGB), &dxgi, &error), "R8G8B8A8_SRGB");
    LACKS(vtx_metal_texture_format(F(R32G32B32_UINT), &metal, &error), "R32G32B32A32_UINT");
    LACKS(vtx_wgpu_texture_format(F(A8_UNORM), &wgpu, &error), "R8G8B8A8_UNORM");
    LACKS(vtx_wgpu_texture_format(F(R16_UNORM), &wgpu, &error), "R32_SFLOAT, or define VTX_WGPU");
    LACKS(vtx_gl_texture_format(F(B8G8R8A8_UNORM), VTX_API_WEBGL2, &gl, &error), "R8G8B8A8_UNORM");
    assert_false(vtx_gl_texture_format(F(R8_UNORM), VTX_API_METAL, &gl, NULL));
    assert_false(vtx_vk_texture_format(F(R8_UNORM), NULL, NULL));

    const vtx_format bgra = F(B8G8R8A8_SRGB);
    assert_true(vtx_vk_texture_format(bgra, &vk, NULL) && vk == VK_FORMAT_B8G8R8A8_SRGB);
    assert_true(vtx_d3d12_texture_format(bgra, &dxgi, NULL));
    assert_int_equal(dxgi, DXGI_FORMAT_B8G8R8A8_UNORM_SRGB);
    assert_true(vtx_metal_texture_format(bgra, &metal, NULL) && metal == 81);
    assert_true(vtx_gl_texture_format(bgra, VTX_API_OPENGL, &gl, NULL));
    assert_memory_equal(&gl, (&(vtx_gl_texture){GL_SRGB8_ALPHA8, GL_BGRA, GL_UNSIGNED_BYTE}),
                        sizeof gl);
}

TEST(a_copy_names_its_plane) {
    static const struct {
        vtx_format format;
        uint32_t plane;
        VkImageAspectFlags vulkan;
        DXGI_FORMAT d3d12;
        WGPUTextureAspect webgpu;
        uint32_t metal;
    } cases[] = {
        {F(R8_UNORM), 0, VK_IMAGE_ASPECT_COLOR_BIT, DXGI_FORMAT_R8_UNORM, WGPUTextureAspect_All, 0},
        {F(D32_SFLOAT), 0, VK_IMAGE_ASPECT_DEPTH_BIT, DXGI_FORMAT_D32_FLOAT,
         WGPUTextureAspect_DepthOnly, 0},
        {F(D24_UNORM_S8_UINT), 0, VK_IMAGE_ASPECT_DEPTH_BIT, DXGI_FORMAT_R32_TYPELESS,
         WGPUTextureAspect_DepthOnly, 1},
        {F(D24_UNORM_S8_UINT), 1, VK_IMAGE_ASPECT_STENCIL_BIT, DXGI_FORMAT_R8_TYPELESS,
         WGPUTextureAspect_StencilOnly, 2},
        {F(NV12), 1, VK_IMAGE_ASPECT_PLANE_1_BIT, DXGI_FORMAT_R8G8_TYPELESS, WGPUTextureAspect_All,
         0},
        {F(P010), 0, VK_IMAGE_ASPECT_PLANE_0_BIT, DXGI_FORMAT_R16_TYPELESS, WGPUTextureAspect_All,
         0},
        {F(P010), 1, VK_IMAGE_ASPECT_PLANE_1_BIT, DXGI_FORMAT_R16G16_TYPELESS,
         WGPUTextureAspect_All, 0},
        {F(I420), 2, VK_IMAGE_ASPECT_PLANE_2_BIT, DXGI_FORMAT_R8_TYPELESS, WGPUTextureAspect_All,
         0},
    };
    for (size_t i = 0; i < VTX_COUNTOF(cases); i++) {
#define PLANE(api) plane_of(cases[i].format, VTX_API_##api, cases[i].plane)
        assert_int_equal(vtx_vk_texture_copy(PLANE(VULKAN), 0).imageSubresource.aspectMask,
                         cases[i].vulkan);
        assert_int_equal(vtx_d3d12_texture_copy(PLANE(D3D12), DXGI_FORMAT_UNKNOWN).Footprint.Format,
                         cases[i].d3d12);
        assert_int_equal(vtx_wgpu_texture_copy(PLANE(WEBGPU), NULL, NULL).texture.aspect,
                         cases[i].webgpu);
        assert_int_equal(vtx_metal_texture_copy(PLANE(METAL)).options, cases[i].metal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_adapter_gives_its_format_or_the_nearest),
        cmocka_unit_test(a_copy_names_its_plane),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
