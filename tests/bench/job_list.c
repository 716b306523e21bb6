#include "job_list.h"

static const float camera_bias[] = CAMERA_BIAS, box_scale[] = BOX_SCALE, box_bias[] = BOX_BIAS;

/* clang-format off */
#define AS(member, stored_type, given_type) \
    .name = (member), .stored = (stored_type), .given = (given_type)
#define SAME(member, type) {AS(member, type, type)}
#define LEFT_OUT(member, type) {AS(member, type, VTX_TYPE_NONE)}
#define ROW_MAJOR(member) {AS(member, VTX_MAT4X4F, VTX_MAT4X4F), .row_major = true}
#define COLOR {AS("color", VTX_UNORM8X4, VTX_VEC4F)}
#define POSITION SAME("position", VTX_VEC3F)
#define NORMAL SAME("normal", VTX_VEC3F)
#define PACKED_NORMAL {AS("normal", VTX_SNORM10_10_10_2, VTX_VEC3F)}
#define UV SAME("uv", VTX_VEC2F)
#define MODEL SAME("model", VTX_MAT4X4F)

#define SHAPE(name, rules, in_structs, ...) \
    static const job_shape name = {rules, in_structs, offsetof(job_loops, name), {__VA_ARGS__}}
#define VERTEX(name, ...) SHAPE(name, VTX_RULES_TIGHT, false, __VA_ARGS__)
#define BLOCK(name, ...) SHAPE(name, VTX_RULES_STD140, true, __VA_ARGS__)

VERTEX(stride_44, POSITION, NORMAL, SAME("tangent", VTX_VEC3F), UV);
VERTEX(stride_72, POSITION, NORMAL, SAME("tangent", VTX_VEC4F), UV, SAME("uv2", VTX_VEC2F),
       SAME("color", VTX_VEC4F));
VERTEX(stride_100, MODEL, SAME("center", VTX_VEC3F), SAME("extent", VTX_VEC3F), UV,
       SAME("material", VTX_U32));
VERTEX(stride_128, MODEL, SAME("bounds", VTX_VEC4F), SAME("velocity", VTX_VEC3F),
       SAME("age", VTX_F32), SAME("rectangle", VTX_VEC4F), SAME("wind", VTX_VEC3F), COLOR);
VERTEX(stride_152, MODEL, SAME("previous", VTX_MAT4X4F), SAME("tint", VTX_VEC4F),
       SAME("material", VTX_U32), SAME("flags", VTX_U32));
VERTEX(six_scalars, SAME("x", VTX_F32), SAME("y", VTX_F32), SAME("z", VTX_F32),
       SAME("size", VTX_F32), SAME("angle", VTX_F32), SAME("life", VTX_F32));
VERTEX(transposed, ROW_MAJOR("model"), SAME("tint", VTX_VEC4F));
VERTEX(cut_matrix, {AS("model", VTX_MAT4X3F, VTX_MAT4X4F)});
VERTEX(camera_relative, {AS("position", VTX_VEC3F, VTX_VEC3D), .bias = camera_bias}, NORMAL, UV);
SHAPE(camera_relative_structs, VTX_RULES_TIGHT, true,
      {AS("position", VTX_VEC3F, VTX_VEC3D), .bias = camera_bias}, NORMAL, UV);
VERTEX(scaled_floats, {AS("position", VTX_VEC3F, VTX_VEC3F), .scale = box_scale, .bias = box_bias},
       NORMAL, UV);
VERTEX(quantized, {AS("position", VTX_UNORM16X4, VTX_VEC3F), .scale = box_scale, .bias = box_bias},
       PACKED_NORMAL, UV);
