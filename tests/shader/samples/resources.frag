#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_ray_query : require
// Every kind of resource, and constants of several types.
layout(constant_id = 3) const int MAPS = 2;
layout(constant_id = 4) const float GAIN = 0.5;
layout(constant_id = 5) const bool FOG = true;
layout(constant_id = 6) const double FAR = -1e100lf;

struct Light { vec3 position; float range; vec3 color; uint flags; mat4 shadow; vec2 cone; };
struct Hit { bool found; mat2x3 frame; };

layout(binding = 0) uniform Scene { vec4 tint; vec3 eye; };
layout(binding = 1) uniform Jitter { vec2 jitter; } unused;
layout(binding = 2) readonly buffer Lights { Light lights[]; };
layout(binding = 3) writeonly buffer Marks { vec4 mark; float weights[MAPS]; } marks;
layout(set = 1, binding = 0) uniform sampler2DArray maps[MAPS + 1];
layout(set = 1, binding = 1) uniform textureCube skies[];
layout(set = 1, binding = 2) uniform sampler linear;
layout(set = 1, binding = 3) uniform texture2D shadows;
layout(set = 1, binding = 4) uniform samplerShadow nearer;
layout(set = 1, binding = 5) uniform usampler2DMS ids;
layout(set = 2, binding = 0, rg16i) writeonly uniform iimage3D volume;
layout(set = 2, binding = 1) uniform samplerBuffer table;
layout(set = 2, binding = 2, r32ui) uniform uimageBuffer counts;
layout(set = 2, binding = 3, input_attachment_index = 0) uniform subpassInput before;
layout(set = 2, binding = 4) uniform accelerationStructureEXT world;

layout(location = 0) out vec4 color;

float shade(int i) { return texture(sampler2DShadow(shadows, nearer), lights[i].position); }

void main() {
    Hit hit = Hit(FOG, mat2x3(GAIN));
    color = tint * shade(0) * texture(samplerCube(skies[nonuniformEXT(int(eye.x))], linear), hit.frame[0]);
    marks.mark = subpassLoad(before) + float(FAR);
}
