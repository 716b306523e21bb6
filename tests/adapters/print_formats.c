/* Prints the library's table of texture formats for check_formats.py: a line for each, with the
 * name and the code in each API, or "-". WebGPU's code is its adapter's. */
#include <stdio.h>
#include <vtxlayout.h>
#include <vtxlayout/adapters/webgpu.h>

static void print_in_api(vtx_format format, vtx_api api) {
    uint32_t code = 0;
    WGPUTextureFormat enumerator = WGPUTextureFormat_Undefined;
    if (!vtx_format_to_api(format, api, &code, NULL)) {
        printf(" - 0");
        return;
    }
    if (api == VTX_API_WEBGPU && vtx_wgpu_texture_format(format, &enumerator, NULL))
        code = enumerator;
    printf(" %s %u", vtx_format_api_name(format, api), code);
}

static void print_planes(vtx_format format, uint32_t count) {
    const vtx_texture_desc desc = {.width = 2, .height = 2, .format = format};
    vtx_footprint planes[3];
    if (vtx_texture_footprints(&desc, NULL, planes, 3, NULL, NULL))
        for (uint32_t i = 0; i < count; i++)
            printf(" %s,%u,%u", vtx_format_name(planes[i].format), planes[i].width,
                   planes[i].height);
}

int main(void) {
    vtx_format format;
    for (size_t i = 0; (format = vtx_format_at(i)) != VTX_FORMAT_NONE; i++) {
        const vtx_format_info info = vtx_format_describe(format);
        const vtx_gl_pixels gl = vtx_format_gl_pixels(format);
        printf("%s %u %u %u %u %d %d %d %d %u %u", vtx_format_name(format), info.block_bytes,
               info.block_width, info.block_height, info.components, info.compressed, info.srgb,
               info.depth, info.stencil, gl.format, gl.type);
        for (vtx_api api = VTX_API_WEBGPU; api <= VTX_API_WEBGL2; api++)
            print_in_api(format, api);
        print_planes(format, info.planes);
        printf("\n");
    }
    return 0;
}
