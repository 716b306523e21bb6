/* Reads a shader's blocks, resources and vertex inputs, and checks your layouts against them.
 * emit.h turns layouts back into source text. */
#ifndef VTXLAYOUT_SHADER_H
#define VTXLAYOUT_SHADER_H

#include "emit.h"
#include "format.h"
#include "limits.h"

VTX_BEGIN_API_

/* Past one of these, or one of layout.h's, reading a shader fails with VTX_ERROR_LIMIT. */
#define VTX_MAX_SHADER_SIZE 67108864
#define VTX_MAX_ENTRY_POINTS 1024   /* of the vertex stage */
#define VTX_MAX_INPUT_LOCATIONS 128 /* a vertex input's locations are all below this */
#define VTX_MAX_INCLUDE_DEPTH 64
/* All the macros and templates of GLSL or HLSL source together may yield the first number of
 * tokens, plus the second for each byte of the source. */
#define VTX_MAX_EXPANDED_TOKENS 1048576
#define VTX_EXPANDED_TOKENS_PER_BYTE 8

/* The limit for one check of a block. Where both sides have an array, its length does not count. */
#define VTX_MAX_COMPARED_VECTORS 1048576

typedef enum vtx_stage { /* bits, with the values of VkShaderStageFlagBits */
    VTX_STAGE_VERTEX = 0x1,
    VTX_STAGE_TESSELLATION_CONTROL = 0x2,
    VTX_STAGE_TESSELLATION_EVALUATION = 0x4,
    VTX_STAGE_GEOMETRY = 0x8,
    VTX_STAGE_FRAGMENT = 0x10,
    VTX_STAGE_COMPUTE = 0x20,
    VTX_STAGE_TASK = 0x40,
    VTX_STAGE_MESH = 0x80,
    VTX_STAGE_RAYGEN = 0x100,
    VTX_STAGE_ANY_HIT = 0x200,
    VTX_STAGE_CLOSEST_HIT = 0x400,
    VTX_STAGE_MISS = 0x800,
    VTX_STAGE_INTERSECTION = 0x1000,
    VTX_STAGE_CALLABLE = 0x2000,
    VTX_STAGE_FORCE_32_BITS = 0x7fffffff
} vtx_stage;

#define VTX_ALL_STAGES 0x3fffU

/* "vertex", "tessellation_control" and so on; "unknown" for anything but one of the bits. */
const char *vtx_stage_name(vtx_stage stage);

/* The declarations of a shader. Every layout, array and name that it gives you belongs to it, and
 * lives until vtx_shader_destroy. */
typedef struct vtx_shader vtx_shader;

/* Reads a SPIR-V module of version 1.0 to 1.6, in either byte order; size is in bytes. Its layouts
 * have VTX_RULES_EXPLICIT. If names were stripped, members are called _m0, _m1 and so on, and all
 * else "". Specialization constants have their default values. A buffer reference is a VTX_U64.
 *
 * Matrices in the blocks of HLSL and Slang are as the source declares them, not transposed as
 * SPIR-V has them: a column_major float3x4 is a column-major VTX_MAT4X3F. (HLSL that glslang has
 * stripped cannot be told from GLSL, and stays transposed.)
 *
 * Fails with PARSE for a malformed module, and with UNSUPPORTED if all of its blocks would be
 * omitted (see vtx_omitted_block). It does not validate the module. */
vtx_shader *vtx_shader_from_spirv(const void *code, size_t size, const vtx_allocator *allocator,
                                  vtx_error *error);

/* Reads `size` bytes of WGSL in UTF-8, which need no terminating NUL. Uniform blocks have
 * VTX_RULES_WGSL_UNIFORM, unless they need or require uniform_buffer_standard_layout; all others
 * have VTX_RULES_WGSL_STORAGE, or VTX_RULES_STD430 if they hold wgpu's 64-bit types. A variable
 * whose type is not a struct gives a layout with one member; both have the variable's name.
 *
 * Fails with PARSE for malformed declarations, and for an unknown attribute on what a block or a
 * vertex input needs. Fails with UNSUPPORTED for a block that WGSL does not allow, or whose size
 * cannot be evaluated. The message starts with "line:column: ". It does not validate. */
