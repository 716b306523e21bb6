/* Layouts as source text: declarations in five languages, and assertions for your own C structs. */
#ifndef VTXLAYOUT_EMIT_H
#define VTXLAYOUT_EMIT_H

#include "layout.h"

VTX_BEGIN_API_

typedef enum vtx_language {
    VTX_LANGUAGE_C,
    VTX_LANGUAGE_GLSL,
    VTX_LANGUAGE_WGSL,
    VTX_LANGUAGE_HLSL,
    VTX_LANGUAGE_MSL,
    VTX_LANGUAGE_SPIRV, /* read, but not emitted */
    VTX_LANGUAGE_FORCE_32_BITS = 0x7fffffff
} vtx_language;

/* "C", "GLSL", "WGSL", "HLSL", "MSL" or "SPIR-V"; "invalid" for any other value. */
const char *vtx_language_name(vtx_language language);

#define VTX_MAX_EMITTED_STRUCTS 256 /* different ones in one text; more is VTX_ERROR_LIMIT */

/* Writes source text that declares the layout, and the structs within it, with exactly their
 * offsets and strides: a block without a binding in GLSL, a struct in the other languages. Gaps
 * become members whose names start with _pad, in place of the layout's own. A normalized or packed
 * type of 4 or 8 bytes becomes the u32 or vec2u that carries it, except in C. A struct without a
 * name is given one; one whose name is taken gets a suffix, as in Light_2. Names that compilers
 * make up, such as $Globals, are cleaned as by vtx_source_name, or replaced.
 *
 * The text ends with a NUL, which *length does not count: capacity must be above *length. text may
 * be NULL to ask only for the length, and length may be NULL. Nothing is allocated, and a failed
 * call leaves both alone.
 *
 * Fails with UNSUPPORTED, naming the member, if the language has no such type or cannot put it
 * there, or if a name is reserved in it or is not an ASCII identifier. Fails with BOUNDS if the
 * text does not fit. */
bool vtx_emit(const vtx_layout *layout, vtx_language language, char *text, size_t capacity,
              size_t *length, vtx_error *error);

struct vtx_block; /* of shader.h */

/* The same for several blocks, such as a shader's, with each struct that they share declared once.
 * GLSL blocks get their kind, set, binding, variable and descriptor count (0 means 1). In HLSL a
 * storage block or a reference is packed for a StructuredBuffer, and any other for a cbuffer. Two
 * push-constant blocks are UNSUPPORTED in GLSL, which allows one. */
bool vtx_emit_blocks(const struct vtx_block *blocks, size_t count, vtx_language language,
                     char *text, size_t capacity, size_t *length, vtx_error *error);

typedef struct vtx_assertions_desc {
    /* If it is nothing but a runtime-sized array of structs, `type` stands for the element. */
    const vtx_layout *layout;
    const char *type; /* such as "Light", "struct Light" or "scene::Light" */
    bool is_element;  /* of an array, so that its sizeof must be the layout's stride */
} vtx_assertions_desc;

/* Writes static assertions, for C11 and C++11, that a struct of your own has the layout's members
 * at their offsets and with their sizes, nested ones too. Put them after the struct, and your
 * compiler refuses a mismatch and names the member. A member may include the padding after its last
 * element, column or third component. Members whose names start with _pad are not looked for.
 * The text and the failures are as vtx_emit's. */
bool vtx_emit_assertions(const vtx_assertions_desc *desc, char *text, size_t capacity,
                         size_t *length, vtx_error *error);

VTX_END_API_

#endif
