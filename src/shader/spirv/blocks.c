/* Buffer variables, and the layouts of their structs. */
#include "shader/spirv/module.h"

#include <stdio.h>
#include <string.h>

enum {
    MADE_UP_NAME_SIZE = sizeof "_m65535"
};

/* Puts "context: " before the message of an error just reported. */
static bool add_context(const spirv_module *module, const char *owner, const char *member) {
    vtx_error *error = module->error;
    if (error->status != VTX_ERROR_MEMORY)
        vtx_report(error, error->status, "%.60s%s%.60s: %s", owner, *member ? "." : "", member,
                   error->message);
    return false;
}

static const char *shown(const char *name) {
    return *name ? name : "(unnamed)";
}

static const char *make_up_name(spirv_module *module, uint32_t index) {
    char *name = vtx_allocate_name(&module->shader->pool, MADE_UP_NAME_SIZE, module->error);
    if (name)
        snprintf(name, MADE_UP_NAME_SIZE, "_m%u", (unsigned)(uint16_t)index);
    return name;
}

/* Any string can be a name in SPIR-V, but a path needs . [ and ] for itself. */
static const char *member_name(spirv_module *module, const spirv_notes *notes, uint32_t index) {
    if (notes->name == 0)
        return make_up_name(module, index);
    char *name = vtx_spirv_copy_string(module, notes->name, &module->shader->pool);
    for (char *rest = name; rest && (rest = strpbrk(rest, ".[]"));)
        *rest = '_';
    return name;
}

static bool note_reference(spirv_module *module, const spirv_definition *pointer) {
    if (pointer->instruction.opcode != OP_TYPE_POINTER)
        return true;
    spirv_definition *target =
        vtx_spirv_find(module, vtx_spirv_operand(module, pointer->instruction, 3));
    if (!target || !target->members || target->referenced)
        return true;
    target->referenced = true;
    return vtx_list_push(&module->referenced, module->scratch, &target->id, sizeof target->id,
                         module->error);
}

/* Turns the innermost array back into the matrix that Slang made it from. */
static bool restore_matrix(const spirv_module *module, spirv_shape *shape, vtx_field *field) {
    const vtx_type_info vector = vtx_type_describe(field->type);
    const uint32_t count = shape->rank > 0 ? shape->array[--shape->rank] : 0;
    field->row_major = shape->matrix == WRAPPED_ROWS;
    field->matrix_stride = shape->array_stride[shape->rank];
    field->type = field->row_major ? VTX_MAT(vector.scalar, vector.rows, count)
                                   : VTX_MAT(vector.scalar, count, vector.rows);
    return (vector.columns == 1 && vtx_type_describe(field->type).columns > 1) ||
           VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                    "a _MatrixStorage struct holds no array of 2 to 4 vectors");
}

static bool read_plain(spirv_module *module, const spirv_notes *notes, spirv_shape *shape,
                       vtx_field *field) {
    if (!vtx_spirv_plain_type(module, shape->core, &field->type) ||
        !note_reference(module, shape->core))
        return false;
    const vtx_type_info info = vtx_type_describe(field->type);
    if (shape->matrix != NOT_WRAPPED) {
        if (!restore_matrix(module, shape, field))
            return false;
    } else if (info.columns > 1) {
        field->matrix_stride = notes->values[NOTE_MATRIX_STRIDE];
        field->row_major = spirv_has(notes, NOTE_ROW_MAJOR) != module->transposed;
        if (module->transposed)
            field->type = VTX_MAT(info.scalar, info.rows, info.columns);
    } else {
        return true;
    }
    return field->matrix_stride != 0 ||
           VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED, "the matrix has no MatrixStride");
}

/* What the members of one struct come to. */
typedef struct member_list {
    vtx_declared_struct *draft;
    spirv_definition *inner; /* the struct that the newest field holds, if any */
    bool computed_length;
} member_list;

