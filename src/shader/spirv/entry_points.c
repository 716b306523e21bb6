/* Entry points, and the inputs of those of the vertex stage. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"
#include "language/marks.h"

#include <string.h>

/* A walk through the inputs of one entry point. */
typedef struct input_walk {
    spirv_module *module;
    uint32_t steps; /* arrays of structs of empty structs take time, but no locations */
    vtx_input next; /* the name and the location that the next input gets */
    bool has_location;
} input_walk;

enum {
    MOST_STEPS = 4 * VTX_MAX_INPUT_LOCATIONS
};

/* Out of line, so that the shape stays out of the recursion. */
static VTX_NOINLINE spirv_definition *element_of(const spirv_module *module, spirv_definition *type,
                                                 uint32_t *count, bool *is_array) {
    spirv_shape shape;
    if (!vtx_spirv_shape(module, type, &shape) || !vtx_spirv_element_count(module, &shape, count))
        return NULL;
    *is_array = shape.rank > 0;
    return shape.core;
}

static bool add_input(input_walk *walk, const spirv_definition *type, uint32_t length) {
    const spirv_module *module = walk->module;
    if (!walk->has_location)
        return VTX_FAIL(module->error, VTX_ERROR_PARSE, "vertex input %.100s has no Location",
                        walk->next.name);
    walk->next.length = length;
    if (!vtx_spirv_plain_type(module, type, &walk->next.type) ||
        !vtx_shader_add_input(module->shader, &walk->next, module->error))
        return false;
    walk->next.location += (uint32_t)vtx_input_locations(&walk->next);
    if (walk->next.semantic)
        walk->next.semantic_index +=
            VTX_MAX(length, 1) * vtx_type_describe(walk->next.type).columns;
    return true;
}

/* The semantic stands in a decoration if the compiler was asked for it, and DXC always puts it in
 * the name. */
static bool keep_semantic(const spirv_module *module, spirv_notes *notes) {
    const bool is_in_name = notes->semantic == 0;
    vtx_input *kept = vtx_pool_allocate(module->scratch, 1, sizeof *kept, module->error);
    if (!kept)
        return false;
    notes->kept_semantic = kept;
    if (is_in_name && vtx_spirv_search_string(module, notes->name, VTX_DXC_INPUT_PREFIX) != 0)
        return true;
    char *text = vtx_spirv_copy_string(module, is_in_name ? notes->name : notes->semantic,
                                       &module->shader->pool);
    if (text)
        vtx_set_semantic(kept, text + (is_in_name ? strlen(VTX_DXC_INPUT_PREFIX) : 0));
    return text || module->error->status != VTX_ERROR_MEMORY;
}

/* Of a variable or a member. What has no name or location of its own takes what is under way. */
static bool take_input_notes(input_walk *walk, spirv_notes *notes) {
    if (spirv_has(notes, NOTE_LOCATION)) {
        walk->next.location = notes->values[NOTE_LOCATION];
        walk->has_location = true;
    }
    walk->next.component = notes->values[NOTE_COMPONENT];
    if (notes->name != 0)
        walk->next.name = vtx_spirv_keep_name(walk->module, notes);
    if (!walk->next.name || (!notes->kept_semantic && !keep_semantic(walk->module, notes)))
        return false;
    if (notes->kept_semantic->semantic) {
        walk->next.semantic = notes->kept_semantic->semantic;
        walk->next.semantic_index = notes->kept_semantic->semantic_index;
    }
    return true;
}

static bool visit_input(input_walk *walk, spirv_notes *notes, spirv_definition *type,
                        uint32_t depth) {
    const spirv_module *module = walk->module;
    if (++walk->steps > MOST_STEPS || depth > VTX_MAX_NESTING)
        return VTX_FAIL(module->error, VTX_ERROR_LIMIT,
                        "a vertex entry point has more than %d inputs, or nests them too deeply",
                        VTX_MAX_INPUT_LOCATIONS);
    if (spirv_has(notes, NOTE_BUILT_IN))
        return true;
    uint32_t count = 0;
    bool is_array = false;
    const spirv_definition *element = element_of(module, type, &count, &is_array);
    if (!element || !take_input_notes(walk, notes))
        return false;
    if (!element->structure)
        return add_input(walk, element, is_array ? count : 0);
    const uint32_t members = spirv_member_count(element);
    const char *const name = walk->next.name;
    for (uint64_t i = 0; i < (uint64_t)count * members; i++) {
        walk->next.name = name;
        const uint32_t member = (uint32_t)(i % members);
        spirv_definition *inner = vtx_spirv_follow(module, element, 2 + member);
        if (!inner || !visit_input(walk, &element->structure->members[member], inner, depth + 1))
            return false;
    }
    return true;
}

