/* The words of a module, and the index of what it defines. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"

#include <stdlib.h>

uint32_t vtx_spirv_word(const spirv_module *module, uint32_t at) {
    const unsigned char *bytes = module->bytes + (size_t)at * 4;
    if (module->big_endian)
        return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 |
               bytes[3];
    return (uint32_t)bytes[3] << 24 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[1] << 8 | bytes[0];
}

uint32_t vtx_spirv_operand(const spirv_module *module, spirv_instruction instruction,
                           uint32_t index) {
    return index < instruction.length ? vtx_spirv_word(module, instruction.at + index) : 0;
}

spirv_instruction vtx_spirv_instruction_at(const spirv_module *module, uint32_t at) {
    const uint32_t word = vtx_spirv_word(module, at);
    return (spirv_instruction){at, (uint16_t)(word & 0xffff), (uint16_t)(word >> 16)};
}

bool vtx_spirv_next(const spirv_module *module, spirv_instruction *instruction) {
    const uint32_t at =
        instruction->at == 0 ? SPIRV_HEADER_WORDS : instruction->at + instruction->length;
    if (at >= module->functions_at)
        return false;
    *instruction = vtx_spirv_instruction_at(module, at);
    return true;
}

static bool read_header(spirv_module *module, size_t size) {
    vtx_error *error = module->error;
    module->big_endian = size > 0 && module->bytes[0] == SPIRV_MAGIC >> 24;
    if (size < 4 || vtx_spirv_word(module, 0) != SPIRV_MAGIC)
        return VTX_FAIL(error, VTX_ERROR_PARSE,
                        "not SPIR-V: the magic number is missing; compile GLSL or HLSL first, as "
                        "with glslangValidator -V or dxc -spirv");
    if (size % 4 != 0 || size / 4 < SPIRV_HEADER_WORDS)
        return VTX_FAIL(error, VTX_ERROR_PARSE,
                        "%zu bytes are no header and whole words: the module is cut short, or size "
                        "is wrong; size counts bytes, not words",
                        size);
    const uint32_t major = vtx_spirv_word(module, 1) >> 16;
    const uint32_t minor = vtx_spirv_word(module, 1) >> 8 & 0xff;
    if (major != 1 || minor > SPIRV_NEWEST_MINOR_VERSION)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "SPIR-V %" PRIu32 ".%" PRIu32 " is unknown; compile to 1.0 to 1.%d", major,
                        minor, SPIRV_NEWEST_MINOR_VERSION);
    const uint32_t generator = vtx_spirv_word(module, 2) >> 16;
    module->transposed = generator == GENERATOR_DXC || generator == GENERATOR_SLANG;
    module->word_count = (uint32_t)(size / 4);
    module->id_bound = vtx_spirv_word(module, 3);
    if (module->id_bound > SPIRV_LARGEST_ID_BOUND)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "the id bound is %" PRIu32 "; SPIR-V's limit is %d",
                        module->id_bound, SPIRV_LARGEST_ID_BOUND);
    return true;
}

/* All that is reflected stands before the first function. So a module that was cut there, between
 * two instructions, must not pass for one with fewer blocks. */
static bool check_instructions(spirv_module *module) {
    bool is_library = false;
    uint32_t awaited = 0; /* the opcode that ends the function or the graph under way */
    module->functions_at = module->word_count;
    for (uint32_t at = SPIRV_HEADER_WORDS; at < module->word_count;) {
        const spirv_instruction next = vtx_spirv_instruction_at(module, at);
        if (next.length == 0 || next.length > module->word_count - at)
            return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                            "word %" PRIu32 ": an instruction of %u words, with %" PRIu32
                            " left; the module is damaged or cut short, or size is wrong; size "
                            "counts bytes, not words",
                            at, (unsigned)next.length, module->word_count - at);
        is_library |= next.opcode == OP_CAPABILITY &&
                      vtx_spirv_operand(module, next, 1) == CAPABILITY_LINKAGE;
        if (next.opcode == OP_FUNCTION || (next.opcode == OP_GRAPH && awaited == 0)) {
            module->functions_at = VTX_MIN(at, module->functions_at);
            awaited = next.opcode == OP_FUNCTION ? OP_FUNCTION_END : OP_GRAPH_END;
        } else if (next.opcode == awaited) {
            awaited = 0;
        }
        at += next.length;
    }
    if (awaited != 0 || (module->functions_at == module->word_count && !is_library))
        return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                        "word %" PRIu32 ": the module ends before a function does; it is cut "
                        "short, or size is wrong; size counts bytes, not words",
                        module->word_count);
    return true;
}

/* The word that holds the id that an instruction defines; 0 if the index has no use for it. */
static uint32_t result_word(const spirv_module *module, spirv_instruction instruction) {
    const uint32_t opcode = instruction.opcode;
    if (instruction.at >= module->functions_at)
        return opcode == OP_FUNCTION ? 2 : 0;
    if ((opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_PIPE) || opcode == OP_TYPE_UNTYPED_POINTER ||
        opcode == OP_TYPE_ACCELERATION_STRUCTURE || opcode == OP_DECORATION_GROUP ||
        opcode == OP_EXT_INST_IMPORT)
        return 1;
    return spirv_is_constant(instruction) || spirv_is_variable(instruction) ? 2 : 0;
}

typedef struct index_entry {
    uint32_t id;
    spirv_definition *definition;
} index_entry;

static int compare_ids(const void *left, const void *right) {
    const uint32_t a = ((const index_entry *)left)->id;
    const uint32_t b = ((const index_entry *)right)->id;
    return (a > b) - (a < b);
}

