// The page opens on the first.

/** @type {{title: string, compare: string, source: string}[]} */
export const EXAMPLES = [
  {
    title: "A float, then a vec3 (GLSL)",
    compare: "std140,hlsl_cbuffer",
    source: `// Edit me, or paste yours.
layout(std140) uniform Params {
    float a;
    vec3 b;
};
`,
  },
  {
    title: "Against a C struct (GLSL)",
    compare: "c_struct",
    source: `// In C: struct { float zoom; float eye[3]; float tint[4]; }
layout(std140) uniform Camera {
    float zoom;
    vec3 eye;
    vec4 tint;
};
`,
  },
  {
    title: "Arrays and matrices (GLSL)",
    compare: "std430,hlsl_cbuffer",
    source: `layout(std140) uniform Blur {
    float weights[4];
    float radius;
    mat2 rotation;
    vec2 direction;
};
`,
  },
  {
    title: "Lights in a cbuffer (HLSL)",
    compare: "std140",
    source: `struct Light {
    float range;
    float3 position;
    float2 cone;
    float3 color;
};

cbuffer Scene : register(b0) {
    float4x4 viewProjection;
    float time;
    float2 jitter;
    Light lights[8];
    uint lightCount;
};
`,
  },
  {
    title: "A wasteful order (WGSL)",
    compare: "metal,hlsl_structured",
    source: `struct Particle {
    age: f32,
    position: vec3f,
    size: vec2f,
    velocity: vec3f,
    spin: vec2f,
}

@group(0) @binding(0)
var<storage> particles: array<Particle>;
`,
  },
];
