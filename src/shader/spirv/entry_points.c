/* Vertex entry points and their inputs. */
#include "shader/spirv/module.h"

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
    return true;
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
    return walk->next.name != NULL;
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
    if (!element->members)
        return add_input(walk, element, is_array ? count : 0);
    const uint32_t members = spirv_member_count(element);
    const char *const name = walk->next.name;
    for (uint64_t i = 0; i < (uint64_t)count * members; i++) {
        walk->next.name = name;
        const uint32_t member = (uint32_t)(i % members);
        spirv_definition *inner = vtx_spirv_follow(module, element, 2 + member);
        if (!inner || !visit_input(walk, &element->members[member], inner, depth + 1))
            return false;
    }
    return true;
}

static bool read_spirv_entry_point(spirv_module *module, spirv_instruction entry) {
    uint32_t name_length = 0;
    if (!vtx_spirv_measure_string(module, entry, 3, &name_length))
        return false;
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
    const char *name = vtx_spirv_copy_string(module, entry.at + 3, &module->shader->pool);
    const vtx_stage_info stage = {.name = name, .stage = VTX_STAGE_VERTEX};
    return name && vtx_shader_add_stage(module->shader, &stage, module->error);
}

bool vtx_spirv_read_entry_points(spirv_module *module) {
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);)
        if (next.opcode == OP_ENTRY_POINT &&
            vtx_spirv_operand(module, next, 1) == EXECUTION_MODEL_VERTEX &&
            !read_spirv_entry_point(module, next))
            return false;
    return true;
}
