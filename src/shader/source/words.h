/* Tokens, and the words that they spell. Each spelling is stored once, so two tokens are the same
 * word if their pointers are equal, and a name leads straight to its macro or its declaration. */
#ifndef VTX_SHADER_SOURCE_WORDS_H
#define VTX_SHADER_SOURCE_WORDS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum source_word_kind {
    WORD_END, /* of the text, or of a directive's line */
    WORD_NAME,
    WORD_NUMBER,
    WORD_STRING,
    WORD_PUNCTUATOR,
    WORD_STRAY /* fits no token; it is an error only in a declaration */
} source_word_kind;

/* What a word means to the grammar. A punctuator of one character has that character as its code,
 * and an ordinary name has 0. Each language gives codes to its own keywords only. */
enum {
    CODE_END = 128,
    CODE_PASTE,
    CODE_SCOPE,
    CODE_ELLIPSIS,
    CODE_SHIFT_LEFT,
    CODE_SHIFT_RIGHT,
    CODE_LESS_EQUAL,
    CODE_GREATER_EQUAL,
    CODE_EQUAL,
    CODE_NOT_EQUAL,
    CODE_AND,
    CODE_OR,
    CODE_XOR,

    KEY_TRUE,
    KEY_FALSE,
    KEY_STRUCT,
    KEY_CONST,
    KEY_UNIFORM,
    KEY_IN,
    KEY_OUT,
    KEY_OTHER_STORAGE, /* puts a variable where the CPU does not see it, as groupshared does */
    KEY_NO_EFFECT,     /* a qualifier that changes no layout, such as highp */

    KEY_LAYOUT,
    KEY_CONSTANT_ID,
    KEY_SPIRV, /* a qualifier of GL_EXT_spirv_intrinsics, with arguments */
    KEY_BUFFER,
    KEY_READONLY,
    KEY_WRITEONLY,
    KEY_ATTRIBUTE,

    KEY_CBUFFER,
    KEY_TBUFFER,
    KEY_STATIC,
    KEY_TYPEDEF,
    KEY_USING,
    KEY_ENUM,
    KEY_NAMESPACE,
    KEY_TEMPLATE,
    KEY_TYPENAME,
    KEY_INTERFACE,
    KEY_ROW_MAJOR,
    KEY_COLUMN_MAJOR,
    KEY_UNSIGNED,
    KEY_VECTOR,
    KEY_MATRIX,
    KEY_REGISTER,
    KEY_PACKOFFSET,
    KEY_OPERATOR,
    KEY_SIZEOF,
    KEY_PRAGMA,
    KEY_EFFECT /* starts a declaration of the effects framework, such as a technique */
};

typedef struct source_word {
    const char *text; /* ends in a NUL */
    uint32_t length;
    uint8_t kind, code;
    bool expanding;     /* its macro is being rescanned, and so does not expand */
    bool enabled;       /* #extension has turned it on */
    bool was_missed;    /* a condition has tested it while it was no macro */
    bool is_implied;    /* the source suggests that its compiler predefines it */
    bool is_scoped;     /* it is declared in some scope besides the global one */
    uint32_t parameter; /* from 1, while a macro with this parameter is being defined */
    const struct source_macro *macro;
    const struct source_macro *given; /* what the caller's defines say of this name or number */
    const char *kept; /* a copy that lives as long as the shader, once one is needed */
    struct source_symbol *symbol;
    struct source_file *file; /* that has this name */
} source_word;

enum {
    TOKEN_STARTS_LINE = 1,
    TOKEN_AFTER_SPACE = 2,
    TOKEN_PAINTED = 4,   /* it met its own macro, and never expands again */
    TOKEN_ROW_MAJOR = 8, /* a #pragma pack_matrix is in force where it stands */
    TOKEN_COLUMN_MAJOR = 16
};

typedef struct source_token {
    source_word *word;
    uint32_t at; /* a position (see files.h); what a macro yields has that of the macro's use */
    uint16_t flags;
    uint16_t parameter; /* from 1, in the body of a macro */
} source_token;

#endif
