/* Buffer variables, buffers in a descriptor heap, and what buffer references point to. */
#include "shader/spirv/module.h"

#include "core/layout/range.h"

/* Finds the buffer references in a struct and in those within it, looking at each struct once. The
 * struct has a layout, so its types are sound and it is not nested too deeply. */
static bool note_references(spirv_module *module, const spirv_definition *structure);

static bool note_reference(spirv_module *module, const spirv_definition *pointer) {
    const spirv_definition *target = vtx_spirv_find(module, spirv_word_of(module, pointer, 3));
    if (!target || !target->structure || target->structure->is_referenced)
        return true;
    target->structure->is_referenced = true;
    return vtx_list_push(&module->referenced, module->scratch, &target->id, sizeof target->id,
                         module->error);
}

/* Out of line, so that the shape stays out of the recursion. */
static VTX_NOINLINE const spirv_definition *
core_of_member(const spirv_module *module, const spirv_definition *structure, uint32_t index) {
    spirv_shape shape;
    return vtx_spirv_shape(module, vtx_spirv_follow(module, structure, 2 + index), &shape)
               ? shape.core
               : NULL;
}

static bool note_references(spirv_module *module, const spirv_definition *structure) {
    if (structure->structure->is_in_block || structure->structure->declared->desc.field_count == 0)
        return true;
    structure->structure->is_in_block = true;
    for (uint32_t i = 0; i < spirv_member_count(structure); i++) {
        const spirv_definition *core = core_of_member(module, structure, i);
        if (!core || (core->structure && !note_references(module, core)) ||
            (core->instruction.opcode == OP_TYPE_POINTER && !note_reference(module, core)))
            return false;
    }
    return true;
}

/* Leaves block->layout NULL if the struct holds no data. */
static bool lay_out_block(spirv_module *module, const spirv_definition *structure,
                          vtx_block *block) {
    const spirv_struct *made = structure->structure;
    vtx_error *error = module->error;
    const spirv_problem *problem = made->undescribed.reason ? &made->undescribed : &made->unplaced;
    if (problem->reason)
        return VTX_FAIL(error, problem->status, "%s", problem->reason);
    if (made->declared->desc.field_count == 0)
        return true;
    block->layout = vtx_shader_place(module->shader, made->declared, VTX_RULES_EXPLICIT, error);
    if (!block->layout) {
        if (error->status == VTX_ERROR_ARGUMENT)
            vtx_report(error, VTX_ERROR_UNSUPPORTED, "%s%s", error->message,
                       made->computed_length ? "; the compiler left no room for a length that "
                                               "comes from specialization constants"
                                             : "");
        return false;
    }
    /* An EXPLICIT layout is aligned only as its scalars are, but wgpu pads a block as WGSL does. */
    if (made->wgsl_align != 0 &&
        (block->kind == VTX_BLOCK_UNIFORM || block->kind == VTX_BLOCK_STORAGE))
        block->min_binding_size = vtx_min_binding_size(block->layout, made->wgsl_align);
    return note_references(module, structure);
}

/* `type` is what the block holds. One that is valid but has no layout is set aside. */
static bool describe_block(spirv_module *module, const spirv_definition *type, vtx_block *block) {
    if (!type->structure)
        vtx_report(module->error, VTX_ERROR_UNSUPPORTED,
                   "%.100s: the buffer's type, %%%" PRIu32 ", is not a struct",
                   *block->name ? block->name : "(unnamed)", type->id);
    else if (lay_out_block(module, type, block))
        return true;
    return module->error->status == VTX_ERROR_UNSUPPORTED &&
           vtx_shader_omit_block(module->shader, block,
                                 type->notes.kept_name ? type->notes.kept_name : "", module->error);
}

static bool add_unbound_block(spirv_module *module, const spirv_definition *type,
                              vtx_block *block) {
    return describe_block(module, type, block) &&
           (!block->layout || vtx_shader_add_block(module->shader, block, module->error));
}

