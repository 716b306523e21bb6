#include "shader/source/bindings.h"

#include "core/base/arithmetic.h"
#include "shader/source/packing.h"

/* Function bodies are not read, so the entry point may use anything. */
static uint32_t possible_stages(const source_unit *unit) {
    return unit->desc->stage != 0 ? (uint32_t)unit->desc->stage : VTX_ALL_STAGES;
}

bool vtx_binding_describe_block(source_parser *parser, const source_binding *variable,
                                source_struct *members, vtx_rules rules, vtx_block *block) {
    *block = (vtx_block){
        .name = variable->name ? vtx_parser_keep(parser, variable->name, variable->at) : "",
        .set = variable->set,
        .binding = variable->binding,
        .count = variable->count,
        .stages = possible_stages(parser->unit),
        .origin = vtx_file_origin(parser->unit, variable->at),
    };
    if (!block->name || !vtx_cursor_check(&parser->cursor, members->problem))
        return false;
    return !members->has_data || (block->layout = vtx_packing_place(parser, members, rules));
}

bool vtx_binding_add_block(source_parser *parser, const source_binding *variable,
                           const source_struct *members, const vtx_block *block) {
    source_unit *unit = parser->unit;
    if (block->kind != VTX_BLOCK_UNIFORM && block->kind != VTX_BLOCK_STORAGE)
        return !block->layout || vtx_shader_add_block(unit->shader, block, unit->error);
    vtx_resource resource = vtx_resource_of_block(block);
    if (!variable->name && !(resource.name = vtx_parser_keep(parser, members->name, members->at)))
        return false;
    resource.readable &= !variable->is_writeonly;
    resource.writable &= !variable->is_readonly;
    return vtx_shader_add_resource(unit->shader, &resource, unit->error);
}

/* HLSL's ConstantBuffer<T> is a block of T. A StructuredBuffer<T> is a block with one member, an
 * array of T, and both have the variable's name. */
static VTX_NOINLINE bool add_typed_buffer(source_parser *parser, const source_binding *variable,
                                          const source_opaque *opaque) {
    const source_type *element = &opaque->element;
    if (!vtx_cursor_check(&parser->cursor, element->problem))
        return false;
    source_struct *members = element->structure;
    const bool is_array = opaque->rules == VTX_RULES_HLSL_STRUCTURED;
    if (is_array || !members || element->array[0] != 0 || members->levels == 0) {
        source_member member = {.name = variable->name, .type = *element, .at = variable->at};
        if (is_array && element->array[VTX_MAX_ARRAY_RANK - 1] != 0)
            return PARSER_FAIL(parser, variable, VTX_ERROR_UNSUPPORTED,
                               "%.60s: its elements have too many dimensions",
                               variable->name->text);
        if (is_array) {
            memcpy(member.type.array + 1, element->array, sizeof element->array - sizeof(uint32_t));
            member.type.array[0] = VTX_RUNTIME_SIZED;
        }
        members = vtx_parser_begin_struct(parser, variable->name, variable->at);
        if (!members || !vtx_parser_end_struct(parser, members, &(vtx_list){&member, 1, 1}, 0))
            return false;
    }
    source_binding buffer = *variable;
    buffer.is_readonly = !opaque->resource.writable;
    buffer.is_writeonly = !opaque->resource.readable;
    vtx_block block;
    if (!vtx_binding_describe_block(parser, &buffer, members, opaque->rules, &block))
        return false;
    const bool is_uniform = opaque->resource.kind == VTX_RESOURCE_UNIFORM_BUFFER;
    block.kind = is_uniform ? VTX_BLOCK_UNIFORM : VTX_BLOCK_STORAGE;
    return vtx_binding_add_block(parser, &buffer, members, &block);
}

static VTX_NOINLINE bool add_plain_resource(source_parser *parser, const source_binding *variable,
                                            const source_opaque *opaque) {
    source_unit *unit = parser->unit;
    vtx_resource resource = opaque->resource;
    resource.name = vtx_parser_keep(parser, variable->name, variable->at);
    resource.set = variable->set;
    resource.binding = variable->binding;
    resource.count = variable->count;
    resource.readable &= !variable->is_writeonly;
    resource.writable &= !variable->is_readonly;
    resource.format = variable->format;
    resource.stages = possible_stages(unit);
    resource.origin = vtx_file_origin(unit, variable->at);
    return resource.name && vtx_shader_add_resource(unit->shader, &resource, unit->error);
}

/* The compiler chooses the bindings of a struct's resources. */
static VTX_NOINLINE source_binding *bind_member(source_parser *parser, const source_binding *outer,
                                                const source_member *member) {
    if (!vtx_file_spend(parser->unit, outer->at, 32))
        return NULL;
    const uint64_t count = (uint64_t)outer->count * vtx_type_element_count(&member->type);
    const source_binding inner = {.name = vtx_parser_join(parser, outer->name, ".", member->name),
                                  .at = outer->at,
                                  .set = outer->set,
                                  .binding = VTX_NO_BINDING,
                                  .count = (uint32_t)VTX_MIN(count, VTX_RUNTIME_SIZED)};
    return inner.name ? vtx_unit_copy(parser->unit, &inner, sizeof inner) : NULL;
}

bool vtx_binding_add_resources(source_parser *parser, const source_binding *variable,
                               const source_type *type) {
    const source_opaque *opaque = type->opaque;
    if (opaque && opaque->is_resource)
        return vtx_cursor_check(&parser->cursor, type->problem) &&
               (opaque->has_layout ? add_typed_buffer(parser, variable, opaque)
                                   : add_plain_resource(parser, variable, opaque));
    const source_struct *structure = type->structure;
    if (!structure || !structure->has_resources)
        return true;
    if (!vtx_file_spend(parser->unit, variable->at, structure->member_count) ||
        !vtx_cursor_descend(&parser->cursor, 2 * EXPRESSION_WEIGHT))
        return false;
    for (uint32_t i = 0; i < structure->member_count; i++) {
        const source_member *member = &structure->members[i];
        if (member->type.numbers.scalar != VTX_TYPE_NONE)
            continue;
        const source_binding *inner = bind_member(parser, variable, member);
        if (!inner || !vtx_binding_add_resources(parser, inner, &member->type))
            return false;
    }
    parser->cursor.depth -= 2 * EXPRESSION_WEIGHT;
    return true;
}

bool vtx_binding_add_stage(source_parser *parser, const uint32_t workgroup_size[3], uint32_t at) {
    source_unit *unit = parser->unit;
    const char *name = source_entry_name(unit);
    vtx_stage_info stage = {.name =
                                vtx_shader_keep_name(unit->shader, name, strlen(name), unit->error),
                            .stage = unit->desc->stage};
    if (stage.stage & (VTX_STAGE_COMPUTE | VTX_STAGE_TASK | VTX_STAGE_MESH))
        memcpy(stage.workgroup_size, workgroup_size, sizeof stage.workgroup_size);
    return (stage.name && vtx_shader_add_stage(unit->shader, &stage, unit->error)) ||
           vtx_file_blame(unit, at);
}
