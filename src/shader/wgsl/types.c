/* WGSL's predeclared types. */
#include "shader/wgsl/value.h"

#include "language/language.h"

typedef struct shape {
    uint32_t columns, rows; /* both 0 if the name starts with no shape */
    uint32_t length;        /* of the "vecN" or "matCxR" */
} shape;

static uint32_t dimension(char digit) {
    return digit >= '2' && digit <= '4' ? (uint32_t)(digit - '0') : 0;
}

static shape shape_of(const wgsl_lexer *lexer, wgsl_span name) {
    const char *text = lexer->text + name.at;
    if (name.length >= 4 && memcmp(text, "vec", 3) == 0 && dimension(text[3]))
        return (shape){1, dimension(text[3]), 4};
    if (name.length >= 6 && memcmp(text, "mat", 3) == 0 && dimension(text[3]) && text[4] == 'x' &&
        dimension(text[5]))
        return (shape){dimension(text[3]), dimension(text[5]), 6};
    return (shape){0};
}

/* VTX_TYPE_NONE unless the component is a scalar, and a float if the shape is a matrix's. */
static vtx_type shaped(shape form, vtx_type component) {
    const bool is_float = component == VTX_F16 || component == VTX_F32 || component == VTX_F64;
    return form.columns > 1 && !is_float ? VTX_TYPE_NONE
                                         : VTX_MAT(component, form.columns, form.rows);
}

bool vtx_wgsl_predeclared_type(const wgsl_lexer *lexer, wgsl_span name, wgsl_type *type) {
    const vtx_type_word word =
        vtx_read_type_word(VTX_LANGUAGE_WGSL, lexer->text + name.at, name.length);
    *type = (wgsl_type){.plain = shaped((shape){word.columns, word.rows, 0}, word.scalar)};
    if (type->plain == VTX_TYPE_NONE)
        type->opaque = vtx_wgsl_opaque_type(lexer, name);
    return type->plain != VTX_TYPE_NONE || type->opaque.kind != VTX_RESOURCE_UNKNOWN;
}

static bool refuse_arguments(const wgsl_lexer *lexer, wgsl_span name, const char *wanted) {
    return WGSL_FAIL(lexer, name.at, VTX_ERROR_PARSE, "%.*s takes %s", WGSL_SHOW(lexer, name),
                     wanted);
}

static bool add_dimension(const wgsl_lexer *lexer, wgsl_span name, uint32_t length,
                          wgsl_type *type) {
    if (type->array[0] == VTX_RUNTIME_SIZED)
        return refuse_arguments(lexer, name, "elements of a fixed size");
    if (type->array[VTX_MAX_ARRAY_RANK - 1] != 0)
        return WGSL_FAIL(lexer, name.at, VTX_ERROR_UNSUPPORTED,
                         "an array can have at most %d dimensions; put the inner ones in a struct",
                         VTX_MAX_ARRAY_RANK);
    memmove(type->array + 1, type->array, sizeof type->array - sizeof type->array[0]);
    type->array[0] = length;
    return true;
}

/* array and binding_array. */
static bool make_array(const wgsl_lexer *lexer, const wgsl_step *step, const wgsl_value *operands,
                       wgsl_type *result) {
    uint32_t length = VTX_RUNTIME_SIZED;
    if (step->operand_count < 1 || step->operand_count > 2)
        return refuse_arguments(lexer, step->span, "a type, and perhaps a length");
    if (!vtx_wgsl_need_type(lexer, &operands[0]) ||
        (step->operand_count == 2 &&
         !vtx_wgsl_need_integer(lexer, &operands[1], "the length", 1, &length)))
        return false;
    *result = operands[0].as.type;
    if (result->descriptors != 0)
        return refuse_arguments(lexer, step->span, "no binding_array as its element");
    if (wgsl_spells(lexer, step->span, "array"))
        return vtx_wgsl_need_data(lexer, result) &&
               add_dimension(lexer, step->span, length, result);
    result->descriptors = length;
    return true;
}

/* The one argument of vecN, matCxR or atomic; VTX_TYPE_NONE if it is an array or a struct. */
static bool component_of(const wgsl_lexer *lexer, const wgsl_step *step, const wgsl_value *operands,
                         vtx_type *component) {
    if (step->operand_count != 1)
        return refuse_arguments(lexer, step->span, "one type");
    if (!vtx_wgsl_need_type(lexer, operands))
        return false;
    const wgsl_type *type = &operands->as.type;
    *component = type->array[0] == 0 && type->descriptors == 0 ? type->plain : VTX_TYPE_NONE;
    return true;
}

bool vtx_wgsl_instantiate(const wgsl_lexer *lexer, const wgsl_step *step,
                          const wgsl_value *operands, wgsl_type *result) {
    const wgsl_span name = step->span;
    if (wgsl_spells(lexer, name, "array") || wgsl_spells(lexer, name, "binding_array"))
        return make_array(lexer, step, operands, result);
    *result = (wgsl_type){.opaque = vtx_wgsl_opaque_type(lexer, name)};
    if (result->opaque.kind != VTX_RESOURCE_UNKNOWN)
        return vtx_wgsl_complete_opaque(lexer, operands, step->operand_count, &result->opaque);
    const shape form =
        wgsl_spells(lexer, name, "atomic") ? (shape){1, 1, name.length} : shape_of(lexer, name);
    if (form.length != name.length)
        return WGSL_FAIL(lexer, name.at, VTX_ERROR_UNSUPPORTED, "%.*s<> can be no part of a layout",
                         WGSL_SHOW(lexer, name));
    vtx_type component = VTX_TYPE_NONE;
    if (!component_of(lexer, step, operands, &component))
        return false;
    *result = (wgsl_type){.plain = shaped(form, component)};
    return result->plain != VTX_TYPE_NONE ||
           refuse_arguments(lexer, name, form.columns > 1 ? "f32 or f16" : "a scalar type");
}