static bool define(spirv_module *module, spirv_instruction instruction, spirv_definition *made) {
    made->id = vtx_spirv_operand(module, instruction, result_word(module, instruction));
    made->instruction = instruction;
    if (made->id == 0 || made->id >= module->id_bound)
        return VTX_FAIL(module->error, VTX_ERROR_PARSE,
                        "word %" PRIu32 ": id %" PRIu32 " is 0 or not below the bound of %" PRIu32,
                        instruction.at, made->id, module->id_bound);
    if (instruction.opcode == OP_TYPE_STRUCT) {
        const size_t size = sizeof(spirv_struct) + spirv_member_count(made) * sizeof(spirv_notes);
        made->structure = vtx_pool_allocate(module->scratch, 1, size, module->error);
        if (!made->structure)
            return false;
        made->structure->members = (spirv_notes *)(made->structure + 1);
    } else if (instruction.opcode == OP_FUNCTION) {
        made->function =
            vtx_pool_allocate(module->scratch, 1, sizeof(spirv_function), module->error);
        if (!made->function)
            return false;
    }
    const index_entry entry = {made->id, made};
    return vtx_list_push(&module->index, module->scratch, &entry, sizeof entry, module->error);
}

/* Steps through the instructions that the index holds, from a zeroed one. */
static bool next_definition(const spirv_module *module, spirv_instruction *instruction) {
    for (uint32_t at = VTX_MAX(instruction->at + instruction->length, (uint32_t)SPIRV_HEADER_WORDS);
         at < module->word_count; at += instruction->length) {
        *instruction = vtx_spirv_instruction_at(module, at);
        if (result_word(module, *instruction) != 0)
            return true;
    }
    return false;
}

static bool index_definitions(spirv_module *module) {
    size_t count = 0;
    for (spirv_instruction next = {0}; next_definition(module, &next);)
        count++;
    module->definitions =
        vtx_pool_allocate(module->scratch, count, sizeof(spirv_definition), module->error);
    if (!module->definitions)
        return false;
    for (spirv_instruction next = {0}; next_definition(module, &next);)
        if (!define(module, next, &module->definitions[module->definition_count++]))
            return false;
    vtx_list_sort(&module->index, sizeof(index_entry), compare_ids);
    const index_entry *entries = module->index.items;
    for (size_t i = 1; i < count; i++)
        if (entries[i - 1].id == entries[i].id)
            return VTX_FAIL(module->error, VTX_ERROR_PARSE, "%%%" PRIu32 " is defined twice",
                            entries[i].id);
    return true;
}

spirv_definition *vtx_spirv_find(const spirv_module *module, uint32_t id) {
    const index_entry key = {id, NULL};
    const vtx_list *index = &module->index;
    const index_entry *found =
        index->count > 0 ? bsearch(&key, index->items, index->count, sizeof key, compare_ids)
                         : NULL;
    return found ? found->definition : NULL;
}

spirv_definition *vtx_spirv_follow(const spirv_module *module, const spirv_definition *user,
                                   uint32_t index) {
    const uint32_t id = vtx_spirv_operand(module, user->instruction, index);
    spirv_definition *used = vtx_spirv_find(module, id);
    if (!used) {
        const bool possible = id != 0 && id < module->id_bound;
        vtx_report(module->error, possible ? VTX_ERROR_UNSUPPORTED : VTX_ERROR_PARSE,
                   "%%%" PRIu32 " refers to %%%" PRIu32 ", which is %s", user->id, id,
                   possible ? "undefined, or of an extension that is not known" : "no id");
        return NULL;
    }
    const bool is_pointer = used->instruction.opcode == OP_TYPE_POINTER ||
                            used->instruction.opcode == OP_TYPE_UNTYPED_POINTER;
    if (used->instruction.at < user->instruction.at || is_pointer)
        return used;
    vtx_report(module->error, VTX_ERROR_PARSE,
               "%%%" PRIu32 " refers to %%%" PRIu32
               ", which is not defined before it; a type cannot contain itself",
               user->id, id);
    return NULL;
}

bool vtx_spirv_add_context(const spirv_module *module, const char *owner, const char *member) {
    vtx_error *error = module->error;
    if (error->status != VTX_ERROR_MEMORY)
        vtx_report(error, error->status, "%.60s%s%.60s: %s", *owner ? owner : "(unnamed)",
                   *member ? "." : "", member, error->message);
    return false;
}

bool vtx_read_spirv(vtx_shader *shader, const vtx_shader_desc *desc, vtx_pool *scratch,
                    vtx_error *error) {
    spirv_module module = {
        .desc = desc, .bytes = desc->code, .shader = shader, .error = error, .scratch = scratch};
    if (!read_header(&module, desc->size) || !check_instructions(&module) ||
        !index_definitions(&module) || !vtx_spirv_collect_notes(&module) ||
        !vtx_spirv_evaluate_constants(&module) || !vtx_spirv_read_entry_points(&module))
        return false;
    vtx_spirv_find_users(&module);
    return vtx_spirv_declare_structs(&module) && vtx_spirv_read_variables(&module) &&
           vtx_spirv_list_structs(&module);
}

vtx_shader *vtx_shader_from_spirv(const void *code, size_t size, const vtx_allocator *allocator,
                                  vtx_error *error) {
    const vtx_shader_desc desc = {.language = VTX_LANGUAGE_SPIRV, .code = code, .size = size};
    return vtx_shader_read(vtx_read_spirv, "SPIR-V code", &desc, allocator, error);
}
