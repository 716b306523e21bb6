/* How a reader builds a vtx_shader. Every pointer that it hands over, such as a name or an origin's
 * file, is kept as it is, and so must be static or in the shader's pool. */
#ifndef VTX_SHADER_SHADER_H
#define VTX_SHADER_SHADER_H

#include "core/base/pool.h"
#include "core/base/text.h"
#include "core/layout/rules.h"
#include "vtxlayout/shader.h"

/* A struct as the shader declares it. */
typedef struct vtx_declared_struct {
    vtx_struct_desc desc; /* first, so that a field's `nested` is the address of one of these */
    vtx_field *fields;    /* the desc's, to fill in */
    /* The stride that SPIR-V gives arrays of it, or 0. Unlike the desc's, one that is too small is
     * ignored: it fails only the arrays. */
    uint32_t stated_stride;
    vtx_origin origin;
    vtx_origin *field_origins;                  /* NULL if the origin has no line */
    const vtx_layout *layouts[VTX_RULES_COUNT]; /* those made so far */
    uint32_t listed[2]; /* by is_element, a bit for each of those that is among the inner layouts */
} vtx_declared_struct;

/* A layout of the shader's, and what it was made from. */
typedef struct vtx_placed_struct {
    const vtx_layout *layout;
    const vtx_declared_struct *declared;
} vtx_placed_struct;

/* A layout that another one holds. It is listed twice if it is held both ways. */
typedef struct vtx_inner_layout {
    const vtx_layout *layout;
    bool is_element; /* of an array, so that its stride matters */
} vtx_inner_layout;

struct vtx_shader {
    vtx_pool pool;    /* holds all that the shader hands out */
    const char *file; /* a copy of the desc's name, or NULL */
    vtx_list files;   /* each copy of a file's name, with the caller's pointer */
    vtx_list blocks, omitted_blocks;
    vtx_list structs, omitted_structs;
    vtx_list placed; /* sorted by address once the shader is read */
    vtx_list inner_layouts;
    vtx_list resources;
    vtx_list resource_blocks; /* for each resource, the index of its block or SIZE_MAX */
    vtx_list bindings;        /* pointers to the resources, sorted by set and binding */
    vtx_list stages, constants;
    vtx_list entry_points; /* of the vertex stage */
    vtx_list new_inputs;   /* of the entry point that is added next */

    /* For advice in messages. */
    bool is_source;          /* GLSL or HLSL */
    bool has_loose_uniforms; /* GLSL's, outside any block */
};

/* Fills the shader from the desc, whose pointers have been checked. `scratch` is released
 * afterwards, and `error` is never NULL. */
typedef bool vtx_reader(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                        vtx_error *error);

vtx_reader vtx_read_spirv, vtx_read_wgsl;

/* All of vtx_shader_create but the choice of the reader. `what` names the code in messages. */
vtx_shader *vtx_shader_read(vtx_reader *read, const char *what, const vtx_shader_desc *desc,
                            const vtx_allocator *allocator, vtx_error *error);

/* Room for a name of `length` bytes, and a NUL after it. */
char *vtx_allocate_name(vtx_pool *pool, size_t length, vtx_error *error);

/* A copy of `length` bytes in the shader's pool, with a NUL after it. */
const char *vtx_shader_keep_name(vtx_shader *shader, const char *name, size_t length,
                                 vtx_error *error);

/* A copy of a file's name, for origins. An error that leaves the reader with the copy as its file
 * gets the caller's pointer back. Each call makes a new copy. */
const char *vtx_shader_keep_file(vtx_shader *shader, const char *name, vtx_error *error);

/* Puts "file:line:column: " before the message of an error just reported, unless it is about
 * memory. Gives false. */
bool vtx_blame_origin(vtx_origin origin, vtx_error *error);

/* ---- Structs (structs.c) ---- */

/* An empty struct with room for `capacity` fields. */
vtx_declared_struct *vtx_shader_begin_struct(vtx_shader *shader, const char *name,
                                             vtx_origin origin, size_t capacity, vtx_error *error);

