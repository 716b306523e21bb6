/* From the source's structs to the shader's structs and layouts. */
#ifndef VTX_SHADER_SOURCE_PACKING_H
#define VTX_SHADER_SOURCE_PACKING_H

#include "shader/source/parser.h"

/* The layout of a struct that has data, or of the members of a block. */
const vtx_layout *vtx_packing_place(source_parser *parser, source_struct *structure,
                                    vtx_rules rules);

/* Offers a struct to vtx_shader_struct, or keeps the reason why it cannot be. */
bool vtx_packing_list_struct(source_parser *parser, source_struct *structure);

#endif