SHAPE(from_structs, VTX_RULES_TIGHT, true, POSITION, PACKED_NORMAL, UV);
VERTEX(widened, POSITION, {AS("uv", VTX_VEC2F, VTX_UNORM16X2)}, {AS("joints", VTX_VEC4U, VTX_U8X4)});
VERTEX(update_position, POSITION, LEFT_OUT("normal", VTX_VEC3F), LEFT_OUT("uv", VTX_VEC2F));
VERTEX(update_two, POSITION, NORMAL, LEFT_OUT("uv", VTX_VEC2F));
VERTEX(update_color, LEFT_OUT("position", VTX_VEC2F), LEFT_OUT("uv", VTX_VEC2F), COLOR);
VERTEX(deinterleave, POSITION, NORMAL, UV);
VERTEX(read_color, LEFT_OUT("position", VTX_VEC2F), LEFT_OUT("uv", VTX_VEC2F), COLOR);
VERTEX(bgra, {AS("color", VTX_UNORM8X4_BGRA, VTX_UNORM8X4)});
VERTEX(halves, {AS("color", VTX_VEC4H, VTX_VEC4F)});
VERTEX(sprite, SAME("position", VTX_VEC2F), UV, COLOR);
VERTEX(plain_vertex, POSITION, NORMAL, UV);
BLOCK(particle, POSITION, SAME("velocity", VTX_VEC3F), SAME("size", VTX_F32), SAME("age", VTX_F32));
BLOCK(block_128, MODEL, SAME("normal_matrix", VTX_MAT3X3F), SAME("tint", VTX_VEC4F));
BLOCK(block_with_bool, MODEL, SAME("normal_matrix", VTX_MAT3X3F), {AS("lit", VTX_U32, VTX_BOOL)});
BLOCK(three_transposed, ROW_MAJOR("model"), ROW_MAJOR("view"), ROW_MAJOR("projection"));
BLOCK(block_576, SAME("view", VTX_MAT4X4F), SAME("projection", VTX_MAT4X4F),
      {AS("points", VTX_VEC3F, VTX_VEC3F), .length = 24}, {AS("splits", VTX_F32, VTX_F32), .length = 4});

#define BULK(name, shape, call) {name, &(shape), call, 1000, false}, {name, &(shape), call, 16384, false}
#define FEW(name, shape, call) \
    {name, &(shape), call, 4, false}, {name, &(shape), call, 6, false}, \
    {name, &(shape), call, 27, false}, {name, &(shape), call, 100, false}

const listed_job listed_jobs[] = {
    BULK("stride 44, copies", stride_44, CALL_WRITE_RECORDS),
    BULK("stride 72, copies", stride_72, CALL_WRITE_RECORDS),
    BULK("stride 100, copies", stride_100, CALL_WRITE_RECORDS),
    BULK("stride 128, copies and a colour", stride_128, CALL_WRITE_RECORDS),
    BULK("stride 152, copies", stride_152, CALL_WRITE_RECORDS),
    BULK("six arrays of scalars", six_scalars, CALL_WRITE_RECORDS),
    BULK("a transposed mat4 and a vec4", transposed, CALL_WRITE_RECORDS),
    BULK("mat4 cut to mat4x3", cut_matrix, CALL_WRITE_RECORDS),
    BULK("f64 with a bias, and copies", camera_relative, CALL_WRITE_RECORDS),
    BULK("f64 with a bias, from structs", camera_relative_structs, CALL_WRITE_RECORDS),
    BULK("scaled f32, and copies", scaled_floats, CALL_WRITE_RECORDS),
    BULK("scaled unorm16 and 10-10-10-2", quantized, CALL_WRITE_RECORDS),
    BULK("from structs, with 10-10-10-2", from_structs, CALL_WRITE_RECORDS),
    BULK("unorm16 to f32, u8 to u32", widened, CALL_WRITE_RECORDS),
    BULK("update of a vec3f", update_position, CALL_UPDATE_RECORDS),
    BULK("update of two vec3f", update_two, CALL_UPDATE_RECORDS),
    BULK("update of a colour", update_color, CALL_UPDATE_RECORDS),
    BULK("read of three copies", deinterleave, CALL_READ_RECORDS),
    BULK("read of a colour", read_color, CALL_READ_RECORDS),
    BULK("vtx_convert, particles", particle, CALL_CONVERT),
    {"RGBA8 to BGRA8, native loop", &bgra, CALL_WRITE_RECORDS, 16384, true},
    {"f32 to f16, native loop", &halves, CALL_WRITE_RECORDS, 16384, true},
    FEW("vtx_write, sprites", sprite, CALL_WRITE),
    FEW("vtx_write, three copies", plain_vertex, CALL_WRITE),
    FEW("vtx_write, quantized", quantized, CALL_WRITE),
    FEW("vtx_convert, particles", particle, CALL_CONVERT),
    FEW("vtx_convert, 10-10-10-2", from_structs, CALL_CONVERT),
    {"block of 128 bytes", &block_128, CALL_CONVERT, 1, false},
    {"block with a bool as u32", &block_with_bool, CALL_CONVERT, 1, false},
    {"block of three transposed mat4", &three_transposed, CALL_CONVERT, 1, false},
    {"block of 576 bytes with arrays", &block_576, CALL_CONVERT, 1, false},
    {"entering vtx_write_records, 3 sources", &sprite, CALL_WRITE_RECORDS, 1, false},
    {"entering vtx_write_records, 6 sources", &stride_72, CALL_WRITE_RECORDS, 1, false},
};
/* clang-format on */

const size_t listed_job_count = VTX_COUNTOF(listed_jobs);
