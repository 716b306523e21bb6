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
    NOTE_SPEC_ID,
    NOTE_BUILT_IN,
    NOTES_WITH_A_VALUE,
    NOTE_BLOCK = NOTES_WITH_A_VALUE,
    NOTE_BUFFER_BLOCK,
    NOTE_ROW_MAJOR,
    NOTE_NON_WRITABLE,
    NOTE_NON_READABLE
} spirv_note;

/* What the module says of an id, or of a struct's member. */
typedef struct spirv_notes {
    uint32_t name;                       /* the word where its string starts, or 0 */
    uint32_t semantic;                   /* likewise, of an input from HLSL */
    uint32_t present;                    /* a bit for each spirv_note */
    uint32_t values[NOTES_WITH_A_VALUE]; /* 0 where absent */
    const char *kept_name;
    const vtx_input *kept_semantic; /* holds only the semantic and its index */
} spirv_notes;

static inline bool spirv_has(const spirv_notes *notes, spirv_note note) {
    return notes->present >> note & 1;
}

/* Why a struct is of no use. */
typedef struct spirv_problem {
    vtx_status status;
    const char *reason; /* NULL if there is no problem */
} spirv_problem;

typedef struct spirv_struct {
    vtx_declared_struct *declared;    /* without the members that hold no data */
    struct spirv_struct *next_stride; /* a copy of `declared`, for arrays with another stride */
    spirv_problem undescribed;        /* it holds what no field can */
    spirv_problem unplaced;           /* it lacks an offset or a stride */
    uint32_t stride;                  /* the first that the module states, or 0 */
    uint32_t wgsl_align;              /* 0 if its members do not keep to WGSL's alignments */
    uint32_t shared_notes;            /* a bit for each spirv_note that all its members have */
    uint32_t heap_class;              /* its storage class as a buffer in a descriptor heap, or 0 */
    bool computed_length;             /* a length in it comes from specialization constants */
    bool is_referenced, is_in_block, is_listed;
    spirv_notes *members;
} spirv_struct;

typedef struct spirv_function {
    uint32_t local_size[3]; /* from its execution modes */
    uint32_t unread_calls;
    struct spirv_definition *next_ready;
    bool is_read;
} spirv_function;

/* A constant that is an integer, a bool, or a vector of them. */
typedef struct spirv_value {
    uint32_t width; /* in bits; 1 for a bool */
    uint32_t count;
    uint64_t components[4];
} spirv_value;

typedef struct spirv_definition {
    uint32_t id;
    spirv_instruction instruction;
    spirv_notes notes;
    vtx_users users; /* of a variable, a function, or a struct in a descriptor heap */

    /* Each is NULL unless it is such a thing. */
    const spirv_value *value;
    spirv_struct *structure;
    spirv_function *function;

    /* A variable. */
    uint32_t listed_by; /* the last entry point that listed it */
    bool is_compared;   /* it takes part in a depth comparison */
} spirv_definition;

typedef struct spirv_module {
    const vtx_shader_desc *desc;
    const unsigned char *bytes;
    uint32_t word_count, id_bound;
    uint32_t functions_at; /* where the declarations end */
    bool big_endian;
    bool transposed;     /* compiled from a language whose rows became SPIR-V's columns */
    bool pairs_samplers; /* it combines a texture with a separate sampler somewhere */
    vtx_shader *shader;
    vtx_error *error; /* never NULL */
    vtx_pool *scratch;
    spirv_definition *definitions; /* in the module's order */
    size_t definition_count;
    vtx_list index;      /* sorted by id, as the bound may be far above their number */
    vtx_list referenced; /* the ids of the structs that buffer references point to */
    vtx_users everyone;
} spirv_module;

/* module.c. A word of the module, in host order. */
uint32_t vtx_spirv_word(const spirv_module *module, uint32_t at);

/* Word `index` of an instruction, whose opcode is in word 0; 0 past its end. */
uint32_t vtx_spirv_operand(const spirv_module *module, spirv_instruction instruction,
                           uint32_t index);

static inline uint32_t spirv_word_of(const spirv_module *module, const spirv_definition *definition,
                                     uint32_t index) {
    return vtx_spirv_operand(module, definition->instruction, index);
}

spirv_instruction vtx_spirv_instruction_at(const spirv_module *module, uint32_t at);

/* Steps through the declarations, from a zeroed *instruction. False after the last. */
bool vtx_spirv_next(const spirv_module *module, spirv_instruction *instruction);

/* NULL if the id is none of those that the index holds. */
spirv_definition *vtx_spirv_find(const spirv_module *module, uint32_t id);

