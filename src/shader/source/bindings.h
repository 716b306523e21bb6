/* Adds the source's blocks and resources to the shader. */
#ifndef VTX_SHADER_SOURCE_BINDINGS_H
#define VTX_SHADER_SOURCE_BINDINGS_H

#include "shader/source/parser.h"

/* A variable that is bound, with what its declaration says of it. */
typedef struct source_binding {
    source_word *name; /* NULL for a block whose members are global */
    uint32_t at;
    uint32_t set, binding, count;
    bool is_readonly, is_writeonly;
    uint32_t format;
} source_binding;

/* Fills in all of *block but its kind and driver_packing. Its layout is NULL if it has no data. */
bool vtx_binding_describe_block(source_parser *parser, const source_binding *variable,
                                source_struct *members, vtx_rules rules, vtx_block *block);

/* Adds a uniform or storage block with its resource, or any other block alone. `members` gives the
 * resource its name if the variable has none. */
bool vtx_binding_add_block(source_parser *parser, const source_binding *variable,
                           const source_struct *members, const vtx_block *block);

/* Adds the resources of a variable: itself, or those in its struct as "variable.member". */
bool vtx_binding_add_resources(source_parser *parser, const source_binding *variable,
                               const source_type *type);

/* Adds the entry point of the desc's stage, which is not 0. */
bool vtx_binding_add_stage(source_parser *parser, const uint32_t workgroup_size[3], uint32_t at);

static inline const char *source_entry_name(const source_unit *unit) {
    return unit->desc->entry_point ? unit->desc->entry_point : "main";
}

#endif