static bool block_kind_of(uint32_t storage_class, const spirv_definition *type,
                          vtx_block_kind *kind) {
    static const uint32_t classes[] = {
        [VTX_BLOCK_UNIFORM] = STORAGE_UNIFORM,
        [VTX_BLOCK_STORAGE] = STORAGE_BUFFER,
        [VTX_BLOCK_PUSH_CONSTANT] = STORAGE_PUSH_CONSTANT,
        [VTX_BLOCK_SHADER_RECORD] = STORAGE_SHADER_RECORD,
    };
    if (type && storage_class == STORAGE_UNIFORM && spirv_has(&type->notes, NOTE_BUFFER_BLOCK))
        storage_class = STORAGE_BUFFER; /* as before SPIR-V 1.3 */
    for (size_t i = 0; i < VTX_COUNTOF(classes); i++)
        if (classes[i] == storage_class) {
            *kind = (vtx_block_kind)i;
            return true;
        }
    return false;
}

/* `type` is NULL for an untyped variable that names none. */
static bool add_buffer(spirv_module *module, const spirv_definition *variable,
                       const spirv_definition *type, vtx_block *block) {
    if (type && !describe_block(module, type, block))
        return false;
    vtx_resource resource = vtx_resource_of_block(block);
    const uint32_t notes =
        variable->notes.present | (type && type->structure ? type->structure->shared_notes : 0);
    if (*resource.name == '\0' && type && type->notes.kept_name)
        resource.name = type->notes.kept_name;
    resource.readable = !(notes >> NOTE_NON_READABLE & 1);
    resource.writable &= !(notes >> NOTE_NON_WRITABLE & 1);
    return vtx_shader_add_resource(module->shader, &resource, module->error);
}

static bool read_variable(spirv_module *module, spirv_definition *variable) {
    const uint32_t storage_class = spirv_word_of(module, variable, 3);
    vtx_block block = {.set = variable->notes.values[NOTE_SET],
                       .binding = variable->notes.values[NOTE_BINDING],
                       .count = 1,
                       .stages = variable->users.stages,
                       .entry_points = variable->users.entry_points};
    if (!block_kind_of(storage_class, NULL, &block.kind))
        return vtx_spirv_read_resource(module, variable);
    block.name = vtx_spirv_keep_name(module, &variable->notes);
    if (!block.name)
        return false;
    spirv_shape shape = {0};
    if (spirv_has_type(variable) &&
        (!vtx_spirv_shape(module, vtx_spirv_variable_type(module, variable), &shape) ||
         !vtx_spirv_element_count(module, &shape, &block.count)))
        return vtx_spirv_add_context(module, block.name, "");
    block_kind_of(storage_class, shape.core, &block.kind);
    if (block.kind == VTX_BLOCK_UNIFORM || block.kind == VTX_BLOCK_STORAGE)
        return add_buffer(module, variable, shape.core, &block);
    return !shape.core || add_unbound_block(module, shape.core, &block);
}

/* A reference that only function bodies use is known by the Block of what it points to.
 * Other pointer types lead to the inside of a block. */
static bool read_pointer(spirv_module *module, const spirv_definition *pointer) {
    const spirv_definition *target = vtx_spirv_find(module, spirv_word_of(module, pointer, 3));
    return spirv_word_of(module, pointer, 2) != STORAGE_PHYSICAL_BUFFER || !target ||
           !spirv_has(&target->notes, NOTE_BLOCK) || note_reference(module, pointer);
}

static bool read_heap_block(spirv_module *module, const spirv_definition *type) {
    vtx_block block = {.name = "",
                       .binding = VTX_NO_BINDING,
                       .count = VTX_RUNTIME_SIZED,
                       .stages = type->users.stages,
                       .entry_points = type->users.entry_points};
    return !block_kind_of(type->structure->heap_class, type, &block.kind) ||
           add_unbound_block(module, type, &block);
}

bool vtx_spirv_read_variables(spirv_module *module) {
    for (size_t i = 0; i < module->definition_count; i++) {
        spirv_definition *next = &module->definitions[i];
        if ((next->instruction.opcode == OP_TYPE_POINTER && !read_pointer(module, next)) ||
            (spirv_is_variable(next->instruction) && !read_variable(module, next)) ||
            (next->structure && !read_heap_block(module, next)))
            return false;
    }
    for (size_t i = 0; i < module->referenced.count; i++) { /* the list grows meanwhile */
        const uint32_t id = ((const uint32_t *)module->referenced.items)[i];
        vtx_block block = {
            .name = "", .kind = VTX_BLOCK_REFERENCE, .count = 1, .stages = module->everyone.stages};
        if (!add_unbound_block(module, vtx_spirv_find(module, id), &block))
            return false;
    }
    return true;
}
