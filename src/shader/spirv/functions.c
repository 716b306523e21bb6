/* Which entry points may use each variable. A function uses the variables whose ids stand among its
 * operands, and has the entry points of all that call it. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"

enum {
    FILTER_BITS = 4096,
    TRACKED_VALUES = 64
};

/* A value that was loaded from a texture's or a sampler's variable, or made of two such. */
typedef struct opaque_value {
    uint32_t id;
    spirv_definition *variables[2];
} opaque_value;

typedef struct body_walk {
    spirv_module *module;
    /* A bit for each variable's id modulo FILTER_BITS, which spares most operands a look-up. */
    uint32_t filter[FILTER_BITS / 32];
    /* The newest, by id modulo their number. Compilers load such values just before using them. */
    opaque_value values[TRACKED_VALUES];
    spirv_definition *ready; /* the functions whose callers have all been read, as a stack */
    bool uses_heap;
} body_walk;

/* Steps through a function's body, from its OpFunction. False after the last instruction. */
static bool next_in_body(const spirv_module *module, spirv_instruction *instruction) {
    *instruction = vtx_spirv_instruction_at(module, instruction->at + instruction->length);
    return instruction->opcode != OP_FUNCTION_END && instruction->opcode != OP_FUNCTION;
}

static spirv_definition *callee_of(const spirv_module *module, spirv_instruction instruction) {
    spirv_definition *callee =
        instruction.opcode == OP_FUNCTION_CALL
            ? vtx_spirv_find(module, vtx_spirv_operand(module, instruction, 3))
            : NULL;
    return callee && callee->function ? callee : NULL;
}

/* Whether a word may be the id of a variable. A literal that looks like one would only add a stage,
 * so it is enough to know the instructions whose literals are common. */
static bool may_name_variable(uint32_t opcode, uint32_t word) {
    switch (opcode) {
    case OP_LINE:
    case OP_VECTOR_SHUFFLE:
    case OP_COMPOSITE_EXTRACT:
    case OP_LOOP_MERGE:
    case OP_SELECTION_MERGE:
    case OP_BRANCH_CONDITIONAL:
    case OP_SWITCH:
        return false;
    case OP_STORE:
    case OP_COPY_MEMORY:
        return word <= 2;
    case OP_LOAD:
    case OP_ARRAY_LENGTH:
    case OP_COMPOSITE_INSERT:
        return word == 3;
    case OP_VARIABLE:
        return word == 4;
    case OP_EXT_INST:
        return word > 4;
    default:
        return !(opcode >= OP_IMAGE_SAMPLE && opcode <= OP_IMAGE_WRITE) &&
               !(opcode >= OP_IMAGE_SPARSE_SAMPLE && opcode <= OP_IMAGE_SPARSE_READ) &&
               !(opcode >= OP_GROUP_ELECT && opcode <= OP_GROUP_QUAD_SWAP);
    }
}

static spirv_definition *variable_with_id(const body_walk *walk, uint32_t id) {
    if (!(walk->filter[id % FILTER_BITS / 32] >> id % 32 & 1))
        return NULL;
    spirv_definition *found = vtx_spirv_find(walk->module, id);
    return found && spirv_is_variable(found->instruction) ? found : NULL;
}

static opaque_value opaque_operand(const body_walk *walk, spirv_instruction instruction,
                                   uint32_t index) {
    const uint32_t id = vtx_spirv_operand(walk->module, instruction, index);
    const opaque_value *tracked = &walk->values[id % TRACKED_VALUES];
    return tracked->id == id ? *tracked : (opaque_value){id, {variable_with_id(walk, id), NULL}};
}

static bool compares_depth(uint32_t opcode) {
    const uint32_t dense = opcode >= OP_IMAGE_SPARSE_SAMPLE
                               ? opcode - (OP_IMAGE_SPARSE_SAMPLE - OP_IMAGE_SAMPLE)
                               : opcode;
    return dense == OP_IMAGE_SAMPLE_DREF || dense == OP_IMAGE_SAMPLE_DREF + 1 ||
           dense == OP_IMAGE_SAMPLE_PROJ_DREF || dense == OP_IMAGE_SAMPLE_PROJ_DREF + 1 ||
           dense == OP_IMAGE_DREF_GATHER;
}

