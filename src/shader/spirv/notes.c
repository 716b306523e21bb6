/* Names and decorations. */
#include "shader/spirv/module.h"

#include <string.h>

static char string_byte(const spirv_module *module, uint32_t at, uint32_t index) {
    const size_t byte = (size_t)at * 4 + (module->big_endian ? index ^ 3 : index);
    return ((const char *)module->bytes)[byte];
}

bool vtx_spirv_measure_string(const spirv_module *module, spirv_instruction instruction,
                              uint32_t index, uint32_t *length) {
    for (*length = 0; index + *length / 4 < instruction.length; ++*length)
        if (string_byte(module, instruction.at + index, *length) == '\0')
            return true;
    return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                    "word %" PRIu32 ": a string runs past the end of its instruction",
                    instruction.at);
}

char *vtx_spirv_copy_string(const spirv_module *module, uint32_t at, vtx_pool *pool) {
    uint32_t length = 0;
    while (at != 0 && string_byte(module, at, length) != '\0')
        length++;
    char *copy = vtx_allocate_name(pool, length, module->error);
    for (uint32_t i = 0; copy && i < length; i++)
        copy[i] = string_byte(module, at, i);
    return copy;
}

const char *vtx_spirv_keep_name(spirv_module *module, spirv_notes *notes) {
    if (!notes->kept_name)
        notes->kept_name = vtx_spirv_copy_string(module, notes->name, &module->shader->pool);
    return notes->kept_name;
}

const char *vtx_spirv_name_or_none(spirv_module *module, spirv_notes *notes) {
    if (!vtx_spirv_keep_name(module, notes) && module->error->status == VTX_ERROR_LIMIT)
        notes->kept_name = "";
    return notes->kept_name;
}

int vtx_spirv_search_string(const spirv_module *module, uint32_t at, const char *text) {
    char start[64 + 1] = "";
    for (uint32_t i = 0; at != 0 && i + 1 < sizeof start; i++) {
        start[i] = string_byte(module, at, i);
        if (start[i] == '\0')
            break;
    }
    const char *found = strstr(start, text);
    return found ? (int)(found - start) : -1;
}

/* NULL for what the index does not hold, such as a local variable. */
static spirv_notes *notes_of_id(const spirv_module *module, spirv_instruction instruction,
                                uint32_t index) {
    spirv_definition *target =
        vtx_spirv_find(module, vtx_spirv_operand(module, instruction, index));
    return target ? &target->notes : NULL;
}

/* Likewise, for the struct and the member number at words `index` and `index + 1`. Optimizers leave
 * the names of removed members behind, so one that does not exist is no error. */
static spirv_notes *notes_of_member(const spirv_module *module, spirv_instruction instruction,
                                    uint32_t index) {
    spirv_definition *target =
        vtx_spirv_find(module, vtx_spirv_operand(module, instruction, index));
    const uint32_t member = vtx_spirv_operand(module, instruction, index + 1);
    return target && target->structure && member < spirv_member_count(target)
               ? &target->structure->members[member]
               : NULL;
}

static bool take_name(const spirv_module *module, spirv_instruction instruction, uint32_t index,
                      spirv_notes *notes) {
    uint32_t length = 0;
    if (!vtx_spirv_measure_string(module, instruction, index, &length))
        return false;
    if (notes && length > 0)
        notes->name = instruction.at + index;
    return true;
}

static void set_note(spirv_notes *notes, uint32_t note, uint32_t value) {
    notes->present |= 1U << note;
    if (note < NOTES_WITH_A_VALUE)
        notes->values[note] = value;
}

static bool take_decoration(const spirv_module *module, spirv_instruction instruction,
                            uint32_t index, spirv_notes *notes) {
    static const uint32_t decorations[] = {
        [NOTE_OFFSET] = DECORATION_OFFSET,
        [NOTE_ARRAY_STRIDE] = DECORATION_ARRAY_STRIDE,
        [NOTE_MATRIX_STRIDE] = DECORATION_MATRIX_STRIDE,
        [NOTE_SET] = DECORATION_DESCRIPTOR_SET,
        [NOTE_BINDING] = DECORATION_BINDING,
        [NOTE_LOCATION] = DECORATION_LOCATION,
        [NOTE_COMPONENT] = DECORATION_COMPONENT,
        [NOTE_SPEC_ID] = DECORATION_SPEC_ID,
        [NOTE_BUILT_IN] = DECORATION_BUILT_IN,
        [NOTE_BLOCK] = DECORATION_BLOCK,
        [NOTE_BUFFER_BLOCK] = DECORATION_BUFFER_BLOCK,
        [NOTE_ROW_MAJOR] = DECORATION_ROW_MAJOR,
        [NOTE_NON_WRITABLE] = DECORATION_NON_WRITABLE,
        [NOTE_NON_READABLE] = DECORATION_NON_READABLE,
    };
    const uint32_t decoration = vtx_spirv_operand(module, instruction, index);
    uint32_t length = 0;
    if (notes && decoration == DECORATION_USER_SEMANTIC &&
        vtx_spirv_measure_string(module, instruction, index + 1, &length))
        notes->semantic = instruction.at + index + 1;
    for (uint32_t note = 0; notes && note < VTX_COUNTOF(decorations); note++) {
        if (decorations[note] != decoration)
            continue;
        if (note < NOTES_WITH_A_VALUE && index + 1 >= instruction.length)
            return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                            "word %" PRIu32 ": decoration %" PRIu32 " has no value", instruction.at,
                            decoration);
        set_note(notes, note, vtx_spirv_operand(module, instruction, index + 1));
    }
    return true;
}