/* Out of line, as is `place`, so that the locals stay out of the recursion. */
static VTX_NOINLINE bool read_member(spirv_module *module, const spirv_definition *structure,
                                     uint32_t index, member_list *list, vtx_field *field) {
    const spirv_notes *notes = &structure->members[index];
    spirv_shape shape;
    if (!vtx_spirv_shape(module, vtx_spirv_follow(module, structure, 2 + index), &shape))
        return false;
    if (!spirv_has(notes, NOTE_OFFSET))
        return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED, "the member has no Offset");
    field->offset = notes->values[NOTE_OFFSET];
    list->computed_length |= shape.computed_length;
    list->inner = shape.core->members && shape.matrix == NOT_WRAPPED ? shape.core : NULL;
    if (!list->inner && !read_plain(module, notes, &shape, field))
        return false;
    for (uint32_t i = 0; i < shape.rank; i++) {
        if (shape.array_stride[i] == 0)
            return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED, "the array has no ArrayStride");
        field->array[i] = shape.array[i];
        field->array_stride[i] = shape.array_stride[i];
    }
    return true;
}

/* Names are only debug information, so ones that repeat are no reason to refuse a block. */
static bool place_without_names(spirv_module *module, vtx_declared_struct *draft,
                                const vtx_layout **layout) {
    for (uint32_t i = 0; i < draft->desc.field_count; i++) {
        draft->fields[i].name = make_up_name(module, i);
        if (!draft->fields[i].name)
            return false;
    }
    vtx_error second = {0};
    *layout = vtx_shader_place(module->shader, draft, VTX_RULES_EXPLICIT, &second);
    if (second.status == VTX_ERROR_MEMORY)
        *module->error = second;
    return *layout != NULL;
}

static VTX_NOINLINE bool place_spirv_struct(spirv_module *module, member_list *list,
                                            const vtx_layout **layout) {
    vtx_error *error = module->error;
    *layout = vtx_shader_place(module->shader, list->draft, VTX_RULES_EXPLICIT, error);
    if (*layout ||
        (error->status == VTX_ERROR_ARGUMENT && place_without_names(module, list->draft, layout)))
        return true;
    if (error->status == VTX_ERROR_ARGUMENT)
        vtx_report(error, VTX_ERROR_UNSUPPORTED, "%s%s", error->message,
                   list->computed_length ? "; the compiler left no room for a length that is "
                                           "computed from specialization constants"
                                         : "");
    return add_context(module, shown(list->draft->desc.name), "");
}

static bool lay_out(spirv_module *module, spirv_definition *structure);

static bool add_spirv_member(spirv_module *module, const spirv_definition *structure,
                             uint32_t index, member_list *list) {
    vtx_declared_struct *draft = list->draft;
    vtx_field *field = &draft->fields[draft->desc.field_count];
    field->name = member_name(module, &structure->members[index], index);
    if (!field->name || !read_member(module, structure, index, list, field))
        return add_context(module, shown(draft->desc.name), field->name ? field->name : "");
    if (list->inner && !lay_out(module, list->inner))
        return false;
    if (list->inner && !list->inner->layout)
        *field = (vtx_field){0}; /* HLSL allows a struct without members */
    else
        draft->fields[draft->desc.field_count++].nested =
            list->inner ? &list->inner->declared->desc : NULL;
    return true;
}

static bool lay_out(spirv_module *module, spirv_definition *structure) {
    if (structure->laid_out)
        return true;
    if (module->depth == VTX_MAX_NESTING)
        return VTX_FAIL(module->error, VTX_ERROR_LIMIT,
                        "%%%" PRIu32 ": structs are nested more than %d deep", structure->id,
                        VTX_MAX_NESTING);
    member_list list = {0};
    const char *name = vtx_spirv_keep_name(module, &structure->notes);
    if (name)
        list.draft = vtx_shader_begin_struct(module->shader, name, (vtx_origin){0},
                                             spirv_member_count(structure), module->error);
    if (!list.draft)
        return false;
    structure->declared = list.draft;
    module->depth++;
    for (uint32_t i = 0; i < spirv_member_count(structure); i++)
        if (!add_spirv_member(module, structure, i, &list))
            return false;
    module->depth--;
    structure->laid_out = true;
    return list.draft->desc.field_count == 0 ||
           place_spirv_struct(module, &list, &structure->layout);
}