vtx_shader *vtx_shader_from_wgsl(const char *text, size_t size, const vtx_allocator *allocator,
                                 vtx_error *error);

typedef struct vtx_define {
    /* A macro; or a specialization constant or WGSL override, by name or by its id in decimal. */
    const char *name;
    const char *value; /* NULL: "1". A constant takes a number, "true" or "false". */
} vtx_define;

typedef struct vtx_include {
    const char *name; /* used in messages, for #pragma once, and as `from` for its own includes */
    const char *text;
    size_t size;
} vtx_include;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that people write them */
typedef struct vtx_shader_desc {
    vtx_language language; /* SPIRV, WGSL, GLSL or HLSL; required */
    const void *code;
    size_t size;
    const char *name; /* of the file; may be NULL. Messages about text start "name:line:column: " */
    /* A define that the shader does not use has no effect, so all stages can get the same list. If
     * two set the same constant or id, the later wins. */
    const vtx_define *defines;
    size_t define_count;
    /* Called for an #include of `path` in the file called `from`, since the library opens no file.
     * Fill *found, or return false if there is no such file. The name and the text must last until
     * vtx_shader_create returns. Without a callback, an #include is VTX_ERROR_NOT_FOUND. */
    bool (*include)(void *user, const char *path, const char *from, vtx_include *found);
    void *user;
    /* GLSL and HLSL source only. */
    vtx_stage stage;         /* 0: none, as for a shared header; no inputs are read then */
    const char *entry_point; /* NULL: "main", the only one that GLSL has */
    bool row_major;          /* the compiler's -Zpr */
    bool native_16_bit;      /* DXC's -enable-16bit-types */
} vtx_shader_desc;

/* Reads a shader in any of the four languages, and so links every reader into the program. A define
 * whose value does not suit its constant's type is VTX_ERROR_ARGUMENT.
 *
 * GLSL and HLSL are preprocessed, their function bodies are skipped, and HLSL is packed as Direct3D
 * packs it. The call fails with PARSE or UNSUPPORTED if it cannot work out a block, a binding or a
 * vertex input, or if FXC and DXC would pack a block differently. A missing include, or a missing
 * entry point that you named, is NOT_FOUND. An empty text with a stage is PARSE. */
vtx_shader *vtx_shader_create(const vtx_shader_desc *desc, const vtx_allocator *allocator,
                              vtx_error *error);

void vtx_shader_destroy(vtx_shader *shader); /* takes NULL */

/* Where something is declared. SPIR-V does not say. */
typedef struct vtx_origin {
    const char *file; /* vtx_shader_desc's name, or an include's; NULL if it has none */
    uint32_t line;    /* from 1; 0 if unknown */
    uint32_t column;  /* likewise */
} vtx_origin;

/* Where a member is declared. `member` must point into the `members` of one of this shader's
 * layouts, which may be a nested one. For any other pointer the result is all zero. */
vtx_origin vtx_shader_member_origin(const vtx_shader *shader, const vtx_member *member);

/* The binding of a resource that has none in GLSL or HLSL source, or is in a descriptor heap. */
#define VTX_NO_BINDING UINT32_MAX

typedef enum vtx_block_kind {
    VTX_BLOCK_UNIFORM,
    VTX_BLOCK_STORAGE,
    /* These three have no set and no binding. */
    VTX_BLOCK_PUSH_CONSTANT,
    VTX_BLOCK_SHADER_RECORD, /* of a ray tracing shader */
    VTX_BLOCK_REFERENCE,     /* what a buffer reference points to; it has no variable */
    VTX_BLOCK_KIND_FORCE_32_BITS = 0x7fffffff
} vtx_block_kind;

