/* The operations that specialization constants are combined with. */
#include "shader/spirv/module.h"

typedef struct number {
    uint64_t bits;
    uint32_t width;
} number;

static uint64_t sign_bit(uint32_t width) {
    return (uint64_t)1 << (width - 1);
}

static bool is_negative(number value) {
    return (value.bits & sign_bit(value.width)) != 0;
}

static uint64_t sign_extended(number value) {
    return (value.bits ^ sign_bit(value.width)) - sign_bit(value.width);
}

static uint64_t negated_if(bool negate, uint64_t bits) {
    return negate ? 0 - bits : bits;
}

static bool spirv_divide(uint32_t opcode, number a, number b, uint64_t *result) {
    if (b.bits == 0)
        return false;
    if (opcode == OP_U_DIV || opcode == OP_U_MOD) {
        *result = opcode == OP_U_DIV ? a.bits / b.bits : a.bits % b.bits;
        return true;
    }
    const uint64_t dividend = negated_if(is_negative(a), sign_extended(a));
    const uint64_t divisor = negated_if(is_negative(b), sign_extended(b));
    const bool signs_differ = is_negative(a) != is_negative(b);
    *result = opcode == OP_S_DIV ? negated_if(signs_differ, dividend / divisor)
                                 : negated_if(is_negative(a), dividend % divisor);
    if (opcode == OP_S_MOD && signs_differ && *result != 0)
        *result += b.bits;
    return true;
}

static bool spirv_shift(uint32_t opcode, number a, number b, uint64_t *result) {
    if (b.bits >= a.width)
        return false;
    if (opcode == OP_SHIFT_RIGHT_ARITHMETIC && is_negative(a))
        *result = ~(~sign_extended(a) >> b.bits);
    else
        *result = opcode == OP_SHIFT_LEFT ? a.bits << b.bits : a.bits >> b.bits;
    return true;
}

/* From OP_U_GREATER on, each unsigned comparison is followed by its signed twin. */
static bool spirv_compare(uint32_t opcode, number a, number b) {
    const bool is_signed = (opcode - OP_U_GREATER) % 2 == 1;
    const uint64_t left = is_signed ? sign_extended(a) ^ sign_bit(64) : a.bits;
    const uint64_t right = is_signed ? sign_extended(b) ^ sign_bit(64) : b.bits;
    const bool outcomes[] = {left > right, left >= right, left < right, left <= right};
    return outcomes[(opcode - OP_U_GREATER) / 2];
}

static bool apply_spirv_binary(uint32_t opcode, number a, number b, uint64_t *result) {
    switch (opcode) {
    case OP_U_DIV:
    case OP_S_DIV:
    case OP_U_MOD:
    case OP_S_REM:
    case OP_S_MOD:
        return spirv_divide(opcode, a, b, result);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT_LOGICAL:
    case OP_SHIFT_RIGHT_ARITHMETIC:
        return spirv_shift(opcode, a, b, result);
    case OP_I_ADD:
        *result = a.bits + b.bits;
        return true;
    case OP_I_SUB:
        *result = a.bits - b.bits;
        return true;
    case OP_I_MUL:
        *result = a.bits * b.bits;
        return true;
    case OP_BITWISE_OR:
    case OP_LOGICAL_OR:
        *result = a.bits | b.bits;
        return true;
    case OP_BITWISE_AND:
    case OP_LOGICAL_AND:
        *result = a.bits & b.bits;
        return true;
    case OP_BITWISE_XOR:
    case OP_LOGICAL_NOT_EQUAL:
        *result = a.bits ^ b.bits;
        return true;
    case OP_I_EQUAL:
    case OP_LOGICAL_EQUAL:
    case OP_I_NOT_EQUAL:
        *result = (a.bits == b.bits) != (opcode == OP_I_NOT_EQUAL);
        return true;
    default:
        if (opcode < OP_U_GREATER || opcode > OP_S_LESS_EQUAL)
            return false;
        *result = spirv_compare(opcode, a, b);
        return true;
    }
}

