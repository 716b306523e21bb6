/* Types and structs as the source declares them, before any packing. */
#ifndef VTX_SHADER_SOURCE_TYPES_H
#define VTX_SHADER_SOURCE_TYPES_H

#include "language/language.h"
#include "shader/source/cursor.h"

typedef enum source_order {
    ORDER_UNSTATED,
    ORDER_COLUMN_MAJOR,
    ORDER_ROW_MAJOR,
    ORDER_OF_OPTION /* of a typedef under -Zpr, which FXC makes row-major for good */
} source_order;

/* It is made of numbers, or is a struct, or is opaque, or has a problem. */
typedef struct source_type {
    vtx_type_word numbers;
    uint32_t array[VTX_MAX_ARRAY_RANK]; /* as a field's */
    uint8_t order;                      /* a source_order */
    bool has_specialized_length;        /* see VALUE_SPECIALIZED */
    struct source_struct *structure;
    const struct source_opaque *opaque;
    const source_problem *problem;
} source_type;

/* A type that takes no bytes in a buffer: a resource, or such a thing as void or a string. */
typedef struct source_opaque {
    bool is_resource;
    vtx_resource resource; /* its kind and details */
    /* Of HLSL's ConstantBuffer<T> and StructuredBuffer<T>. */
    bool has_layout;
    vtx_rules rules;
    source_type element;
} source_opaque;

typedef struct source_member {
    source_word *name;
    const source_word *semantic; /* may be NULL */
    source_type type;
    uint32_t at;
    uint32_t offset, align; /* as a field's */
    bool has_offset;
    bool ends_base; /* it is the last member of a base struct */
} source_member;

enum {
    /* GLSL's row_major is handed down to structs, and HLSL packs some structs in special ways. */
    VARIANT_PLAIN,
    VARIANT_ROW_MAJOR,
    VARIANT_CBUFFER,
    VARIANT_STRUCTURED,
    VARIANT_COUNT
};

/* A struct, or the members of a block. */
typedef struct source_struct {
    source_word *name; /* with its namespaces */
    uint32_t at;
    const source_member *members; /* those of its base first */
    uint32_t member_count;
    struct source_scope *inside; /* NULL in GLSL, and for a cbuffer */
    bool is_begun;               /* its definition, and not only its name, has been met */
    uint32_t levels;             /* of nesting, itself included; 0 until it is complete */
    const source_problem *problem;

    /* Each of these counts what is in nested structs too. */
    bool has_data, has_resources, has_matrices;
    bool has_odd_sizes; /* scalars of other than 4 bytes */
    bool has_specialized_size;
    bool has_quirks; /* the rule sets alone may not give its offsets; see packing.c */
    bool deviates;   /* packing.c has found that they do not */

    vtx_declared_struct *variants[VARIANT_COUNT];
    const source_problem *variant_problems[VARIANT_COUNT];
} source_struct;

static inline bool source_has_data(const source_type *type) {
    return type->numbers.scalar != VTX_TYPE_NONE || (type->structure && type->structure->has_data);
}

static inline bool source_is_row_major(const source_type *type, bool by_default) {
    return type->order == ORDER_UNSTATED ? by_default : type->order != ORDER_COLUMN_MAJOR;
}

static inline vtx_type_word source_numbers(vtx_type scalar, uint32_t components) {
    return (vtx_type_word){.scalar = scalar, .columns = 1, .rows = components};
}

#endif
