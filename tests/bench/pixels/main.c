/* Row copies that convert, against memcpy, a native loop and libyuv.
 *
 * usage: bench_pixels [--check | SECONDS_PER_ROW] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../harness.h"
#include "loops.h"
#include "support/random.h"

#define F(name) VTX_FORMAT_##name

typedef int yuv_function(const uint8_t *from, int from_pitch, uint8_t *to, int to_pitch, int width,
                         int height);
#ifdef HAVE_LIBYUV
#include <libyuv.h>
#define YUV(function) function
#else
#define YUV(function) NULL
#endif

typedef struct pixel_job {
    const char *name;
    vtx_format to;
    vtx_rows rows;
    pixel_loop *loop;  /* NULL for the pairs that few would write by hand */
    yuv_function *yuv; /* its ARGB is B, G, R, A in memory */
    bound over_loop, over_yuv;
    int slack; /* by how much a byte of the loop's may be off, as its rounding is not exact */
} pixel_job;

#define FLOATS .rows = {.format = F(R32G32B32A32_SFLOAT)}
#define RGBA8 .rows = {.format = F(R8G8B8A8_UNORM)}
static const pixel_job jobs[] = {
    {"RGB8 to RGBA8", F(R8G8B8A8_UNORM), .rows = {.format = F(R8G8B8_UNORM)}, loop_rgb_to_rgba,
     YUV(RGB24ToARGB), .over_yuv = {.at_most = 1.1}},
    {"BGRA8 to RGBA8", F(R8G8B8A8_UNORM), .rows = {.format = F(B8G8R8A8_UNORM)},
     loop_swap_red_and_blue, YUV(ARGBToABGR), .over_yuv = {.at_most = 1.1}},
    {"RGBA32F to RGBA16F", F(R16G16B16A16_SFLOAT), FLOATS, loop_floats_to_halves,
     .over_loop = {.at_most = 1}},
    {"Premultiply RGBA8", F(R8G8B8A8_UNORM), .rows = {.premultiply = true}, loop_premultiply,
     YUV(ARGBAttenuate), .over_loop = {.at_most = 1}},
    {"RGBA32F to sRGB8", F(R8G8B8A8_SRGB), FLOATS, loop_floats_to_srgb,
     .over_loop = {.at_most = 0.2}, .slack = 1},
    {"RGBA8 to RGB8", F(R8G8B8_UNORM), RGBA8, loop_rgba_to_rgb, YUV(ARGBToRGB24)},
    {"Grey to RGBA8", F(R8G8B8A8_UNORM), .rows = {.format = F(R8_UNORM), .swizzle = "rrr1"},
     loop_grey_to_rgba, YUV(J400ToARGB)},
    {"RGBA8 to 565", F(R5G6B5_UNORM_PACK16), RGBA8, loop_rgba_to_565},
    {"565 to RGBA8", F(R8G8B8A8_UNORM), .rows = {.format = F(R5G6B5_UNORM_PACK16)},
     loop_565_to_rgba},
    {"RGBA16 to RGBA8", F(R8G8B8A8_UNORM), .rows = {.format = F(R16G16B16A16_UNORM)},
     loop_rgba16_to_rgba8},
    {"RGBA8 to RGBA32F", F(R32G32B32A32_SFLOAT), RGBA8, loop_rgba8_to_floats},
    {"RGBA32F to RGBA8", F(R8G8B8A8_UNORM), FLOATS, loop_floats_to_rgba8, .slack = 1},
    {"RGB32F to RGBA16F", F(R16G16B16A16_SFLOAT), .rows = {.format = F(R32G32B32_SFLOAT)},
     loop_rgb_floats_to_halves},
    {"sRGB8 to RGBA32F", F(R32G32B32A32_SFLOAT), .rows = {.format = F(R8G8B8A8_SRGB)},
     loop_srgb_to_floats},
    {"Premultiply RGBA32F", F(R32G32B32A32_SFLOAT), .rows = {.premultiply = true},
     loop_premultiply_floats},
    {"24-bit depth to float", F(R32_SFLOAT), .rows = {.format = F(X8_D24_UNORM_PACK32)},
     loop_depth_to_floats},
    {"Premultiply sRGB8", F(R8G8B8A8_SRGB), .rows = {.premultiply = true}},
    {"Premultiply RGBA16", F(R16G16B16A16_UNORM), .rows = {.premultiply = true}},
    {"Premultiply RGBA8 to 4444", F(R4G4B4A4_UNORM_PACK16),
     .rows = {.format = F(R8G8B8A8_UNORM), .premultiply = true}},
    {"RGB32F to RGB9E5", F(E5B9G9R9_UFLOAT_PACK32), .rows = {.format = F(R32G32B32_SFLOAT)}},
    {"RGBA32F to 11-11-10", F(B10G11R11_UFLOAT_PACK32), FLOATS},
    {"RGBA32F to 565", F(R5G6B5_UNORM_PACK16), FLOATS},
};

