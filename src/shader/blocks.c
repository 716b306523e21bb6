/* Finding a block, and checking a layout against it. */
#include "shader/shader.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/match.h"
#include "core/layout/place.h"
#include "core/layout/rules.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

const vtx_block *vtx_shader_blocks(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, blocks, count);
}

const vtx_omitted_block *vtx_shader_omitted_blocks(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, omitted_blocks, count);
}

typedef struct place_name {
    char text[24];
} place_name;

/* "SET.BINDING", or the kind of a block that has none. */
static place_name place_of(const vtx_block *block) {
    place_name name = {"reference"};
    if (block->kind == VTX_BLOCK_PUSH_CONSTANT)
        name = (place_name){"push_constant"};
    else if (block->kind == VTX_BLOCK_SHADER_RECORD)
        name = (place_name){"shader_record"};
    else if (block->kind != VTX_BLOCK_REFERENCE)
        snprintf(name.text, sizeof name.text, "%" PRIu32 ".%" PRIu32, block->set, block->binding);
    return name;
}

/* DXC calls a block's type "type.Name" or "type.ConstantBuffer.Name"; HLSL's loose globals are in
 * "$Globals". */
static const char *type_name_in_source(const vtx_block *block) {
    const char *name = block->layout->name;
    if (strncmp(name, "type.", strlen("type.")) == 0)
        name = strrchr(name, '.') + 1;
    return name + (name[0] == '$');
}

/* In the order in which they are tried. */
typedef enum naming {
    BY_VARIABLE,
    BY_TYPE,
    BY_TYPE_IN_SOURCE,
    BY_PLACE,
    NAMINGS
} naming;

static bool is_called(const vtx_block *block, int by, const char *name) {
    if (by == BY_PLACE)
        return strcmp(place_of(block).text, name) == 0;
    if (by == BY_TYPE_IN_SOURCE)
        return strcmp(type_name_in_source(block), name + (name[0] == '$' && name[1])) == 0;
    return strcmp(by == BY_TYPE ? block->layout->name : block->name, name) == 0;
}

bool vtx_block_is_called(const vtx_block *block, const char *name) {
    for (int by = 0; block && name && *name && by < NAMINGS; by++)
        if (is_called(block, by, name))
            return true;
    return false;
}

/* Leaves *found NULL if no block has the name. */
static bool find_by(const vtx_shader *shader, int by, const char *name, const vtx_block **found,
                    vtx_error *error) {
    const vtx_block *blocks = shader->blocks.items;
    const vtx_layout *compared = NULL;
    for (size_t i = 0; i < shader->blocks.count; i++) {
        const vtx_layout *layout = blocks[i].layout;
        if (layout == compared || !is_called(&blocks[i], by, name))
            continue;
        if (!*found)
            *found = &blocks[i];
        if (layout == (*found)->layout)
            continue;
        if (!vtx_layout_match((*found)->layout, layout, NULL))
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "%.100s: several blocks with different layouts have this name; give "
                            "the variable's name, or pick one from vtx_shader_blocks",
                            name);
        compared = layout;
    }
    return true;
}

/* "variable (Type)", or as much as the block has of that, or else its place. */
static void list_block(vtx_name_list *names, const vtx_block *block) {
    const char *type = type_name_in_source(block);
    char both[sizeof names->text];
    if (*block->name && *type && strcmp(block->name, type) != 0)
        snprintf(both, sizeof both, "%.100s (%.100s)", block->name, type);
    else
        snprintf(both, sizeof both, "%.200s", *block->name ? block->name : type);
    vtx_name_list_add(names, *both ? both : place_of(block).text);
}

static const vtx_block *find_block(const vtx_shader *shader, const char *name, vtx_error *error) {
    if (!vtx_check_lookup(shader, name, error))
        return NULL;
    const vtx_block *found = NULL;
    for (int by = 0; by < NAMINGS; by++) {
        if (!find_by(shader, by, name, &found, error))
            return NULL;
        if (found)
            return found;
    }
    vtx_name_list names = {0};
    for (size_t i = 0; i < shader->blocks.count; i++)
        list_block(&names, (const vtx_block *)shader->blocks.items + i);
    vtx_report(error, VTX_ERROR_NOT_FOUND, "%.100s: no such block; the shader has %s", name,
               names.length > 0 ? names.text : "none");
    return NULL;
}

