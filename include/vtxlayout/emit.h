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

/* Writes source text that declares the layout and the structs within it, with exactly their offsets
 * and strides. In GLSL that is a block without a binding, and in the other languages a struct.
 * - The layout's padding members are dropped, and gaps are filled as the language allows, mostly
 *   with new members whose names start with _pad.
 * - Except in C, a normalized or packed type of 4 or 8 bytes becomes the u32 or vec2u that holds
 *   it.
 * - A struct without a name is given one. A name that is taken gets a suffix, as in Light_2. Names
 *   that compilers make up, such as $Globals, are cleaned by vtx_source_name, or replaced.
 *
 * The text ends with a NUL, which *length does not count, so capacity must be above *length. Pass
 * NULL for text to get only the length. length may be NULL. Nothing is allocated, and a failed call
 * changes neither text nor *length.
 *
 * Fails with UNSUPPORTED, and names the member, if the language lacks its type or cannot put it at
 * its offset, or if its name is reserved or is not an ASCII identifier. Fails with BOUNDS if the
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
    /* If the layout is only a runtime-sized array of structs, `type` is the type of one element. */
    const vtx_layout *layout;
    const char *type; /* such as "Light", "struct Light" or "scene::Light" */
    bool is_element;  /* `type` is kept in an array, so its sizeof must be the stride */
} vtx_assertions_desc;

/* Writes static assertions, for C11 and C++11, that your own struct has each of the layout's
 * members at its offset and with its size, nested ones too. Put them after the struct: your
 * compiler then refuses a mismatch and names the member. A member may include the padding after its
 * last element, column or third component. Your struct need not have the layout's _pad members.
 * text, capacity, length and the failures are as for vtx_emit. */
bool vtx_emit_assertions(const vtx_assertions_desc *desc, char *text, size_t capacity,
                         size_t *length, vtx_error *error);

VTX_END_API_

#endif