static void apply_group(const spirv_module *module, spirv_instruction instruction) {
    const bool to_members = instruction.opcode == OP_GROUP_MEMBER_DECORATE;
    const spirv_notes *group = notes_of_id(module, instruction, 1);
    for (uint32_t i = 2; group && i + to_members < instruction.length; i += 1U + to_members) {
        spirv_notes *target = to_members ? notes_of_member(module, instruction, i)
                                         : notes_of_id(module, instruction, i);
        for (uint32_t note = 0; target && group->present >> note != 0; note++)
            if (spirv_has(group, (spirv_note)note))
                set_note(target, note, note < NOTES_WITH_A_VALUE ? group->values[note] : 0);
    }
}

static void note_language(spirv_module *module, uint32_t language) {
    module->transposed |= language == SOURCE_HLSL || language == SOURCE_SLANG;
}

/* With debug information, the language may be stated only there. One set of debug instructions has
 * it as a constant, and the other as a literal. */
static void take_debug_language(spirv_module *module, spirv_instruction instruction) {
    const spirv_definition *set = vtx_spirv_find(module, vtx_spirv_operand(module, instruction, 3));
    if (vtx_spirv_operand(module, instruction, 4) != DEBUG_COMPILATION_UNIT || !set ||
        set->instruction.opcode != OP_EXT_INST_IMPORT)
        return;
    const uint32_t name = set->notes.name;
    const uint32_t language = vtx_spirv_operand(module, instruction, 8);
    const spirv_definition *constant = vtx_spirv_find(module, language);
    if (vtx_spirv_search_string(module, name, "OpenCL.DebugInfo.") == 0)
        note_language(module, language);
    else if (constant &&
             vtx_spirv_search_string(module, name, "NonSemantic.Shader.DebugInfo.") == 0)
        note_language(module, spirv_word_of(module, constant, 3));
}

static bool take_notes(spirv_module *module, spirv_instruction next) {
    switch (next.opcode) {
    case OP_NAME:
    case OP_EXT_INST_IMPORT:
        return take_name(module, next, 2, notes_of_id(module, next, 1));
    case OP_MEMBER_NAME:
        return take_name(module, next, 3, notes_of_member(module, next, 1));
    case OP_DECORATE:
    case OP_DECORATE_STRING:
        return take_decoration(module, next, 2, notes_of_id(module, next, 1));
    case OP_MEMBER_DECORATE:
    case OP_MEMBER_DECORATE_STRING:
        return take_decoration(module, next, 3, notes_of_member(module, next, 1));
    case OP_GROUP_DECORATE:
    case OP_GROUP_MEMBER_DECORATE:
        apply_group(module, next);
        return true;
    case OP_SOURCE:
        note_language(module, vtx_spirv_operand(module, next, 1));
        return true;
    case OP_EXT_INST:
        take_debug_language(module, next);
        return true;
    default:
        return true;
    }
}

/* `readonly` on a block stands on each of its members. */
static void find_shared_notes(const spirv_definition *type) {
    spirv_struct *structure = type->structure;
    structure->shared_notes = spirv_member_count(type) > 0 ? UINT32_MAX : 0;
    for (uint32_t i = 0; i < spirv_member_count(type); i++)
        structure->shared_notes &= structure->members[i].present;
}

bool vtx_spirv_collect_notes(spirv_module *module) {
    for (spirv_instruction next = {0}; vtx_spirv_next(module, &next);)
        if (!take_notes(module, next))
            return false;
    for (size_t i = 0; i < module->definition_count; i++)
        if (module->definitions[i].structure)
            find_shared_notes(&module->definitions[i]);
    return true;
}