/* SPIR-V has one type for all samplers, so one that compares is known only by its use. */
static void track_opaque_values(body_walk *walk, spirv_instruction instruction) {
    const uint32_t opcode = instruction.opcode;
    const bool is_compared = compares_depth(opcode);
    if (!is_compared && opcode != OP_LOAD && opcode != OP_ACCESS_CHAIN &&
        opcode != OP_COPY_OBJECT && opcode != OP_SAMPLED_IMAGE)
        return;
    opaque_value value = opaque_operand(walk, instruction, 3);
    if (opcode == OP_SAMPLED_IMAGE) {
        value.variables[1] = opaque_operand(walk, instruction, 4).variables[0];
        walk->module->pairs_samplers = true;
    }
    for (size_t i = 0; is_compared && i < VTX_COUNTOF(value.variables); i++)
        if (value.variables[i])
            value.variables[i]->is_compared = true;
    value.id = vtx_spirv_operand(walk->module, instruction, 2);
    if (!is_compared && (value.variables[0] || value.variables[1]))
        walk->values[value.id % TRACKED_VALUES] = value;
}

/* A buffer in a descriptor heap has no variable. Its struct is named by the pointer that is made
 * from the descriptor or, if that is untyped, by the access chains. */
static void note_heap_block(body_walk *walk, spirv_instruction instruction, vtx_users users) {
    const spirv_module *module = walk->module;
    const bool is_chain = instruction.opcode == OP_UNTYPED_ACCESS_CHAIN;
    walk->uses_heap |= instruction.opcode == OP_BUFFER_POINTER;
    if (!walk->uses_heap || !(is_chain || instruction.opcode == OP_BUFFER_POINTER))
        return;
    const spirv_definition *pointer =
        vtx_spirv_find(module, vtx_spirv_operand(module, instruction, 1));
    if (!pointer || (is_chain && variable_with_id(walk, vtx_spirv_operand(module, instruction, 4))))
        return;
    spirv_definition *type =
        vtx_spirv_find(module, is_chain ? vtx_spirv_operand(module, instruction, 3)
                                        : spirv_word_of(module, pointer, 3));
    if (!type || !type->structure || (is_chain && !spirv_has(&type->notes, NOTE_BLOCK)))
        return;
    type->structure->heap_class = spirv_word_of(module, pointer, 2);
    vtx_add_users(&type->users, users);
}

static void mark_ready(body_walk *walk, spirv_definition *function) {
    function->function->next_ready = walk->ready;
    walk->ready = function;
}

static void read_body(body_walk *walk, const spirv_definition *function, vtx_users users) {
    const spirv_module *module = walk->module;
    function->function->is_read = true;
    for (spirv_instruction next = function->instruction; next_in_body(module, &next);) {
        for (uint32_t word = 1; word < next.length; word++) {
            spirv_definition *variable =
                variable_with_id(walk, vtx_spirv_word(module, next.at + word));
            if (variable && may_name_variable(next.opcode, word))
                vtx_add_users(&variable->users, users);
        }
        track_opaque_values(walk, next);
        note_heap_block(walk, next, users);
        spirv_definition *callee = callee_of(module, next);
        if (!callee)
            continue;
        vtx_add_users(&callee->users, users);
        if (--callee->function->unread_calls == 0)
            mark_ready(walk, callee);
    }
}

static void count_calls(const spirv_module *module, const spirv_definition *function) {
    for (spirv_instruction next = function->instruction; next_in_body(module, &next);) {
        const spirv_definition *callee = callee_of(module, next);
        if (callee)
            callee->function->unread_calls++;
    }
}

/* Each function is read once, after all its callers. */
void vtx_spirv_find_users(spirv_module *module) {
    body_walk walk = {.module = module};
    spirv_definition *const end = module->definitions + module->definition_count;
    for (const spirv_definition *next = module->definitions; next < end; next++) {
        if (spirv_is_variable(next->instruction))
            walk.filter[next->id % FILTER_BITS / 32] |= 1U << next->id % 32;
        if (next->function)
            count_calls(module, next);
    }
    for (spirv_definition *next = module->definitions; next < end; next++)
        if (next->function && next->function->unread_calls == 0)
            mark_ready(&walk, next);
    while (walk.ready) {
        const spirv_definition *function = walk.ready;
        walk.ready = function->function->next_ready;
        read_body(&walk, function, function->users);
    }
    for (const spirv_definition *next = module->definitions; next < end; next++)
        if (next->function && !next->function->is_read) /* it calls itself, which is not valid */
            read_body(&walk, next, module->everyone);
}
