#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

#define JOIN(a, b) a##b
#define VECTOR(n) JOIN(vec, n)
#define BINDING(s, b) layout(set = s, binding = (s) * 4 + b)
#if defined(GL_core_profile) && __VERSION__ >= 450 && !defined(GL_ES)
#define LIGHTS (1 << 2)
#elif 1
#error the version is not read
#endif

layout(constant_id = 1) const int BONES = 3;
const ivec2 GRID = ivec2(2, 3) * 2;
const uint STEPS[] = {1u, 2u, uint(ceil(10.0 / 4.0))};
struct Range { int first, count; };
const Range RANGE = Range(1, max(GRID.y, STEPS.length()));
const float UNNEEDED = sin(1.0);

struct Light {
    highp vec3 position;
    float radius;
    mat2x3 frame;
};

layout(row_major) uniform;
BINDING(0, 1) uniform Frame {
    mat4x3 view;
    layout(column_major) Light lights[LIGHTS];
    Light sun;
    bool flags[RANGE.count], last;
} frame;

layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar) buffer Node {
    Node next;
    VECTOR(3) point;
    u8vec3 color;
};

layout(std430, align = 8) BINDING(1, 0) readonly buffer Skin {
    float[2] weights[STEPS[2]];
    float16_t scale;
    layout(offset = 64) dvec2 origin;
    mat4 bones[BONES];
    Node nodes[];
} skins[2];

layout(push_constant) uniform Push { layout(offset = 16) uint index; };
BINDING(2, 0) uniform sampler2DArray layers[GRID.x];
layout(rgba8) BINDING(2, 1) writeonly uniform image2D target;

layout(location = 0) in VECTOR(3) position;
layout(location = GRID.x) in mat3 normal;
layout(location = 1, component = 2) in uvec2 joints;
out gl_PerVertex { vec4 gl_Position; };

void main() {
    if (frame.last) { gl_Position = vec4(skins[0].nodes[index].next.point + position, 1); }
}
