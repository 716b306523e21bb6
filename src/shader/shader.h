/* How a reader builds a vtx_shader. */
#ifndef VTX_SHADER_SHADER_H
#define VTX_SHADER_SHADER_H

#include "core/base/pool.h"
#include "vtxlayout/shader.h"

struct vtx_shader {
    vtx_pool pool; /* holds all that the shader hands out */
    vtx_list blocks;
    vtx_list entry_points;
    vtx_list new_inputs; /* of the entry point that is added next */
};

/* Checks the arguments of a vtx_shader_from_* call, and gives an empty shader. */
vtx_shader *vtx_shader_begin(const char *what, const void *source, size_t size,
                             const vtx_allocator *allocator, vtx_error *error);

/* Gives the shader if it was read. Else destroys it, and copies the reader's report to *error. */
vtx_shader *vtx_shader_finish(vtx_shader *shader, bool read, const vtx_error *report,
                              vtx_error *error);

/* The fields of one struct on their way to a layout. Its nested structs are laid out first, each
 * once, and shared by all that hold them. */
typedef struct vtx_draft {
    const char *name;
    vtx_field *fields;
    const vtx_layout **nested; /* for each field */
    size_t count;
} vtx_draft;

/* Gives room for `capacity` fields. The count starts at 0. */
bool vtx_draft_begin(vtx_draft *draft, vtx_pool *scratch, size_t capacity, vtx_error *error);

/* A layout that lives as long as the shader. */
const vtx_layout *vtx_draft_place(const vtx_draft *draft, vtx_rules rules, vtx_shader *shader,
                                  vtx_error *error);

/* Room for a name of `length` bytes, and a NUL after it. */
char *vtx_allocate_name(vtx_pool *pool, size_t length, vtx_error *error);

/* These keep the pointers that they are given, so names must be in the shader's pool. */
bool vtx_shader_add_block(vtx_shader *shader, const vtx_block *block, vtx_error *error);
bool vtx_shader_add_input(vtx_shader *shader, const vtx_input *input, vtx_error *error);
/* Its inputs are those that were added since the last one. */
bool vtx_shader_add_entry_point(vtx_shader *shader, const char *name, vtx_error *error);

/* How many locations an input takes. */
uint64_t vtx_input_locations(const vtx_input *input);

/* The "a, b, c" of a message, cut short if it grows too long. Starts zeroed. */
typedef struct vtx_name_list {
    char text[sizeof(vtx_error)];
    size_t length;
} vtx_name_list;

void vtx_name_list_add(vtx_name_list *list, const char *name);

#endif