/* What word `index` of `user` refers to. It must be defined before `user`, which rules out cycles,
 * unless it is a pointer. Reports a failure. */
spirv_definition *vtx_spirv_follow(const spirv_module *module, const spirv_definition *user,
                                   uint32_t index);

/* Puts "owner.member: " before the message of an error just reported. Gives false. */
bool vtx_spirv_add_context(const spirv_module *module, const char *owner, const char *member);

/* notes.c. Hands the names and decorations to their targets. */
bool vtx_spirv_collect_notes(spirv_module *module);

/* The bytes of the string at word `index` of an instruction. Fails if it has no end there. */
bool vtx_spirv_measure_string(const spirv_module *module, spirv_instruction instruction,
                              uint32_t index, uint32_t *length);

/* A copy of a measured string; "" for word 0. */
char *vtx_spirv_copy_string(const spirv_module *module, uint32_t at, vtx_pool *pool);

/* The name, or "", copied once into the shader's pool. */
const char *vtx_spirv_keep_name(spirv_module *module, spirv_notes *notes);

/* The same, but a name that is too long is "", for what must not fail a shader. */
const char *vtx_spirv_name_or_none(spirv_module *module, spirv_notes *notes);

/* Where `text` first stands in the string at word `at`, in bytes; -1 if not in its first 64. */
int vtx_spirv_search_string(const spirv_module *module, uint32_t at, const char *text);

/* constants.c. Gives each constant that it can its value, and lists those that can be set. */
bool vtx_spirv_evaluate_constants(spirv_module *module);

/* operations.c. The result of an OpSpecConstantOp, whose width and count are set; false if it
 * cannot be worked out. */
bool vtx_spirv_operate(const spirv_module *module, spirv_instruction instruction,
                       spirv_value *result);

/* types.c. A type with its arrays taken off. */
typedef struct spirv_shape {
    spirv_definition *core;
    uint32_t rank;
    uint32_t array[VTX_MAX_ARRAY_RANK + 1]; /* the last may become a matrix's vectors */
    uint32_t array_stride[VTX_MAX_ARRAY_RANK + 1];
    bool computed_length; /* from specialization constants */
    bool has_unknown_length;
    const spirv_notes *wrapped; /* of the member of the innermost of Slang's wrappers, or NULL */
    enum {
        NOT_WRAPPED,
        WRAPPED_COLUMNS,
        WRAPPED_ROWS
    } matrix; /* Slang stores a matrix as a struct around an array of vectors */
} spirv_shape;

/* A NULL type is a failure that has been reported already. */
bool vtx_spirv_shape(const spirv_module *module, spirv_definition *type, spirv_shape *shape);

/* Reports an array of too many dimensions. Gives false. */
bool vtx_spirv_refuse_rank(const spirv_module *module);

/* True for the one-member structs that Slang puts around arrays and matrices. */
bool vtx_spirv_is_wrapper(const spirv_module *module, const spirv_definition *type);

/* VTX_TYPE_NONE for what is no scalar of ours. */
vtx_type vtx_spirv_scalar_type(const spirv_module *module, const spirv_definition *type);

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

static inline bool spirv_is_constant(spirv_instruction instruction) {
    return (instruction.opcode >= OP_CONSTANT_TRUE && instruction.opcode <= OP_SPEC_CONSTANT_OP) ||
           instruction.opcode == OP_CONSTANT_REPLICATE ||
           instruction.opcode == OP_SPEC_CONSTANT_REPLICATE;
}

/* False for an untyped variable that leaves its type to the instructions that use it. */
static inline bool spirv_has_type(const spirv_definition *variable) {
    return variable->instruction.opcode == OP_VARIABLE || variable->instruction.length > 4;
}

static inline bool spirv_is_array(const spirv_definition *type) {
    return type->instruction.opcode == OP_TYPE_ARRAY ||
           type->instruction.opcode == OP_TYPE_RUNTIME_ARRAY;
}

static inline uint32_t spirv_member_count(const spirv_definition *structure) {
    return structure->instruction.length - 2U;
}

/* The remaining steps, in the order in which they run. */
bool vtx_spirv_read_entry_points(spirv_module *module); /* entry_points.c */
void vtx_spirv_find_users(spirv_module *module);        /* functions.c */
bool vtx_spirv_declare_structs(spirv_module *module);   /* structs.c */
bool vtx_spirv_read_variables(spirv_module *module);    /* blocks.c */
bool vtx_spirv_list_structs(spirv_module *module);      /* structs.c; it clears their offsets */

/* resources.c. Adds a variable that is no buffer, if it is a resource. */
bool vtx_spirv_read_resource(spirv_module *module, spirv_definition *variable);

#endif
