#include "workloads.h"

#include "writer/kernels/dispatch.h"

unsigned cpu_mask_of(column column) {
    return column == PORTABLE ? 0 : column == NO_AVX512 ? ~(unsigned)VTX_CPU_AVX512 : ~0U;
}

/* clang-format off */
#define COLORED_VERTEX {                                         \
    {"position", VTX_VEC3F, VTX_VEC3F, COORDINATES, 0},          \
    {"_pad", VTX_TYPE_NONE, VTX_F32, UNIT, 0},                   \
    {"uv", VTX_VEC2F, VTX_VEC2F, UNIT, 0},                       \
    {"color", VTX_VEC4F, VTX_UNORM8X4, UNIT, 0},                 \
}

#define COMPACT_VERTEX {                                         \
    {"position", VTX_VEC3F, VTX_VEC4H, COORDINATES, 0},          \
    {"normal", VTX_VEC3F, VTX_SNORM8X4, SIGNED_UNIT, 0},         \
    {"tangent", VTX_VEC4F, VTX_SNORM10_10_10_2, SIGNED_UNIT, 0}, \
    {"uv", VTX_VEC2F, VTX_UNORM16X2, UNIT, 0},                   \
}

const workload workloads[WORKLOAD_COUNT] = {
    [W1] = {
        .name = "W1",
        .summary = "position, uv and a float colour to a std140 vertex",
        .call = WRITE,
        .rules = VTX_RULES_STD140,
        .attributes = COLORED_VERTEX,
    },
    [W2] = {
        .name = "W2",
        .summary = "floats to f16x4, snorm8x4, snorm10-10-10-2 and unorm16x2",
        .call = WRITE,
        .rules = VTX_RULES_TIGHT,
        .attributes = COMPACT_VERTEX,
        .also_interleaved = true,
        .code_bits = {16, 16, 16, 16, 8, 8, 8, 8, 10, 10, 10, 2, 16, 16},
    },
    [W3] = {
        .name = "W3",
        .summary = "position, normal and uv, interleaved as they are",
        .call = WRITE,
        .rules = VTX_RULES_TIGHT,
        .attributes = {
            {"position", VTX_VEC3F, VTX_VEC3F, COORDINATES, 0},
            {"normal", VTX_VEC3F, VTX_VEC3F, SIGNED_UNIT, 0},
            {"uv", VTX_VEC2F, VTX_VEC2F, UNIT, 0},
        },
    },
    [W4] = {
        .name = "W4",
        .summary = "a skinned vertex; only the library checks that the joints fit",
        .call = WRITE,
        .rules = VTX_RULES_TIGHT,
        .attributes = {
            {"position", VTX_VEC3F, VTX_VEC3F, COORDINATES, 0},
            {"normal", VTX_VEC3F, VTX_SNORM16X4, SIGNED_UNIT, 0},
            {"uv", VTX_UNORM16X2, VTX_UNORM16X2, SMALL_WORDS, 0},
            {"joints", VTX_U16X4, VTX_U8X4, SMALL_WORDS, 0},
            {"weights", VTX_VEC4F, VTX_UNORM8X4, UNIT, 0},
        },
        .code_bits = {32, 32, 32, 16, 16, 16, 16, 16, 16, 8, 8, 8, 8, 8, 8, 8, 8},
    },
    [W5] = {
        .name = "W5",
        .summary = "W2's buffer read back to floats",
        .call = READ,
        .rules = VTX_RULES_TIGHT,
        .attributes = COMPACT_VERTEX,
    },
    [W6] = {
        .name = "W6",
        .summary = "C structs {mat4, mat3, vec3, float, float[4]} converted to std140",
        .call = CONVERT,
        .rules = VTX_RULES_STD140,
        .attributes = {
            {"model", VTX_MAT4X4F, VTX_MAT4X4F, COORDINATES, 0},
            {"normal_matrix", VTX_MAT3X3F, VTX_MAT3X3F, SIGNED_UNIT, 0},
            {"tint", VTX_VEC3F, VTX_VEC3F, UNIT, 0},
            {"roughness", VTX_F32, VTX_F32, UNIT, 0},
            {"weights", VTX_F32, VTX_F32, UNIT, 4},
        },
    },
    [W7] = {
        .name = "W7",
        .summary = "W1 through a converter, one vertex a call; the loops call a function too",
        .call = CONVERT_EACH,
        .rules = VTX_RULES_STD140,
        .attributes = COLORED_VERTEX,
    },
};
/* clang-format on */