/* An image on its way to a WebGPU staging buffer. */
typedef struct upload {
    const pixel_job *job;
    vtx_footprint print;
    uint8_t *pixels, *staging, *mirror; /* the mirror is for memcpy */
    size_t pitch, pixels_size, staging_size;
} upload;

static void run_library(const void *context) {
    const upload *u = context;
    vtx_error error;
    require(vtx_write_rows(&u->print, u->staging, u->staging_size, u->pixels, u->pixels_size,
                           u->job->rows, &error),
            &error);
}

static void run_loop(const void *context) {
    const upload *u = context;
    for (size_t y = 0; y < u->print.rows; y++)
        u->job->loop(u->staging + y * u->print.row_pitch, u->pixels + y * u->pitch, u->print.width);
}

static void run_yuv(const void *context) {
    const upload *u = context;
    u->job->yuv(u->pixels, (int)u->pitch, u->staging, (int)u->print.row_pitch, (int)u->print.width,
                (int)u->print.height);
}

/* As many bytes are read and written as the conversion reads and writes. */
static void run_memcpy(const void *context) {
    const upload *u = context;
    const size_t size = (u->pixels_size + (size_t)u->print.row_bytes * u->print.rows) / 2;
    memcpy(u->mirror, u->pixels_size >= size ? u->pixels : u->staging, size);
}

static upload create_upload(const pixel_job *job, uint32_t side) {
    const vtx_format from = job->rows.format ? job->rows.format : job->to;
    const vtx_texture_desc desc = {.width = side, .height = side, .format = job->to};
    const vtx_limits limits = vtx_api_limits(VTX_API_WEBGPU);
    upload u = {job, .pitch = (size_t)side * vtx_format_describe(from).block_bytes};
    vtx_error error;
    require(vtx_texture_footprints(&desc, &limits, &u.print, 1, NULL, &error), &error);
    u.pixels_size = u.pitch * side;
    u.staging_size = (size_t)u.print.size;
    u.pixels = allocate(u.pixels_size);
    u.staging = allocate(u.staging_size);
    u.mirror = allocate(u.pixels_size + u.staging_size);
    rng random = {.state = side};
    for (size_t at = 0; at + 4 <= u.pixels_size; at += 4) {
        const uint32_t bits = (uint32_t)rng_next(&random);
        const float fraction = (float)bits * 0x1p-32F;
        memcpy(u.pixels + at, strstr(vtx_format_name(from), "SFLOAT") ? (void *)&fraction : &bits,
               4);
    }
    return u;
}

static void check_against_loop(const upload *u) {
    run_library(u);
    memcpy(u->mirror, u->staging, u->staging_size);
    run_loop(u);
    for (size_t at = 0; at < u->staging_size; at++)
        if (abs(u->mirror[at] - u->staging[at]) > u->job->slack)
            die("%s: byte %zu differs from the loop's", u->job->name, at);
}

static void time_upload(const upload *u, double seconds) {
    const pixel_job *job = u->job;
    contender contenders[] = {{run_library, u, 0},
                              {run_memcpy, u, 0},
                              {job->loop ? run_loop : NULL, u, 0},
                              {job->yuv ? run_yuv : NULL, u, 0}};
    const bound bounds[] = {{0, 0}, {0, 0}, job->over_loop, job->over_yuv};
    race(contenders, VTX_COUNTOF(contenders), seconds);
    printf("| %s | %.2f |", job->name, contenders[0].best_ns / u->print.width / u->print.height);
    for (size_t i = 1; i < VTX_COUNTOF(contenders); i++)
        if (contenders[i].run)
            print_ratio(contenders[0].best_ns / contenders[i].best_ns, bounds[i]);
        else
            printf(" |");
    printf("\n");
}

int main(int argc, char **argv) {
    static const uint32_t sides[] = {200, 1000,
                                     2500}; /* from inside the caches to well out of them */
    const bool check_only = argc > 1 && strcmp(argv[1], "--check") == 0;
    const double seconds = argc > 1 ? strtod(argv[1], NULL) : 0.3;
    for (size_t s = 0; s < (check_only ? 1 : VTX_COUNTOF(sides)); s++) {
        if (!check_only)
            printf("\n## Converting rows, %u x %u, on the %s kernels\n\n"
                   "| Conversion | ns a pixel | over memcpy | over the loop | over libyuv |\n"
                   "|---|--:|--:|---|---|\n",
                   sides[s], sides[s], vtx_kernel_name());
        for (const pixel_job *job = jobs; job < jobs + VTX_COUNTOF(jobs); job++) {
            const upload u = create_upload(job, sides[s]);
            if (job->loop)
                check_against_loop(&u);
            if (!check_only)
                time_upload(&u, seconds);
            free(u.pixels);
            free(u.staging);
            free(u.mirror);
        }
    }
    return 0;
}