/* A block that holds no data is left out. */
static bool add_block(spirv_module *module, spirv_definition *structure, vtx_block *block) {
    if (!lay_out(module, structure))
        return false;
    block->layout = structure->layout;
    return !block->layout || vtx_shader_add_block(module->shader, block, module->error);
}

static bool block_kind_of(uint32_t storage_class, vtx_block_kind *kind) {
    static const uint32_t classes[] = {
        [VTX_BLOCK_UNIFORM] = STORAGE_UNIFORM,
        [VTX_BLOCK_STORAGE] = STORAGE_BUFFER,
        [VTX_BLOCK_PUSH_CONSTANT] = STORAGE_PUSH_CONSTANT,
        [VTX_BLOCK_SHADER_RECORD] = STORAGE_SHADER_RECORD,
    };
    for (size_t i = 0; i < VTX_COUNTOF(classes); i++)
        if (classes[i] == storage_class) {
            *kind = (vtx_block_kind)i;
            return true;
        }
    return false;
}

static bool read_variable(spirv_module *module, spirv_definition *variable) {
    vtx_block block = {.set = variable->notes.values[NOTE_SET],
                       .binding = variable->notes.values[NOTE_BINDING]};
    if (!block_kind_of(vtx_spirv_operand(module, variable->instruction, 3), &block.kind))
        return true;
    block.name = vtx_spirv_keep_name(module, &variable->notes);
    if (!block.name)
        return false;
    spirv_shape shape;
    if (!vtx_spirv_shape(module, vtx_spirv_variable_type(module, variable), &shape) ||
        !vtx_spirv_element_count(module, &shape, &block.count))
        return add_context(module, shown(block.name), "");
    if (!shape.core->members)
        return VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                        "%.100s: the buffer's type, %%%" PRIu32 ", is not a struct",
                        shown(block.name), shape.core->id);
    if (spirv_has(&shape.core->notes, NOTE_BUFFER_BLOCK) && block.kind == VTX_BLOCK_UNIFORM)
        block.kind = VTX_BLOCK_STORAGE;
    return add_block(module, shape.core, &block);
}

/* A reference that only function bodies use is known by the Block of what it points to. Other
 * pointer types lead to the inside of a block. */
static bool read_pointer(spirv_module *module, spirv_instruction pointer) {
    const spirv_definition *target = vtx_spirv_find(module, vtx_spirv_operand(module, pointer, 3));
    return vtx_spirv_operand(module, pointer, 2) != STORAGE_PHYSICAL_BUFFER || !target ||
           !spirv_has(&target->notes, NOTE_BLOCK) ||
           note_reference(module, vtx_spirv_find(module, vtx_spirv_operand(module, pointer, 1)));
}

bool vtx_spirv_read_blocks(spirv_module *module) {
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);) {
        if (next.opcode == OP_TYPE_POINTER && !read_pointer(module, next))
            return false;
        if (spirv_is_variable(next) &&
            !read_variable(module, vtx_spirv_find(module, vtx_spirv_operand(module, next, 2))))
            return false;
    }
    for (size_t i = 0; i < module->referenced.count; i++) { /* the list grows meanwhile */
        const uint32_t id = ((const uint32_t *)module->referenced.items)[i];
        vtx_block block = {.name = "", .kind = VTX_BLOCK_REFERENCE, .count = 1};
        if (!add_block(module, vtx_spirv_find(module, id), &block))
            return false;
    }
    return true;
}