const vtx_layout *vtx_shader_layout(const vtx_shader *shader, const char *name, vtx_error *error) {
    const vtx_block *block = find_block(shader, name, error);
    return block ? block->layout : NULL;
}

/* Whether the rules would put the member where it is, after what *outer holds so far; adds it.
 * Out of line, so that its locals stay out of the recursion. */
static VTX_NOINLINE bool member_follows(const vtx_member *member, const vtx_layout *nested,
                                        vtx_layout *outer) {
    vtx_field field = {.name = member->name, .type = member->type, .row_major = member->row_major};
    memcpy(field.array, member->array, sizeof field.array);
    vtx_member placed;
    if (!vtx_place_field(&field, nested, outer->rules, outer->size, &placed, NULL))
        return false;
    outer->size = placed.offset + placed.size;
    outer->align = VTX_MAX(outer->align, placed.align);
    outer->stride = (uint32_t)vtx_round_up(outer->size, outer->align);
    return placed.offset == member->offset && placed.matrix_stride == member->matrix_stride &&
           memcmp(placed.array_stride, member->array_stride, sizeof placed.array_stride) == 0;
}

/* Whether the rules alone give the layout's offsets and strides. *extent gets its size, align and
 * stride under them. */
static bool follows(const vtx_layout *layout, vtx_rules rules, vtx_layout *extent) {
    *extent = (vtx_layout){
        .name = "", .rules = rules, .align = VTX_MAX(vtx_rule_sets[rules].aggregate_align, 1)};
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        vtx_layout inner;
        if ((member->nested && !follows(member->nested, rules, &inner)) ||
            !member_follows(member, member->nested ? &inner : NULL, extent))
            return false;
    }
    return true;
}

/* Rules that the block follows and ours does not; EXPLICIT if the rules are not the trouble. */
static vtx_rules rules_to_suggest(const vtx_layout *ours, const vtx_block *block) {
    const bool uniform = block->kind == VTX_BLOCK_UNIFORM;
    const vtx_rules of_spirv[] = {uniform ? VTX_RULES_STD140 : VTX_RULES_STD430,
                                  uniform ? VTX_RULES_STD430 : VTX_RULES_STD140, VTX_RULES_SCALAR};
    const bool stated = block->layout->rules != VTX_RULES_EXPLICIT;
    vtx_rules suggestion = VTX_RULES_EXPLICIT;
    for (size_t i = stated ? 1 : VTX_COUNTOF(of_spirv); i-- > 0;) {
        const vtx_rules rules = stated ? block->layout->rules : of_spirv[i];
        vtx_layout extent;
        if (!follows(block->layout, rules, &extent))
            continue;
        if (ours->rules == rules || follows(ours, rules, &extent))
            return VTX_RULES_EXPLICIT;
        suggestion = rules;
    }
    return suggestion;
}

bool vtx_shader_check_block(const vtx_shader *shader, const char *name, const vtx_layout *ours,
                            vtx_error *error) {
    const vtx_block *block = find_block(shader, name, error);
    if (!block)
        return false;
    const vtx_match_terms terms = {"the shader", name, block->kind == VTX_BLOCK_PUSH_CONSTANT};
    if (vtx_layout_match_on(ours, block->layout, &terms, error))
        return true;
    const vtx_rules rules = ours && error ? rules_to_suggest(ours, block) : VTX_RULES_EXPLICIT;
    if (rules != VTX_RULES_EXPLICIT)
        vtx_report(error, VTX_ERROR_MISMATCH, "%s; the shader follows %s, so %s", error->message,
                   vtx_rules_name(rules),
                   ours->rules == VTX_RULES_HOST ? "pad the struct or use a vtx_converter"
                                                 : "create ours under those rules");
    return false;
}
