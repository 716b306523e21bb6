/* From SPIR-V's types to ours. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"

static bool read_length(const spirv_module *module, const spirv_definition *array,
                        spirv_shape *shape) {
    if (array->instruction.opcode == OP_TYPE_RUNTIME_ARRAY) {
        shape->array[shape->rank] = VTX_RUNTIME_SIZED;
        return true;
    }
    const spirv_definition *length = vtx_spirv_follow(module, array, 3);
    if (!length)
        return false;
    if (!length->value || length->value->count > 1)
        return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                        "the array's length, %%%" PRIu32 ", does not evaluate to an integer",
                        length->id);
    const uint64_t count = length->value->components[0];
    if (count == 0 || count > VTX_MAX_RECORD_SIZE)
        return VTX_FAIL(module->error, count ? VTX_ERROR_LIMIT : VTX_ERROR_UNSUPPORTED,
                        "the array's length is %" PRIu64 ", but must be 1 to %d", count,
                        VTX_MAX_RECORD_SIZE);
    shape->array[shape->rank] = (uint32_t)count;
    shape->computed_length |= length->instruction.opcode != OP_CONSTANT;
    return true;
}

static bool name_starts_with(const spirv_module *module, const spirv_definition *type,
                             const char *text) {
    return vtx_spirv_search_string(module, type->notes.name, text) == 0;
}

bool vtx_spirv_is_wrapper(const spirv_module *module, const spirv_definition *type) {
    return module->transposed && type->structure && spirv_member_count(type) == 1 &&
           type->structure->members[0].values[NOTE_OFFSET] == 0 &&
           (name_starts_with(module, type, "_MatrixStorage_") ||
            name_starts_with(module, type, "_Array_"));
}

static void unwrap(const spirv_module *module, const spirv_definition *wrapper,
                   spirv_shape *shape) {
    shape->wrapped = wrapper->structure->members;
    if (!name_starts_with(module, wrapper, "_MatrixStorage_"))
        return;
    const bool columns = vtx_spirv_search_string(module, wrapper->notes.name, "_ColMajor") > 0;
    shape->matrix = columns ? WRAPPED_COLUMNS : WRAPPED_ROWS;
}

bool vtx_spirv_refuse_rank(const spirv_module *module) {
    return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                    "an array can have at most %d dimensions; put the inner ones in a struct",
                    VTX_MAX_ARRAY_RANK);
}

bool vtx_spirv_shape(const spirv_module *module, spirv_definition *type, spirv_shape *shape) {
    *shape = (spirv_shape){0};
    for (uint32_t wrappers = 0; type; type = vtx_spirv_follow(module, type, 2)) {
        if (!spirv_is_array(type)) {
            shape->core = type;
            if (wrappers++ > VTX_COUNTOF(shape->array) || !vtx_spirv_is_wrapper(module, type))
                return true;
            unwrap(module, type, shape);
            continue;
        }
        shape->has_unknown_length = true;
        if (shape->rank == VTX_COUNTOF(shape->array))
            return vtx_spirv_refuse_rank(module);
        if (!read_length(module, type, shape))
            return false;
        shape->has_unknown_length = false;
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

vtx_type vtx_spirv_scalar_type(const spirv_module *module, const spirv_definition *type) {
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
    if (instruction.opcode == OP_TYPE_BOOL)
        return VTX_BOOL;
    if (instruction.opcode == OP_TYPE_POINTER || instruction.opcode == OP_TYPE_UNTYPED_POINTER)
        return spirv_word_of(module, type, 2) == STORAGE_PHYSICAL_BUFFER ? VTX_U64 : VTX_TYPE_NONE;
    for (size_t i = 0; i < VTX_COUNTOF(scalars); i++) {
        if (scalars[i].width != spirv_word_of(module, type, 2))
            continue;
        if (instruction.opcode == OP_TYPE_INT)
            return spirv_word_of(module, type, 3) ? scalars[i].signed_type
                                                  : scalars[i].unsigned_type;
        if (instruction.opcode == OP_TYPE_FLOAT && instruction.length == 3)
            return scalars[i].float_type;
    }
    return VTX_TYPE_NONE;
}

static const char *reason_for(const spirv_definition *type) {
    return type->instruction.opcode == OP_TYPE_INT || type->instruction.opcode == OP_TYPE_FLOAT
               ? "is a number of a width or an encoding that no vtx_type has"
               : "is opaque, or no type of data";
}

bool vtx_spirv_plain_type(const spirv_module *module, const spirv_definition *type,
                          vtx_type *plain) {
    uint32_t columns = 1;
    uint32_t rows = 1;
    if (type->instruction.opcode == OP_TYPE_MATRIX) {
        columns = spirv_word_of(module, type, 3);
        type = vtx_spirv_follow(module, type, 2);
    }
    if (type && type->instruction.opcode == OP_TYPE_VECTOR) {
        rows = spirv_word_of(module, type, 3);
        type = vtx_spirv_follow(module, type, 2);
    }
    if (!type)
        return false;
    const vtx_type scalar = vtx_spirv_scalar_type(module, type);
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