typedef struct vtx_block {
    const char *name; /* of the variable, or "" if it has none; layout->name is the type's */
    vtx_block_kind kind;
    uint32_t set, binding;    /* WGSL's group is the set */
    const vtx_layout *layout; /* works with every call that takes a layout; never destroy it */
    uint32_t count;           /* of descriptors: 1, an array's length, or VTX_RUNTIME_SIZED */
    /* The bytes to allocate and bind, enough on every API: at least the layout's stride and
     * min_binding_size, rounded up to 16 for a uniform and to 4 for any other. For the range of
     * push constants, which may be shorter, see vtx_pipeline_push_ranges. */
    uint32_t size;
    /* WebGPU's minBindingSize: the size of the variable's type, with one element in a runtime-sized
     * array. It is 12 for WGSL's `var<uniform> v: vec3f`. */
    uint32_t min_binding_size;
    uint32_t stages;       /* as a resource's */
    uint64_t entry_points; /* likewise */
    vtx_origin origin;
    /* True if GLSL source gives the block no packing, or `shared` or `packed`. The layout then has
     * Vulkan's default, but an OpenGL driver may choose any offsets. */
    bool driver_packing;
} vtx_block;

/* The blocks, used or not, in the order of their declarations; references come last.
 * A NULL shader has none. */
const vtx_block *vtx_shader_blocks(const vtx_shader *shader, size_t *count);

/* A valid block that no layout can describe, such as one with five array dimensions. It is left out
 * of vtx_shader_blocks, and asking for it by name is VTX_ERROR_UNSUPPORTED. Reading the shader
 * fails if all of its blocks, or more than VTX_MAX_OMITTED_BLOCKS, would be omitted. */
#define VTX_MAX_OMITTED_BLOCKS 16
typedef struct vtx_omitted_block {
    vtx_block block; /* without a layout or sizes */
    const char *type_name;
    const char *reason;
} vtx_omitted_block;

const vtx_omitted_block *vtx_shader_omitted_blocks(const vtx_shader *shader, size_t *count);

/* True if `name` is the name of the block's variable, the name of its type, or its place. DXC's
 * "type." prefixes may be left out. The place is "SET.BINDING", such as "0.2"; for a block without
 * those it is "push_constant", "shader_record" or "reference". */
bool vtx_block_is_called(const vtx_block *block, const char *name);

/* Finds a block by variable name, then by type name, then by place (see vtx_block_is_called), and
 * gives its layout. If no block matches, it looks for a struct of that name inside a block. A
 * NOT_FOUND message lists the blocks. A name that matches different layouts is ARGUMENT. */
const vtx_layout *vtx_shader_layout(const vtx_shader *shader, const char *name, vtx_error *error);

/* True when `ours` holds numbers of the same types in the same bytes as the layout that
 * vtx_shader_layout finds for `name`. Unlike vtx_layout_match, it ignores how the numbers are
 * grouped: a struct that only wraps members does not count, and a matrix equals an array or a
 * struct of its columns. A push-constant block may leave out members of ours, since a stage
 * declares only those that it reads.
 *
 * Otherwise it fails with MISMATCH and the path of our member. If the block follows another rule
 * set than ours, the message names it. */
bool vtx_shader_check_block(const vtx_shader *shader, const char *name, const vtx_layout *ours,
                            vtx_error *error);

/* One side of vtx_check_blocks. */
typedef struct vtx_compared_block {
    const vtx_block *block;
    const char *title;        /* what the message calls this side, such as its file's name */
    const vtx_member *member; /* output: the member that differs; NULL if this side lacks it */
} vtx_compared_block;

/* The same check between the blocks of two shaders. Two push-constant blocks need only agree on the
 * members and array elements that both declare. */
bool vtx_check_blocks(vtx_compared_block *first, vtx_compared_block *second, vtx_error *error);

/* Finds any struct that the shader declares, in a block or not. Pass it to vtx_layout_create with
 * the rules of your choice. It lives as long as the shader. A struct from SPIR-V comes without its
 * offsets. If no layout can hold one of its members, such as a texture, the call fails and says
 * why. */