static bool apply_spirv_unary(uint32_t opcode, number a, uint64_t *result) {
    if (opcode == OP_NOT || opcode == OP_LOGICAL_NOT)
        *result = ~a.bits;
    else if (opcode == OP_S_CONVERT)
        *result = sign_extended(a);
    else if (opcode == OP_S_NEGATE || opcode == OP_U_CONVERT)
        *result = negated_if(opcode == OP_S_NEGATE, a.bits);
    else
        return false;
    return true;
}

static const spirv_definition *operand_of(const spirv_module *module, spirv_instruction instruction,
                                          uint32_t index) {
    return vtx_spirv_find(module, vtx_spirv_operand(module, instruction, index));
}

/* Component `index` of a constant; a scalar stands for all of a vector's. */
static bool component_of_constant(const spirv_definition *constant, uint32_t index,
                                  number *component) {
    const spirv_value *value = constant ? constant->value : NULL;
    if (!value || (value->count > 1 && index >= value->count))
        return false;
    *component = (number){value->components[value->count > 1 ? index : 0], value->width};
    return true;
}

/* A part of a composite, such as gl_WorkGroupSize.x. Structs and arrays have no value of their own,
 * and are gone through by their instructions. */
static bool extract(const spirv_module *module, spirv_instruction instruction, uint32_t lane,
                    number *result) {
    const spirv_definition *part = operand_of(module, instruction, 4);
    for (uint32_t i = 5; part && i < instruction.length; i++) {
        const uint32_t index = vtx_spirv_operand(module, instruction, i);
        if (part->value)
            return part->value->count > 1 && component_of_constant(part, index, result);
        if (index > UINT16_MAX || (part->instruction.opcode != OP_CONSTANT_COMPOSITE &&
                                   part->instruction.opcode != OP_SPEC_CONSTANT_COMPOSITE))
            return false;
        part = operand_of(module, part->instruction, 3 + index);
    }
    return component_of_constant(part, lane, result);
}

static bool shuffle_lane(const spirv_module *module, spirv_instruction instruction, uint32_t lane,
                         number *result) {
    const spirv_definition *first = operand_of(module, instruction, 4);
    const uint32_t index = vtx_spirv_operand(module, instruction, 6 + lane);
    if (!first || !first->value)
        return false;
    return index < first->value->count ? component_of_constant(first, index, result)
                                       : component_of_constant(operand_of(module, instruction, 5),
                                                               index - first->value->count, result);
}

/* One component of the result. */
static bool operate_on_lane(const spirv_module *module, spirv_instruction instruction,
                            uint32_t lane, number *result) {
    const uint32_t opcode = vtx_spirv_operand(module, instruction, 3);
    if (opcode == OP_COMPOSITE_EXTRACT)
        return extract(module, instruction, lane, result);
    if (opcode == OP_VECTOR_SHUFFLE)
        return shuffle_lane(module, instruction, lane, result);
    if (opcode == OP_COMPOSITE_INSERT) {
        const bool is_replaced = vtx_spirv_operand(module, instruction, 6) == lane;
        return component_of_constant(operand_of(module, instruction, is_replaced ? 4 : 5), lane,
                                     result);
    }
    number a;
    if (!component_of_constant(operand_of(module, instruction, 4), lane, &a))
        return false;
    if (instruction.length == 5)
        return apply_spirv_unary(opcode, a, &result->bits);
    const bool second_choice = opcode == OP_SELECT && a.bits == 0;
    return component_of_constant(operand_of(module, instruction, 5U + second_choice), lane,
                                 result) &&
           (opcode == OP_SELECT || apply_spirv_binary(opcode, a, *result, &result->bits));
}

bool vtx_spirv_operate(const spirv_module *module, spirv_instruction instruction,
                       spirv_value *result) {
    for (uint32_t lane = 0; lane < result->count; lane++) {
        number component = {0};
        if (!operate_on_lane(module, instruction, lane, &component))
            return false;
        result->components[lane] = component.bits;
    }
    return true;
}