static bool read_spirv_inputs(spirv_module *module, spirv_instruction entry, uint32_t name_length) {
    input_walk walk = {.module = module};
    for (uint32_t i = 3 + name_length / 4 + 1; i < entry.length; i++) {
        spirv_definition *variable = vtx_spirv_find(module, vtx_spirv_operand(module, entry, i));
        if (!variable || !spirv_is_variable(variable->instruction))
            return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                            "word %" PRIu32 ": an entry point lists what is no variable",
                            entry.at + i);
        const bool listed_before = variable->listed_by == entry.at; /* allowed up to SPIR-V 1.3 */
        if (listed_before || vtx_spirv_operand(module, variable->instruction, 3) != STORAGE_INPUT)
            continue;
        variable->listed_by = entry.at;
        walk.next = (vtx_input){.name = ""};
        walk.has_location = false;
        spirv_definition *type = vtx_spirv_variable_type(module, variable);
        if (!type || !visit_input(&walk, &variable->notes, type, 0))
            return false;
    }
    return true;
}

/* 0 for a model that is not known. */
static vtx_stage stage_of_model(uint32_t model) {
    static const struct {
        uint32_t model;
        vtx_stage stage;
    } others[] = {
        {EXECUTION_MODEL_KERNEL, VTX_STAGE_COMPUTE},
        {EXECUTION_MODEL_TASK, VTX_STAGE_TASK},
        {EXECUTION_MODEL_TASK_NV, VTX_STAGE_TASK},
        {EXECUTION_MODEL_MESH, VTX_STAGE_MESH},
        {EXECUTION_MODEL_MESH_NV, VTX_STAGE_MESH},
        {EXECUTION_MODEL_RAYGEN, VTX_STAGE_RAYGEN},
        {EXECUTION_MODEL_INTERSECTION, VTX_STAGE_INTERSECTION},
        {EXECUTION_MODEL_ANY_HIT, VTX_STAGE_ANY_HIT},
        {EXECUTION_MODEL_CLOSEST_HIT, VTX_STAGE_CLOSEST_HIT},
        {EXECUTION_MODEL_MISS, VTX_STAGE_MISS},
        {EXECUTION_MODEL_CALLABLE, VTX_STAGE_CALLABLE},
    };
    for (size_t i = 0; i < VTX_COUNTOF(others); i++)
        if (others[i].model == model)
            return others[i].stage;
    return (vtx_stage)(model <= EXECUTION_MODEL_COMPUTE ? 1U << model : 0);
}

/* The function that word `index` of an instruction names, or NULL. */
static spirv_definition *function_at(const spirv_module *module, spirv_instruction instruction,
                                     uint32_t index) {
    spirv_definition *found = vtx_spirv_find(module, vtx_spirv_operand(module, instruction, index));
    return found && found->function ? found : NULL;
}

static void take_local_size(const spirv_module *module, spirv_instruction mode) {
    const spirv_definition *entry = function_at(module, mode, 1);
    const uint32_t which = vtx_spirv_operand(module, mode, 2);
    for (uint32_t i = 0; entry && i < 3; i++) {
        const uint32_t operand = vtx_spirv_operand(module, mode, 3 + i);
        const spirv_definition *constant = vtx_spirv_find(module, operand);
        if (which == MODE_LOCAL_SIZE)
            entry->function->local_size[i] = operand;
        else if (which == MODE_LOCAL_SIZE_ID && constant && constant->value)
            entry->function->local_size[i] = (uint32_t)constant->value->components[0];
    }
}

/* The constant that is gl_WorkGroupSize, which goes before every execution mode; or NULL. */
static const spirv_value *find_workgroup_size(const spirv_module *module) {
    for (size_t i = 0; i < module->definition_count; i++) {
        const spirv_definition *next = &module->definitions[i];
        if (next->value && next->notes.values[NOTE_BUILT_IN] == BUILT_IN_WORKGROUP_SIZE)
            return next->value;
    }
    return NULL;
}

static bool read_spirv_entry_point(spirv_module *module, spirv_instruction entry,
                                   const spirv_value *workgroup_size) {
    vtx_stage_info info = {.stage = stage_of_model(vtx_spirv_operand(module, entry, 1))};
    uint32_t name_length = 0;
    if (!vtx_spirv_measure_string(module, entry, 3, &name_length) ||
        (info.stage == VTX_STAGE_VERTEX && !read_spirv_inputs(module, entry, name_length)))
        return false;
    const bool keeps_name = info.stage == VTX_STAGE_VERTEX || name_length <= VTX_MAX_NAME_LENGTH;
    info.name = vtx_spirv_copy_string(module, keeps_name ? entry.at + 3 : 0, &module->shader->pool);
    spirv_definition *function = function_at(module, entry, 2);
    const vtx_users users = vtx_user_at(module->shader->stages.count, info.stage);
    vtx_add_users(&module->everyone, users);
    if (function)
        vtx_add_users(&function->users, users);
    for (size_t i = 0; function && vtx_has_workgroups(info.stage) && i < 3; i++)
        info.workgroup_size[i] = workgroup_size ? (uint32_t)workgroup_size->components[i]
                                                : function->function->local_size[i];
    return info.name && vtx_shader_add_stage(module->shader, &info, module->error);
}

bool vtx_spirv_read_entry_points(spirv_module *module) {
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);)
        if (next.opcode == OP_EXECUTION_MODE || next.opcode == OP_EXECUTION_MODE_ID)
            take_local_size(module, next);
    const spirv_value *workgroup_size = find_workgroup_size(module);
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);)
        if (next.opcode == OP_ENTRY_POINT && !read_spirv_entry_point(module, next, workgroup_size))
            return false;
    return true;
}
