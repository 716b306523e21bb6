/* Takes an image file to a staging buffer, by the rules of one graphics API.
 *
 * usage: texture_upload IMAGE [API [OUTPUT]]
 *
 * IMAGE is a PNG, a Radiance HDR or anything else that stb_image reads. API is WebGPU, the default,
 * Vulkan, D3D12, Metal, OpenGL or WebGL2. OUTPUT gets the buffer's bytes. */
#include <errno.h>
#include <inttypes.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vtxlayout.h>

typedef struct image {
    void *pixels; /* packed, top row first */
    size_t size;
    uint32_t width, height;
    vtx_format format;
} image;

static bool fail(const char *subject, const char *reason) {
    fprintf(stderr, "texture_upload: %s: %s\n", subject, reason);
    return false;
}

/* stb_image widens grey to RGB, and gives an alpha only where the file has one. */
static bool load_image(const char *path, image *loaded) {
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_is_hdr(path)) {
        loaded->format = VTX_FORMAT_R32G32B32_SFLOAT;
        loaded->pixels = stbi_loadf(path, &width, &height, NULL, 3);
    } else {
        loaded->pixels = stbi_load(path, &width, &height, &channels, 0);
        const bool has_alpha = channels % 2 == 0;
        loaded->format = has_alpha ? VTX_FORMAT_R8G8B8A8_SRGB : VTX_FORMAT_R8G8B8_SRGB;
        if (loaded->pixels && channels < 3) {
            stbi_image_free(loaded->pixels);
            loaded->pixels = stbi_load(path, &width, &height, NULL, has_alpha ? 4 : 3);
        }
    }
    loaded->width = (uint32_t)width;
    loaded->height = (uint32_t)height;
    loaded->size = (size_t)width * (size_t)height * vtx_format_describe(loaded->format).block_bytes;
    return loaded->pixels || fail(path, stbi_failure_reason());
}

/* RGB9E5 holds an HDR image in four bytes a texel, and clamps a sun that would be infinite in
 * halves. An 8-bit image keeps its codes, in the nearest format that every device has. */
static vtx_format choose_format(const image *source, vtx_api api) {
    return source->format == VTX_FORMAT_R32G32B32_SFLOAT ? VTX_FORMAT_E5B9G9R9_UFLOAT_PACK32
                                                         : vtx_nearest_format(source->format, api);
}

static bool save(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    const bool written = file && fwrite(data, 1, size, file) == size;
    return (file && fclose(file) == 0 && written) || fail(path, strerror(errno));
}

static bool stage(const image *source, vtx_api api, const char *output) {
    const vtx_texture_desc texture = {
        .width = source->width, .height = source->height, .format = choose_format(source, api)};
    const vtx_limits limits = vtx_api_limits(api);
    vtx_footprint footprint;
    uint64_t total = 0;
    vtx_error error;
    if (!vtx_texture_footprints(&texture, &limits, &footprint, 1, &total, &error))
        return fail("footprint", error.message);

    const size_t size = (size_t)total;
    void *staging = size == total ? calloc(size, 1) : NULL; /* in a renderer, a mapped buffer */
    if (!staging)
        return fail("staging buffer", "out of memory");
    const vtx_rows rows = {
        .format = source->format,
        .premultiply = true, /* without an alpha, this does nothing */
        .flip = api == VTX_API_OPENGL || api == VTX_API_WEBGL2, /* bottom row first, by custom */
    };
    const bool staged =
        (vtx_write_rows(&footprint, staging, size, source->pixels, source->size, rows, &error) ||
         fail("rows", error.message)) &&
        (!output || save(output, staging, size));
    free(staging);
    /* The API's adapter turns the footprint into the arguments of a buffer-to-texture copy. */
    if (staged)
        printf("%" PRIu32 " x %" PRIu32 " %s to %s: row pitch %" PRIu32 ", %zu bytes\n",
               source->width, source->height, vtx_format_name(source->format),
               vtx_format_api_name(texture.format, api), footprint.row_pitch, size);
    return staged;
}

static bool find_api(const char *name, vtx_api *api) {
    for (*api = VTX_API_WEBGPU; *api <= VTX_API_WEBGL2; (*api)++)
        if (strcmp(name, vtx_api_name(*api)) == 0)
            return true;
    return fail(name, "the APIs are WebGPU, Vulkan, D3D12, Metal, OpenGL and WebGL2");
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 4)
        return !fail("usage", "texture_upload IMAGE [API [OUTPUT]]");
    vtx_api api = VTX_API_WEBGPU;
    image source = {0};
    const bool done = (argc < 3 || find_api(argv[2], &api)) && load_image(argv[1], &source) &&
                      stage(&source, api, argc > 3 ? argv[3] : NULL);
    stbi_image_free(source.pixels);
    return !done;
}
