/* The types, constants and variables of a SPIR-V module, with their names and decorations. */
#ifndef VTX_SHADER_SPIRV_MODULE_H
#define VTX_SHADER_SPIRV_MODULE_H

#include "core/base/fail.h"
#include "shader/shader.h"
#include "shader/spirv/codes.h"

#include <inttypes.h>

typedef struct spirv_instruction {
    uint32_t at; /* in words from the module's start */
    uint16_t opcode, length;
} spirv_instruction;

/* The decorations that matter. Those with a value come first. */
typedef enum spirv_note {
    NOTE_OFFSET,
    NOTE_ARRAY_STRIDE,
    NOTE_MATRIX_STRIDE,
    NOTE_SET,
    NOTE_BINDING,
    NOTE_LOCATION,
    NOTE_COMPONENT,
    NOTES_WITH_A_VALUE,
    NOTE_BLOCK = NOTES_WITH_A_VALUE,
    NOTE_BUFFER_BLOCK,
    NOTE_ROW_MAJOR,
    NOTE_BUILT_IN
} spirv_note;

/* What the module says of an id, or of a struct's member. */
typedef struct spirv_notes {
    uint32_t name;                       /* the word where its string starts, or 0 */
    uint32_t present;                    /* a bit for each spirv_note */
    uint32_t values[NOTES_WITH_A_VALUE]; /* 0 where absent */
    const char *kept_name;
} spirv_notes;

static inline bool spirv_has(const spirv_notes *notes, spirv_note note) {
    return notes->present >> note & 1;
}

typedef struct spirv_definition {
    uint32_t id;
    spirv_instruction instruction;
    spirv_notes notes;

    /* A constant that is an integer or a bool. */
    uint32_t width; /* in bits; 0 if the value is not known */
    uint64_t value;

    /* A struct. */
    spirv_notes *members;
    vtx_declared_struct *declared;
    const vtx_layout *layout; /* stays NULL if it holds no data */
    bool laid_out, referenced;

    uint32_t listed_by; /* the last entry point that listed this variable */
} spirv_definition;

typedef struct spirv_module {
    const unsigned char *bytes;
    uint32_t word_count, id_bound;
    uint32_t functions_at; /* where the declarations end */
    bool big_endian;
    bool transposed; /* compiled from a language whose rows became SPIR-V's columns */
    vtx_shader *shader;
    vtx_error *error; /* never NULL */
    vtx_pool *scratch;
    vtx_list definitions; /* sorted by id, as the bound may be far above their number */
    vtx_list referenced;  /* the ids of the structs that buffer references point to */
    uint32_t depth;
} spirv_module;

/* module.c. A word of the module, in host order. */
uint32_t vtx_spirv_word(const spirv_module *module, uint32_t at);

/* Word `index` of an instruction, whose opcode is in word 0; 0 past its end. */
uint32_t vtx_spirv_operand(const spirv_module *module, spirv_instruction instruction,
                           uint32_t index);

/* Steps through the declarations, from a zeroed *instruction. False after the last. */
bool vtx_spirv_next(const spirv_module *module, spirv_instruction *instruction);

/* NULL if the id is none of those that the index holds. */
spirv_definition *vtx_spirv_find(const spirv_module *module, uint32_t id);

/* What word `index` of `user` refers to. It must be defined before `user`, which rules out cycles,
 * unless it is a pointer. Reports a failure. */
spirv_definition *vtx_spirv_follow(const spirv_module *module, const spirv_definition *user,
                                   uint32_t index);

/* notes.c. Hands the names and decorations to their targets. */
bool vtx_spirv_collect_notes(spirv_module *module);

/* The bytes of the string at word `index` of an instruction. Fails if it has no end there. */
bool vtx_spirv_measure_string(const spirv_module *module, spirv_instruction instruction,
                              uint32_t index, uint32_t *length);

/* A copy of a measured string; "" for word 0. */
char *vtx_spirv_copy_string(const spirv_module *module, uint32_t at, vtx_pool *pool);

/* The name, or "", copied once into the shader's pool. */
const char *vtx_spirv_keep_name(spirv_module *module, spirv_notes *notes);

/* Where `text` first stands in the name, as an offset in bytes; -1 if not in its first 64. */
int vtx_spirv_search_name(const spirv_module *module, const spirv_notes *notes, const char *text);

/* constants.c. Gives each constant that it can its value, with specialization at the defaults. */
void vtx_spirv_evaluate_constants(spirv_module *module);

/* types.c. A type with its arrays taken off. */
typedef struct spirv_shape {
    spirv_definition *core;
    uint32_t rank;
    uint32_t array[VTX_MAX_ARRAY_RANK + 1]; /* the last may become a matrix's vectors */
    uint32_t array_stride[VTX_MAX_ARRAY_RANK + 1];
    bool computed_length; /* by an expression of specialization constants */
    enum {
        NOT_WRAPPED,
        WRAPPED_COLUMNS,
        WRAPPED_ROWS
    } matrix; /* Slang stores a matrix as a struct around an array of vectors */
} spirv_shape;

/* A NULL type is a failure that has been reported already. */
bool vtx_spirv_shape(const spirv_module *module, spirv_definition *type, spirv_shape *shape);

/* Of a scalar, a vector, a matrix or a buffer reference. */
bool vtx_spirv_plain_type(const spirv_module *module, const spirv_definition *type,
                          vtx_type *plain);

/* The product of a shape's lengths: 1 for no array, VTX_RUNTIME_SIZED if one of them is that. */
bool vtx_spirv_element_count(const spirv_module *module, const spirv_shape *shape, uint32_t *count);

/* The type of what a variable holds. Reports a failure. */
spirv_definition *vtx_spirv_variable_type(const spirv_module *module,
                                          const spirv_definition *variable);

static inline bool spirv_is_variable(spirv_instruction instruction) {
    return instruction.opcode == OP_VARIABLE || instruction.opcode == OP_UNTYPED_VARIABLE;
}

static inline uint32_t spirv_member_count(const spirv_definition *structure) {
    return structure->instruction.length - 2U;
}

/* blocks.c and entry_points.c add to the shader. */
bool vtx_spirv_read_blocks(spirv_module *module);
bool vtx_spirv_read_entry_points(spirv_module *module);

#endif
