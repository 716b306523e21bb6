#include "core/layout/rules.h"

#define BIT VTX_SCALAR_BIT
#define FLOAT_TYPES (BIT(VTX_F16) | BIT(VTX_F32))
#define INTEGERS_8 (BIT(VTX_I8) | BIT(VTX_U8))
#define INTEGERS_32 (BIT(VTX_I32) | BIT(VTX_U32))
#define INTEGERS_16_TO_64 (BIT(VTX_I16) | BIT(VTX_U16) | INTEGERS_32 | BIT(VTX_I64) | BIT(VTX_U64))
#define HLSL_SCALARS (FLOAT_TYPES | BIT(VTX_F64) | INTEGERS_16_TO_64 | BIT(VTX_BOOL))
#define STORABLE_SCALARS ((BIT(VTX_HEX_RGBA) - BIT(VTX_F16)) | BIT(VTX_UFLOAT9_9_9_E5))

#define GLSL                                                                                       \
    .scalars = HLSL_SCALARS | INTEGERS_8, .matrix_scalars = FLOAT_TYPES | BIT(VTX_F64),            \
    .has_row_major = true, .has_runtime_arrays = true
#define WGSL                                                                                       \
    .scalars = FLOAT_TYPES | INTEGERS_32, .matrix_scalars = FLOAT_TYPES,                           \
    .refuses_low_align = true, .aligned_vectors = true
#define HLSL .scalars = HLSL_SCALARS, .matrix_scalars = HLSL_SCALARS, .has_row_major = true
#define ANY_OF(set)                                                                                \
    .scalars = (set), .matrix_scalars = (set), .has_row_major = true, .has_runtime_arrays = true

/* clang-format off */
const vtx_rule_set vtx_rule_sets[VTX_RULES_COUNT] = {
    [VTX_RULES_STD140] = {.name = "std140", GLSL, .aligned_vectors = true, .aggregate_align = 16},
    [VTX_RULES_TIGHT] = {.name = "tight", ANY_OF(STORABLE_SCALARS), .fixed_align = 4},
    [VTX_RULES_STD430] = {.name = "std430", GLSL, .aligned_vectors = true},
    [VTX_RULES_SCALAR] = {.name = "scalar", GLSL, .shares_tails = true},
    [VTX_RULES_WGSL_UNIFORM] = {.name = "wgsl_uniform", WGSL, .checks_uniform = true},
    [VTX_RULES_WGSL_STORAGE] = {.name = "wgsl_storage", WGSL, .has_runtime_arrays = true},
    [VTX_RULES_HLSL_CBUFFER] = {.name = "hlsl_cbuffer", HLSL, .aggregate_align = 16,
                                .register_size = 16, .shares_tails = true,
                                .wide_last_column = true},
    [VTX_RULES_HLSL_STRUCTURED] = {.name = "hlsl_structured", HLSL, .has_runtime_arrays = true},
    [VTX_RULES_METAL] = {.name = "metal",
                         .scalars = FLOAT_TYPES | INTEGERS_8 | INTEGERS_16_TO_64 | BIT(VTX_BOOL),
                         .matrix_scalars = FLOAT_TYPES, .has_packed_vectors = true,
                         .has_runtime_arrays = true, .refuses_low_align = true,
                         .one_byte_bool = true, .aligned_vectors = true, .padded_vec3 = true},
    [VTX_RULES_EXPLICIT] = {.name = "explicit", ANY_OF(STORABLE_SCALARS), .shares_tails = true,
                            .given_places = true},
    [VTX_RULES_HOST] = {.name = "host",
                        ANY_OF(STORABLE_SCALARS | BIT(VTX_HEX_RGBA) | BIT(VTX_RAW32)),
                        .one_byte_bool = true, .given_places = true, .exact_sizes = true},
};
/* clang-format on */

const char *vtx_rules_name(vtx_rules rules) {
    return (uint32_t)rules < VTX_RULES_COUNT ? vtx_rule_sets[rules].name : "invalid";
}
