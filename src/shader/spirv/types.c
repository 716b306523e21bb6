/* From SPIR-V's types to ours. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"

static uint32_t operand(const spirv_module *module, const spirv_definition *of, uint32_t index) {
    return vtx_spirv_operand(module, of->instruction, index);
}

static bool read_length(const spirv_module *module, const spirv_definition *array,
                        spirv_shape *shape) {
    if (array->instruction.opcode == OP_TYPE_RUNTIME_ARRAY) {
        shape->array[shape->rank] = VTX_RUNTIME_SIZED;
        return true;
    }
    const spirv_definition *length = vtx_spirv_follow(module, array, 3);
    if (!length)
        return false;
    if (length->width == 0)
        return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                        "the array's length, %%%" PRIu32 ", does not evaluate to an integer",
                        length->id);
    if (length->value == 0 || length->value > VTX_MAX_RECORD_SIZE)
        return VTX_FAIL(module->error, length->value ? VTX_ERROR_LIMIT : VTX_ERROR_UNSUPPORTED,
                        "the array's length is %" PRIu64 ", but must be 1 to %d", length->value,
                        VTX_MAX_RECORD_SIZE);
    shape->array[shape->rank] = (uint32_t)length->value;
    shape->computed_length |= length->instruction.opcode == OP_SPEC_CONSTANT_OP;
    return true;
}

/* True for the one-member structs that Slang puts around arrays and matrices. */
static bool unwrap(const spirv_module *module, const spirv_definition *type, spirv_shape *shape) {
    if (!module->transposed || !type->members || spirv_member_count(type) != 1 ||
        type->members[0].values[NOTE_OFFSET] != 0)
        return false;
    if (vtx_spirv_search_name(module, &type->notes, "_MatrixStorage_") != 0)
        return vtx_spirv_search_name(module, &type->notes, "_Array_") == 0;
    const bool columns = vtx_spirv_search_name(module, &type->notes, "_ColMajor") > 0;
    shape->matrix = columns ? WRAPPED_COLUMNS : WRAPPED_ROWS;
    return true;
}

static bool is_array(const spirv_definition *type) {
    return type->instruction.opcode == OP_TYPE_ARRAY ||
           type->instruction.opcode == OP_TYPE_RUNTIME_ARRAY;
}

bool vtx_spirv_shape(const spirv_module *module, spirv_definition *type, spirv_shape *shape) {
    *shape = (spirv_shape){0};
    for (uint32_t wrappers = 0; type; type = vtx_spirv_follow(module, type, 2)) {
        if (!is_array(type)) {
            shape->core = type;
            if (wrappers++ > VTX_COUNTOF(shape->array) || !unwrap(module, type, shape))
                return true;
            continue;
        }
        if (shape->rank >= VTX_MAX_ARRAY_RANK + (shape->matrix != NOT_WRAPPED ? 1U : 0U))
            return VTX_FAIL(
                module->error, VTX_ERROR_UNSUPPORTED,
                "an array can have at most %d dimensions; put the inner ones in a struct",
                VTX_MAX_ARRAY_RANK);
        if (!read_length(module, type, shape))
            return false;
        shape->array_stride[shape->rank++] = type->notes.values[NOTE_ARRAY_STRIDE];
    }
    return false;
}

bool vtx_spirv_element_count(const spirv_module *module, const spirv_shape *shape,
                             uint32_t *count) {
    uint64_t product = 1;
    *count = VTX_RUNTIME_SIZED;
    for (uint32_t i = 0; i < shape->rank; i++) {
        if (shape->array[i] == VTX_RUNTIME_SIZED)
            return true;
        if (!vtx_multiply_add(product, shape->array[i], 0, INT32_MAX, &product))
            return VTX_FAIL(module->error, VTX_ERROR_LIMIT,
                            "the array has more than %" PRId32 " elements", INT32_MAX);
    }
    *count = (uint32_t)product;
    return true;
}

/* VTX_TYPE_NONE for what is no scalar of ours. */
static vtx_type scalar_type(const spirv_module *module, const spirv_definition *type) {
    static const struct {
        uint32_t width;
        vtx_type unsigned_type, signed_type, float_type;
    } scalars[] = {
        {8, VTX_U8, VTX_I8, VTX_TYPE_NONE},
        {16, VTX_U16, VTX_I16, VTX_F16},
        {32, VTX_U32, VTX_I32, VTX_F32},
        {64, VTX_U64, VTX_I64, VTX_F64},
    };
    const spirv_instruction instruction = type->instruction;
    if (instruction.opcode == OP_TYPE_POINTER || instruction.opcode == OP_TYPE_UNTYPED_POINTER)
        return operand(module, type, 2) == STORAGE_PHYSICAL_BUFFER ? VTX_U64 : VTX_TYPE_NONE;
    for (size_t i = 0; i < VTX_COUNTOF(scalars); i++) {
        if (scalars[i].width != operand(module, type, 2))
            continue;
        if (instruction.opcode == OP_TYPE_INT)
            return operand(module, type, 3) ? scalars[i].signed_type : scalars[i].unsigned_type;
        if (instruction.opcode == OP_TYPE_FLOAT && instruction.length == 3)
            return scalars[i].float_type;
    }
    return VTX_TYPE_NONE;
}

static const char *reason_for(const spirv_definition *type) {
    switch (type->instruction.opcode) {
    case OP_TYPE_BOOL:
        return "is a bool, to which SPIR-V gives no size";
    case OP_TYPE_INT:
    case OP_TYPE_FLOAT:
        return "is a number of a width or an encoding that no vtx_type has";
    default:
        return "is opaque, or no type of data";
    }
}

bool vtx_spirv_plain_type(const spirv_module *module, const spirv_definition *type,
                          vtx_type *plain) {
    uint32_t columns = 1;
    uint32_t rows = 1;
    if (type->instruction.opcode == OP_TYPE_MATRIX) {
        columns = operand(module, type, 3);
        type = vtx_spirv_follow(module, type, 2);
    }
    if (type && type->instruction.opcode == OP_TYPE_VECTOR) {
        rows = operand(module, type, 3);
        type = vtx_spirv_follow(module, type, 2);
    }
    if (!type)
        return false;
    const vtx_type scalar = scalar_type(module, type);
    if (scalar == VTX_TYPE_NONE)
        return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED, "type %%%" PRIu32 " %s", type->id,
                        reason_for(type));
    *plain = VTX_MAT(scalar, columns, rows);
    return *plain != VTX_TYPE_NONE ||
           VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                    "no vtx_type has %" PRIu32 " columns of %" PRIu32 " components", columns, rows);
}

spirv_definition *vtx_spirv_variable_type(const spirv_module *module,
                                          const spirv_definition *variable) {
    if (variable->instruction.opcode == OP_UNTYPED_VARIABLE)
        return vtx_spirv_follow(module, variable, 4);
    const spirv_definition *pointer = vtx_spirv_follow(module, variable, 1);
    if (pointer && pointer->instruction.opcode == OP_TYPE_POINTER)
        return vtx_spirv_follow(module, pointer, 3);
    if (pointer)
        vtx_report(module->error, VTX_ERROR_PARSE,
                   "the type of variable %%%" PRIu32 " is no pointer", variable->id);
    return NULL;
}
