/* The values of specialization constants and overrides. */
#ifndef VTX_SHADER_CONSTANT_H
#define VTX_SHADER_CONSTANT_H

#include "vtxlayout/shader.h"

/* Reads a decimal or hexadecimal number without a sign or a suffix, such as 1.5e3 or 0x1p-2,
 * whatever the locale is. False if that is not all of the text. It may give infinity. */
bool vtx_parse_real(const char *text, size_t length, double *real);

/* The number that the bits of a scalar stand for. */
double vtx_value_of_bits(vtx_type type, uint64_t bits);

/* The bits of the nearest VTX_F16, VTX_F32 or VTX_F64. False if that is not finite. */
bool vtx_bits_of_real(vtx_type type, double real, uint64_t *bits);

/* The last of the desc's defines that names the constant, or NULL. */
const vtx_define *vtx_find_define(const vtx_shader_desc *desc, const vtx_constant *constant);

/* The define's value in the bits of a scalar type; ARGUMENT if it is no value of that type. */
bool vtx_bits_of_define(const vtx_define *define, vtx_type type, uint64_t *bits, vtx_error *error);

#endif
