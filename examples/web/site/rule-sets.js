// What the page calls each of the library's rule sets, and a few words about it for people.
// Nothing is computed from these. docs/layout-rules.md has the rules in full.

/** @type {Record<string, {title: string, use: string, gist: string}>} */
export const RULE_SETS = {
  c_struct: {
    title: "C struct",
    use: "your own, in C or C++",
    gist: "A vector or a matrix is a plain array, such as float[3], aligned only like its components, and a bool is a uint32_t. Types with an alignas of their own, or packing pragmas, give other offsets.",
  },
  std140: {
    title: "std140",
    use: "GLSL uniform blocks",
    gist: "A vec3 is aligned like a vec4, to 16 bytes, so it always starts a row. Array elements, matrix columns and structs are padded to whole rows.",
  },
  std430: {
    title: "std430",
    use: "GLSL storage blocks, push constants",
    gist: "A vec3 is aligned like a vec4, as in std140, but array elements, matrix columns and structs are padded only to their own alignment.",
  },
  scalar: {
    title: "scalar",
    use: "Vulkan's layout(scalar)",
    gist: "Everything is aligned only to the size of its components.",
  },
  hlsl_cbuffer: {
    title: "HLSL cbuffer",
    use: "Direct3D constant buffers",
    gist: "A vector is aligned only like its components, so it goes right after the member before, unless it would then cross into the next row. Array elements, matrix columns and structs each start a row, and the next member may use what is left of the last.",
  },
  hlsl_structured: {
    title: "HLSL structured",
    use: "Direct3D's StructuredBuffer",
    gist: "Everything is aligned only to the size of its components, as in a C struct of floats.",
  },
  wgsl_uniform: {
    title: "WGSL uniform",
    use: "var<uniform>",
    gist: "Members lie where they do in WGSL storage. Arrays and structs that are not on 16-byte rows are refused, not padded.",
  },
  wgsl_storage: {
    title: "WGSL storage",
    use: "var<storage>",
    gist: "A vec3f is aligned like a vec4f, to 16 bytes, and a scalar may follow it in the same row. Array elements are padded only to their own alignment.",
  },
  metal: {
    title: "Metal",
    use: "MSL buffers",
    gist: "A float3 is aligned to 16 bytes and also takes all 16, so nothing shares its row.",
  },
  tight: {
    title: "Vertex packing",
    use: "vertex buffers",
    gist: "Every member, column and element starts on a 4-byte boundary.",
  },
  explicit: {
    title: "Explicit offsets",
    use: "from the SPIR-V",
    gist: "No rule set gives the offsets that this module has.",
  },
};
