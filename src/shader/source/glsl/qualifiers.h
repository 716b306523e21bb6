/* What stands before the type in a GLSL declaration. */
#ifndef VTX_SHADER_SOURCE_GLSL_QUALIFIERS_H
#define VTX_SHADER_SOURCE_GLSL_QUALIFIERS_H

#include "shader/source/parser.h"

/* The layout qualifiers that have a value which the reader uses. */
typedef enum glsl_number {
    GLSL_SET,
    GLSL_BINDING,
    GLSL_LOCATION,
    GLSL_COMPONENT,
    GLSL_OFFSET,
    GLSL_ALIGN,
    GLSL_CONSTANT_ID,
    GLSL_LOCAL_SIZE, /* x, y and z */
    GLSL_LOCAL_SIZE_ID = GLSL_LOCAL_SIZE + 3,
    GLSL_NUMBER_COUNT = GLSL_LOCAL_SIZE_ID + 3
} glsl_number;

typedef enum glsl_packing {
    PACKING_UNSTATED,
    PACKING_OF_DRIVER, /* shared or packed */
    PACKING_STD140,
    PACKING_STD430,
    PACKING_SCALAR
} glsl_packing;

typedef struct glsl_qualifiers {
    int storage; /* a keyword's code, or 0 */
    bool is_readonly, is_writeonly;
    glsl_packing packing;
    source_order order;
    vtx_block_kind special_kind; /* push_constant and its like; else VTX_BLOCK_UNIFORM */
    uint32_t format;
    uint32_t stated; /* a bit for each of the numbers */
    uint32_t numbers[GLSL_NUMBER_COUNT];
    const source_token *unknown;   /* a layout qualifier that might change a block's layout */
    const source_problem *problem; /* of a number */
} glsl_qualifiers;

bool vtx_glsl_read_qualifiers(source_parser *parser, glsl_qualifiers *qualifiers);

/* Whether any layout(...) among the tokens has a qualifier that only Vulkan knows. */
bool vtx_glsl_has_vulkan_qualifier(const vtx_list *tokens);

static inline bool glsl_states(const glsl_qualifiers *qualifiers, uint32_t number) {
    return qualifiers->stated >> number & 1;
}

static inline uint32_t glsl_number_or(const glsl_qualifiers *qualifiers, uint32_t number,
                                      uint32_t otherwise) {
    return glsl_states(qualifiers, number) ? qualifiers->numbers[number] : otherwise;
}

#endif
