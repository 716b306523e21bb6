/* Prints a digest of the bytes that each conversion writes, on each kernel set. Two builds of the
 * library agree if this prints the same with both. No arithmetic here depends on compiler flags. */
#include "support/random.h"
#include "writer/kernels/dispatch.h"

#include <vtxlayout.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNT = 1021,
    WIDEST = 32
};

static uint8_t input[COUNT * WIDEST];
static uint8_t output[COUNT * WIDEST];

/* Floats lie between 1/16 and 2, with either sign, where no conversion merely clamps them. */
static void fill_input(vtx_type scalar) {
    rng random = {.state = (uint64_t)scalar};
    rng_fill(&random, input, sizeof input);
    for (size_t at = 0; at < sizeof input && scalar == VTX_F32; at += 4) {
        const uint32_t bits =
            ((uint32_t)rng_next(&random) & 0x807fffff) | (123 + rng_below(&random, 5)) << 23;
        memcpy(input + at, &bits, 4);
    }
    for (size_t at = 0; at < sizeof input && scalar == VTX_F64; at += 8) {
        const uint64_t exponent = 1019 + rng_below(&random, 5);
        const uint64_t bits = (rng_next(&random) & 0x800fffffffffffff) | exponent << 52;
        memcpy(input + at, &bits, 8);
    }
}

/* Prints nothing for a conversion that the library refuses. */
static void print_digest(bool written, const char *from, const char *to, const char *how) {
    uint64_t digest = 0;
    for (size_t i = 0; written && i < sizeof output; i++)
        digest = (digest ^ output[i]) * 0x100000001b3U;
    if (written)
        printf("%s to %s, %s: %016" PRIx64 "\n", from, to, how, digest);
    memset(output, 0, sizeof output);
}

static void write_records(vtx_type from, vtx_type to) {
    static const float scale[] = {0.7F, -1.3F, 0.11F, 0.9F};
    static const float bias[] = {0.1F, 0.3F, -0.2F, 0.05F};
    const vtx_field field = {.name = "v", .type = to};
    vtx_layout *layout = layout_struct_tight(&field, 1, NULL);
    const char *const hows[] = {"plain", "scaled", "weights"};
    for (size_t how = 0; how < VTX_COUNTOF(hows); how++) {
        const vtx_source source = {.path = "v",
                                   .type = from,
                                   .data = input,
                                   .size = sizeof input,
                                   .scale = how == 1 ? scale : NULL,
                                   .bias = how == 1 ? bias : NULL,
                                   .unit_sum = how == 2};
        const vtx_range range = {.count = COUNT};
        print_digest(vtx_write_records(layout, output, sizeof output, range, &source, 1, NULL),
                     vtx_type_name(from), vtx_type_name(to), hows[how]);
    }
    vtx_layout_destroy(layout);
}

static void copy_rows(vtx_format from, vtx_format to) {
    const vtx_texture_desc desc = {.width = COUNT, .format = to};
    vtx_footprint footprint = {0};
    vtx_texture_footprints(&desc, NULL, &footprint, 1, NULL, NULL);
    const char *const names[] = {vtx_format_name(from), vtx_format_name(to)};
    vtx_rows rows = {.format = from};
    print_digest(vtx_write_rows(&footprint, output, sizeof output, input, sizeof input, rows, NULL),
                 names[0], names[1], "plain");
    rows.premultiply = true;
    print_digest(vtx_write_rows(&footprint, output, sizeof output, input, sizeof input, rows, NULL),
                 names[0], names[1], "premultiplied");
    print_digest(vtx_read_rows(&footprint, input, sizeof input, output, sizeof output, rows, NULL),
                 names[1], names[0], "divided by alpha");
}

static void print_all(void) {
    const vtx_type types[] = {VTX_VEC4F,        VTX_VEC3F,           VTX_VEC4D,
                              VTX_VEC4H,        VTX_VEC4I,           VTX_U8X4,
                              VTX_UNORM8X4,     VTX_SNORM8X4,        VTX_UNORM16X4,
                              VTX_SNORM16X4,    VTX_UNORM10_10_10_2, VTX_SNORM10_10_10_2,
                              VTX_OCT_SNORM8X2, VTX_OCT_SNORM16X2,   VTX_UFLOAT11_11_10,
                              VTX_SRGB8X4,      VTX_UFLOAT9_9_9_E5};
    for (size_t from = 0; from < VTX_COUNTOF(types); from++) {
        fill_input(vtx_type_describe(types[from]).scalar);
        for (size_t to = 0; to < VTX_COUNTOF(types); to++)
            write_records(types[from], types[to]);
    }
    const vtx_format formats[] = {
        VTX_FORMAT_R8G8B8A8_UNORM,          VTX_FORMAT_R8G8B8A8_SRGB,
        VTX_FORMAT_R16G16B16A16_UNORM,      VTX_FORMAT_R16G16B16A16_SNORM,
        VTX_FORMAT_R16G16B16A16_SFLOAT,     VTX_FORMAT_R32G32B32A32_SFLOAT,
        VTX_FORMAT_R4G4B4A4_UNORM_PACK16,   VTX_FORMAT_R5G6B5_UNORM_PACK16,
        VTX_FORMAT_A2B10G10R10_UNORM_PACK32};
    fill_input(VTX_F32);
    for (size_t from = 0; from < VTX_COUNTOF(formats); from++)
        for (size_t to = 0; to < VTX_COUNTOF(formats); to++)
            copy_rows(formats[from], formats[to]);
}

int main(void) {
    const unsigned masks[] = {0, ~(unsigned)VTX_CPU_AVX512, ~0U};
    for (size_t i = 0; i < VTX_COUNTOF(masks); i++) {
        vtx_cpu_set_mask(masks[i]);
        print_all();
    }
    return 0;
}