const vtx_struct_desc *vtx_shader_struct(const vtx_shader *shader, const char *name,
                                         vtx_error *error);

/* All that vtx_shader_struct can give, in the order of their declarations. */
const vtx_struct_desc *const *vtx_shader_structs(const vtx_shader *shader, size_t *count);

/* A struct that vtx_shader_struct refuses. No block needs it, so the shader was still read. */
typedef struct vtx_omitted_struct {
    const char *name;
    vtx_status status;
    vtx_origin origin;  /* of the fault */
    const char *reason; /* without the place */
} vtx_omitted_struct;

const vtx_omitted_struct *vtx_shader_omitted_structs(const vtx_shader *shader, size_t *count);

typedef enum vtx_resource_kind {
    VTX_RESOURCE_UNKNOWN, /* the reader did not understand it; the shader still loads */
    VTX_RESOURCE_UNIFORM_BUFFER,
    VTX_RESOURCE_STORAGE_BUFFER,
    VTX_RESOURCE_TEXTURE,
    VTX_RESOURCE_STORAGE_TEXTURE,
    VTX_RESOURCE_SAMPLER,
    VTX_RESOURCE_COMBINED_SAMPLER,
    VTX_RESOURCE_TEXEL_BUFFER,
    VTX_RESOURCE_STORAGE_TEXEL_BUFFER,
    VTX_RESOURCE_INPUT_ATTACHMENT,
    VTX_RESOURCE_ACCELERATION_STRUCTURE,
    VTX_RESOURCE_EXTERNAL_TEXTURE,
    VTX_RESOURCE_KIND_FORCE_32_BITS = 0x7fffffff
} vtx_resource_kind;

/* "uniform_buffer", "combined_sampler" and so on; "unknown" for any other value. */
const char *vtx_resource_kind_name(vtx_resource_kind kind);

typedef enum vtx_dimension {
    VTX_DIMENSION_NONE, /* for anything but a texture, and for a texel buffer */
    VTX_DIMENSION_1D,
    VTX_DIMENSION_2D,
    VTX_DIMENSION_3D,
    VTX_DIMENSION_CUBE,
    VTX_DIMENSION_FORCE_32_BITS = 0x7fffffff
} vtx_dimension;

/* Everything that has a binding. HLSL's b0, t0 and s0 all have binding 0; the space is the set. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that people read them */
typedef struct vtx_resource {
    const char *name; /* of the variable; of a block that has none, its type's */
    vtx_resource_kind kind;
    uint32_t set, binding, count; /* as a block's */
    const vtx_block *block;       /* NULL unless it is a buffer with a layout */
    bool readable, writable;      /* as declared */
    uint32_t stages;              /* vtx_stage bits of every entry point that may use it */
    uint64_t entry_points;        /* bit i % 64 is set if entry i of vtx_shader_stages may use it */
    vtx_origin origin;

    /* Of a texture or a sampler. */
    vtx_dimension dimension;
    bool arrayed, multisampled;
    bool depth;           /* a depth texture, or a sampler that compares */
    bool sampled;         /* a texture that may be read through a sampler, and not only loaded */
    vtx_type sample_type; /* the scalar that the shader gets, such as VTX_F32 */
    vtx_format format;    /* of a storage texture or texel buffer; NONE if the shader names none */
} vtx_resource;

/* The resources, used or not, in the order of their declarations. */
const vtx_resource *vtx_shader_resources(const vtx_shader *shader, size_t *count);

typedef struct vtx_stage_info {
    const char *name; /* of the entry point */
    vtx_stage stage;
    uint32_t workgroup_size[3]; /* 0 where the stage has none, or it cannot be worked out */
} vtx_stage_info;

/* The entry points of every stage, in the order of their declarations. */
const vtx_stage_info *vtx_shader_stages(const vtx_shader *shader, size_t *count);

#define VTX_NO_CONSTANT_ID UINT32_MAX /* of a WGSL override without @id */