/* Appends a field, for which there must be room. Its `nested` is NULL or &other->desc. */
void vtx_struct_add_field(vtx_declared_struct *declared, const vtx_field *field, vtx_origin origin);

/* Lays out a finished struct and those within it, each once for each rule set. A failure's message
 * is vtx_layout_create's, after the origin of the field at fault where that is known. */
const vtx_layout *vtx_shader_place(vtx_shader *shader, vtx_declared_struct *declared,
                                   vtx_rules rules, vtx_error *error);

/* Offers a finished struct to vtx_shader_struct. */
bool vtx_shader_add_struct(vtx_shader *shader, const vtx_declared_struct *declared,
                           vtx_error *error);

/* Keeps the failure in *error for a caller who asks for this struct. False if that failure, or a
 * new one, is about memory. */
bool vtx_shader_omit_struct(vtx_shader *shader, const char *name, vtx_error *error);

/* ---- Blocks and resources ----
 * Where `stages` is set and `entry_points` is 0, every entry point counts as a user. */

/* For a block that is no resource. It works out `size`, and `min_binding_size` if that is 0. */
bool vtx_shader_add_block(vtx_shader *shader, const vtx_block *block, vtx_error *error);

/* Keeps the failure in *error for a caller who asks for this block. False as for a struct, and
 * past VTX_MAX_OMITTED_BLOCKS. */
bool vtx_shader_omit_block(vtx_shader *shader, const vtx_block *block, const char *type_name,
                           vtx_error *error);

/* The resource of a uniform or storage block: readable, and writable if it is storage. It points to
 * the block if that has a layout. */
vtx_resource vtx_resource_of_block(const vtx_block *block);

/* Adds resource->block too, if there is one, as vtx_shader_add_block does. */
bool vtx_shader_add_resource(vtx_shader *shader, const vtx_resource *resource, vtx_error *error);

/* ---- Entry points and constants ---- */

/* The entry points that may use something, as a resource's two members of these names. */
typedef struct vtx_users {
    uint32_t stages;
    uint64_t entry_points;
} vtx_users;

/* The entry point with this index among the shader's stages. */
static inline vtx_users vtx_user_at(size_t index, vtx_stage stage) {
    return (vtx_users){(uint32_t)stage, (uint64_t)1 << index % 64};
}

static inline void vtx_add_users(vtx_users *users, vtx_users more) {
    users->stages |= more.stages;
    users->entry_points |= more.entry_points;
}

static inline bool vtx_has_workgroups(vtx_stage stage) {
    return stage == VTX_STAGE_COMPUTE || stage == VTX_STAGE_TASK || stage == VTX_STAGE_MESH;
}

/* Splits "TexCoord1", in place, into the input's semantic "TEXCOORD" and its index. */
void vtx_set_semantic(vtx_input *input, char *text);

/* A NULL semantic is "". */
bool vtx_shader_add_input(vtx_shader *shader, const vtx_input *input, vtx_error *error);

/* A vertex stage gets the inputs that were added since the last one. */
bool vtx_shader_add_stage(vtx_shader *shader, const vtx_stage_info *stage, vtx_error *error);

bool vtx_shader_add_constant(vtx_shader *shader, const vtx_constant *constant, vtx_error *error);

/* How many locations an input takes. */
uint64_t vtx_input_locations(const vtx_input *input);

/* ---- For the calls that look things up ---- */

/* The items of one of a shader's lists, as the public calls give them. */
#define VTX_SHADER_LIST(shader, list, count)                                                       \
    vtx_list_items((shader) ? &(shader)->list : NULL, count)
const void *vtx_list_items(const vtx_list *list, size_t *count);

/* Checks the arguments of a look-up by name. */
bool vtx_check_lookup(const vtx_shader *shader, const char *name, vtx_error *error);

/* Adds to the "a, b, c" of a message, unless the name is empty. */
void vtx_list_name(vtx_text *names, const char *name);

/* What the paths in a message about the block start with; may be "". */
const char *vtx_block_title(const vtx_block *block);

#endif
