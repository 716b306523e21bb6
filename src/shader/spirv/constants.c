/* The values of integer and bool constants, for array lengths. A constant uses only earlier ones,
 * so one pass does it. One that cannot be evaluated is an error only where a length needs it. */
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

static bool spirv_value_of(const spirv_definition *constant, number *value) {
    if (!constant || constant->width == 0)
        return false;
    *value = (number){constant->value, constant->width};
    return true;
}

/* A part of a composite, such as gl_WorkGroupSize.x. */
static bool extract(const spirv_module *module, spirv_instruction instruction, uint64_t *result) {
    const spirv_definition *part = operand_of(module, instruction, 4);
    for (uint32_t i = 5; i < instruction.length; i++) {
        const uint32_t index = vtx_spirv_operand(module, instruction, i);
        if (!part || index > UINT16_MAX ||
            (part->instruction.opcode != OP_CONSTANT_COMPOSITE &&
             part->instruction.opcode != OP_SPEC_CONSTANT_COMPOSITE))
            return false;
        part = operand_of(module, part->instruction, 3 + index);
    }
    number value;
    if (!spirv_value_of(part, &value))
        return false;
    *result = value.bits;
    return true;
}

static bool apply(const spirv_module *module, spirv_instruction instruction, uint64_t *result) {
    const uint32_t opcode = vtx_spirv_operand(module, instruction, 3);
    if (opcode == OP_COMPOSITE_EXTRACT)
        return extract(module, instruction, result);
    number a;
    number b;
    if (!spirv_value_of(operand_of(module, instruction, 4), &a))
        return false;
    if (instruction.length == 5)
        return apply_spirv_unary(opcode, a, result);
    const bool second_choice = opcode == OP_SELECT && a.bits == 0;
    if (!spirv_value_of(operand_of(module, instruction, 5U + second_choice), &b))
        return false;
    *result = b.bits;
    return opcode == OP_SELECT || apply_spirv_binary(opcode, a, b, result);
}

static bool evaluate(const spirv_module *module, spirv_instruction instruction, uint64_t *result) {
    switch (instruction.opcode) {
    case OP_CONSTANT:
    case OP_SPEC_CONSTANT:
        *result = (uint64_t)vtx_spirv_operand(module, instruction, 4) << 32 |
                  vtx_spirv_operand(module, instruction, 3);
        return true;
    case OP_CONSTANT_TRUE:
    case OP_SPEC_CONSTANT_TRUE:
        *result = 1;
        return true;
    case OP_CONSTANT_FALSE:
    case OP_SPEC_CONSTANT_FALSE:
    case OP_CONSTANT_NULL:
        *result = 0;
        return true;
    default:
        return instruction.opcode == OP_SPEC_CONSTANT_OP && apply(module, instruction, result);
    }
}

/* 0 for what is no integer and no bool. */
static uint32_t width_of(const spirv_module *module, const spirv_definition *type) {
    if (!type || type->instruction.opcode != OP_TYPE_INT)
        return type && type->instruction.opcode == OP_TYPE_BOOL;
    const uint32_t width = vtx_spirv_operand(module, type->instruction, 2);
    return width <= 64 ? width : 0;
}

void vtx_spirv_evaluate_constants(spirv_module *module) {
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);) {
        if (next.opcode < OP_CONSTANT_TRUE || next.opcode > OP_SPEC_CONSTANT_OP)
            continue;
        const uint32_t width = width_of(module, operand_of(module, next, 1));
        uint64_t bits = 0;
        if (width == 0 || !evaluate(module, next, &bits))
            continue;
        spirv_definition *constant = vtx_spirv_find(module, vtx_spirv_operand(module, next, 2));
        constant->width = width;
        constant->value = bits & (UINT64_MAX >> (64 - width));
    }
}
