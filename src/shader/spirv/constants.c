/* The values of constants, for array lengths and workgroup sizes. A constant uses only earlier
 * ones, so one pass does it. One that cannot be evaluated is an error only where a length needs it.
 */
#include "shader/spirv/module.h"

#include "shader/constant.h"

/* Of a constant that is one literal, or true, false or zero. */
static uint64_t literal_bits(const spirv_module *module, const spirv_definition *constant) {
    const uint32_t opcode = constant->instruction.opcode;
    if (opcode == OP_CONSTANT || opcode == OP_SPEC_CONSTANT)
        return (uint64_t)spirv_word_of(module, constant, 4) << 32 |
               spirv_word_of(module, constant, 3);
    return opcode == OP_CONSTANT_TRUE || opcode == OP_SPEC_CONSTANT_TRUE;
}

/* Lists a specialization constant. *bits has its default, and gets the caller's value if any. */
static bool specialize(spirv_module *module, spirv_definition *constant,
                       const spirv_definition *type, uint64_t *bits) {
    vtx_constant listed = {.name = vtx_spirv_name_or_none(module, &constant->notes),
                           .id = constant->notes.values[NOTE_SPEC_ID],
                           .type = type ? vtx_spirv_scalar_type(module, type) : VTX_TYPE_NONE};
    if (!listed.name)
        return false;
    if (listed.type != VTX_TYPE_NONE) {
        listed.has_default = true;
        listed.default_bits =
            *bits & (UINT64_MAX >> (64 - 8 * vtx_type_describe(listed.type).size));
        listed.default_value = vtx_value_of_bits(listed.type, listed.default_bits);
        const vtx_define *define = vtx_find_define(module->desc, &listed);
        if (define && !vtx_bits_of_define(define, listed.type, bits, module->error))
            return false;
    }
    return vtx_shader_add_constant(module->shader, &listed, module->error);
}

/* The width and the count of a value of this type. False for what is no integer, bool or vector of
 * them. */
static bool form_of_value(const spirv_module *module, const spirv_definition *type,
                          spirv_value *value) {
    *value = (spirv_value){.count = 1};
    if (type && type->instruction.opcode == OP_TYPE_VECTOR) {
        value->count = spirv_word_of(module, type, 3);
        type = vtx_spirv_find(module, spirv_word_of(module, type, 2));
    }
    if (type && type->instruction.opcode == OP_TYPE_INT)
        value->width = spirv_word_of(module, type, 2);
    else
        value->width = type && type->instruction.opcode == OP_TYPE_BOOL;
    return value->width >= 1 && value->width <= 64 && value->count >= 1 &&
           value->count <= VTX_COUNTOF(value->components);
}

/* `step` is 0 for a vector whose components are all its first operand. */
static bool gather_components(const spirv_module *module, const spirv_definition *vector,
                              uint32_t step, spirv_value *value) {
    for (uint32_t i = 0; i < value->count; i++) {
        const spirv_definition *part =
            vtx_spirv_find(module, spirv_word_of(module, vector, 3 + i * step));
        if (!part || !part->value)
            return false;
        value->components[i] = part->value->components[0];
    }
    return true;
}

static bool compute_value(const spirv_module *module, const spirv_definition *constant,
                          spirv_value *value) {
    switch (constant->instruction.opcode) {
    case OP_CONSTANT_COMPOSITE:
    case OP_SPEC_CONSTANT_COMPOSITE:
        return gather_components(module, constant, 1, value);
    case OP_CONSTANT_REPLICATE:
    case OP_SPEC_CONSTANT_REPLICATE:
        return gather_components(module, constant, 0, value);
    case OP_SPEC_CONSTANT_OP:
        return vtx_spirv_operate(module, constant->instruction, value);
    default:
        return true;
    }
}

static bool evaluate_constant(spirv_module *module, spirv_definition *constant) {
    const uint32_t opcode = constant->instruction.opcode;
    const spirv_definition *type = vtx_spirv_find(module, spirv_word_of(module, constant, 1));
    spirv_value value;
    const bool has_value = form_of_value(module, type, &value);
    value.components[0] = literal_bits(module, constant);
    if (opcode >= OP_SPEC_CONSTANT_TRUE && opcode <= OP_SPEC_CONSTANT &&
        spirv_has(&constant->notes, NOTE_SPEC_ID) &&
        !specialize(module, constant, type, &value.components[0]))
        return false;
    if (!has_value || !compute_value(module, constant, &value))
        return true;
    spirv_value *kept = vtx_pool_allocate(module->scratch, 1, sizeof *kept, module->error);
    if (!kept)
        return false;
    for (uint32_t i = 0; i < value.count; i++)
        value.components[i] &= UINT64_MAX >> (64 - value.width);
    *kept = value;
    constant->value = kept;
    return true;
}

bool vtx_spirv_evaluate_constants(spirv_module *module) {
    for (size_t i = 0; i < module->definition_count; i++)
        if (spirv_is_constant(module->definitions[i].instruction) &&
            !evaluate_constant(module, &module->definitions[i]))
            return false;
    return true;
}