/* A specialization constant, or a WGSL override. */
typedef struct vtx_constant {
    const char *name; /* "" if stripped */
    uint32_t id;
    vtx_type type;         /* a scalar; VTX_TYPE_NONE if it cannot be worked out */
    bool has_default;      /* false too where the default cannot be worked out */
    double default_value;  /* as the shader declares it, whatever the defines say; true is 1 */
    uint64_t default_bits; /* the same in the type's own bits, which is exact for 64-bit integers */
} vtx_constant;

const vtx_constant *vtx_shader_constants(const vtx_shader *shader, size_t *count);

/* The location of an input that has none in GLSL source, so that OpenGL's linker chooses one. */
#define VTX_NO_LOCATION UINT32_MAX

typedef struct vtx_input { /* a vertex input that is not built in */
    const char *name;      /* "" if stripped */
    vtx_type type;         /* as the shader sees it: a scalar, a vector or a matrix */
    uint32_t location;     /* the first; each further column and element takes the next free one */
    uint32_t length;       /* of an array, its dimensions multiplied; else 0 */
    uint32_t component;    /* GLSL's layout(component), by which inputs can share a location */
    /* HLSL's TEXCOORD1 is "TEXCOORD" and 1; each further column and element takes the next index.
     * "" in other languages, and where the SPIR-V does not say. */
    const char *semantic;
    uint32_t semantic_index;
} vtx_input;

typedef struct vtx_entry_point {
    const char *name;
    const vtx_input *inputs; /* by location; a struct's members each stand alone */
    size_t input_count;
} vtx_entry_point;

/* The entry points of the vertex stage, in the order of their declarations. A NULL shader has
 * none. */
const vtx_entry_point *vtx_shader_vertex_entry_points(const vtx_shader *shader, size_t *count);

/* Checks attributes against a vertex entry point, which may be NULL if there is only one. A failure
 * is MISMATCH, and names the input.
 * - Each location that the shader reads needs exactly one attribute of the same class: float,
 *   signed or unsigned. Normalized and packed types are float. If one side is 64-bit, both must be.
 * - Component counts may differ, as the GPU fills in or drops components. But a 64-bit input needs
 *   all of its components, and an octahedral attribute needs a vec2 input.
 * - Attributes that the shader does not read are fine.
 * - Names may differ, but an input may not have the name of an attribute at another location. Case,
 *   and prefixes such as in, in_, a_ and input., are ignored.
 * - An input with VTX_NO_LOCATION is paired with the attribute of its name, as by
 *   glBindAttribLocation. */
bool vtx_shader_check_inputs(const vtx_shader *shader, const char *entry_point,
                             const vtx_attribute *attributes, size_t count, vtx_error *error);

/* An element of a Direct3D input layout. It feeds the shader's input that has the same semantic. */
typedef struct vtx_input_element {
    const char *semantic; /* without its index, in any case */
    uint32_t semantic_index;
    vtx_type type; /* of the attribute; VTX_TYPE_NONE leaves its class unchecked */
} vtx_input_element;

/* The check for Direct3D, which pairs by semantic and not by location. Each semantic that the entry
 * point reads needs exactly one element, of the input's class. A shader whose inputs have no
 * semantics is UNSUPPORTED. The Direct3D adapters wrap this call for their APIs' own structs. */
bool vtx_shader_check_semantics(const vtx_shader *shader, const char *entry_point,
                                const vtx_input_element *elements, size_t count, vtx_error *error);

/* vtx_shader_check_inputs for one vertex buffer, whose attributes start at location 0. */
bool vtx_shader_check_vertex_layout(const vtx_shader *shader, const char *entry_point,
                                    const vtx_layout *layout, vtx_error *error);

/* The same for the vtx_pipeline_attributes of all the vertex buffers of a pipeline. */
bool vtx_shader_check_vertex_buffers(const vtx_shader *shader, const char *entry_point,
                                     const vtx_vertex_buffer *buffers, size_t buffer_count,
                                     vtx_error *error);

VTX_END_API_

#endif
