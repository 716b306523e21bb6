/* Finding a block, and checking a layout against it. */
#include "shader/shader.h"

#include "core/base/fail.h"
#include "language/language.h"
#include "language/marks.h"
#include "shader/compare/compare.h"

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

/* "SET.BINDING", or the kind of a block that cannot have one; "" if it has been given none. */
static place_name place_of(const vtx_block *block) {
    place_name name = {""};
    if (block->kind == VTX_BLOCK_PUSH_CONSTANT)
        name = (place_name){"push_constant"};
    else if (block->kind == VTX_BLOCK_SHADER_RECORD)
        name = (place_name){"shader_record"};
    else if (block->kind == VTX_BLOCK_REFERENCE)
        name = (place_name){"reference"};
    else if (block->binding != VTX_NO_BINDING)
        snprintf(name.text, sizeof name.text, "%" PRIu32 ".%" PRIu32, block->set, block->binding);
    return name;
}

/* In the order in which they are tried. */
typedef enum naming {
    BY_VARIABLE,
    BY_TYPE,
    BY_TYPE_IN_SOURCE,
    BY_PLACE,
    NAMINGS
} naming;

static bool is_called(const vtx_block *block, const char *type_name, int by, const char *name) {
    if (by == BY_PLACE)
        return strcmp(place_of(block).text, name) == 0;
    if (by == BY_TYPE_IN_SOURCE)
        return vtx_type_is_called(type_name, name);
    return strcmp(by == BY_TYPE ? type_name : block->name, name) == 0;
}

static bool has_any_name(const vtx_block *block, const char *type_name, const char *name) {
    for (int by = 0; by < NAMINGS; by++)
        if (is_called(block, type_name, by, name))
            return true;
    return false;
}

bool vtx_block_is_called(const vtx_block *block, const char *name) {
    return block && name && *name &&
           has_any_name(block, block->layout ? block->layout->name : "", name);
}

/* What a name stands for. */
typedef struct named_layout {
    const vtx_layout *layout;
    const vtx_block *block;     /* NULL for a struct inside a block */
    const vtx_layout *compared; /* the last other one that had the name, and matched */
    bool is_element;            /* it is a struct that the shader has an array of */
} named_layout;

/* Takes one more layout that has the name. False if it differs from the first. */
static bool take_namesake(named_layout *found, const vtx_layout *layout, const vtx_block *block) {
    if (!found->layout)
        *found = (named_layout){layout, block, layout, false};
    if (layout == found->layout || layout == found->compared)
        return true;
    found->compared = layout;
    return vtx_layout_match(found->layout, layout, NULL);
}

/* The same for a struct. Only an array's element is sure to have the stride that the GPU uses. */
static bool take_inner_namesake(named_layout *found, const vtx_inner_layout *inner) {
    if (!take_namesake(found, inner->layout, NULL))
        return false;
    if (inner->is_element && !found->is_element)
        *found = (named_layout){inner->layout, NULL, inner->layout, true};
    return !inner->is_element || inner->layout->stride == found->layout->stride;
}

/* Leaves *found empty if no block has the name, as does the next one. */
static bool find_block_by(const vtx_shader *shader, int by, const char *name, named_layout *found,
                          vtx_error *error) {
    const vtx_block *blocks = shader->blocks.items;
    for (size_t i = 0; i < shader->blocks.count; i++)
        if (is_called(&blocks[i], blocks[i].layout->name, by, name) &&
            !take_namesake(found, blocks[i].layout, &blocks[i]))
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "%.100s: several blocks with different layouts have this name; give "
                            "the variable's name, or pick one from vtx_shader_blocks",
                            name);
    return true;
}

static bool find_inner_struct(const vtx_shader *shader, const char *name, named_layout *found,
                              vtx_error *error) {
    const vtx_inner_layout *inner = shader->inner_layouts.items;
    for (size_t i = 0; i < shader->inner_layouts.count; i++)
        if ((strcmp(inner[i].layout->name, name) == 0 ||
             vtx_type_is_called(inner[i].layout->name, name)) &&
            !take_inner_namesake(found, &inner[i]))
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "%.100s: the blocks lay this struct out in several ways; take the one "
                            "that you mean from its block, with vtx_layout_find",
                            name);
    return true;
}

/* "variable (Type)", or as much as the block has of that, or else its place. */
static void list_block(vtx_text *names, const vtx_block *block) {
    const char *type = vtx_source_name(block->layout->name);
    if (*block->name && *type && strcmp(block->name, type) != 0) {
        vtx_list_name(names, block->name);
        vtx_put(names, " (%s)", type);
    } else {
        vtx_list_name(names, *block->name ? block->name : *type ? type : place_of(block).text);
    }
}

static bool report_no_block(const vtx_shader *shader, const char *name, vtx_error *error) {
    const vtx_omitted_block *omitted = shader->omitted_blocks.items;
    for (size_t i = 0; i < shader->omitted_blocks.count; i++)
        if (has_any_name(&omitted[i].block, omitted[i].type_name, name))
            return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, "%s", omitted[i].reason);
    char names[sizeof error->message];
    vtx_text text = VTX_TEXT_IN(names);
    for (size_t i = 0; i < shader->blocks.count && text.length < sizeof names; i++)
        list_block(&text, (const vtx_block *)shader->blocks.items + i);
    return VTX_FAIL(error, VTX_ERROR_NOT_FOUND, "%.100s: no such block%s; the shader has %s", name,
                    shader->has_loose_uniforms ? " (a uniform outside a block has no layout)" : "",
                    *names ? names : "none");
}

static bool find_named_layout(const vtx_shader *shader, const char *name, named_layout *found,
                              vtx_error *error) {
    *found = (named_layout){0};
    if (!vtx_check_lookup(shader, name, error))
        return false;
    for (int by = 0; by < NAMINGS && !found->layout; by++)
        if (!find_block_by(shader, by, name, found, error))
            return false;
    if (!found->layout && !find_inner_struct(shader, name, found, error))
        return false;
    return found->layout || report_no_block(shader, name, error);
}

const vtx_layout *vtx_shader_layout(const vtx_shader *shader, const char *name, vtx_error *error) {
    named_layout found;
    return find_named_layout(shader, name, &found, error) ? found.layout : NULL;
}

/* Rules that theirs follows and ours does not; EXPLICIT if the rules are not the trouble. */
static vtx_rules rules_to_suggest(const vtx_layout *ours, const named_layout *theirs) {
    const bool stated = theirs->layout->rules != VTX_RULES_EXPLICIT;
    const vtx_rules *candidates =
        stated ? &theirs->layout->rules
               : vtx_likely_rules(theirs->block ? theirs->block->kind : VTX_BLOCK_STORAGE);
    vtx_rules suggestion = VTX_RULES_EXPLICIT;
    for (size_t i = stated ? 1 : VTX_GLSL_RULE_COUNT; i-- > 0;) {
        if (!vtx_layout_follows(theirs->layout, candidates[i]))
            continue;
        if (ours->rules == candidates[i] || vtx_layout_follows(ours, candidates[i]))
            return VTX_RULES_EXPLICIT;
        suggestion = candidates[i];
    }
    return suggestion;
}

/* Records of ours would be written into the shader's array at our stride. An EXPLICIT layout may
 * come from a module that never says what its stride is. */
static bool check_element_stride(const char *name, const vtx_layout *ours,
                                 const named_layout *theirs, vtx_error *error) {
    if (!theirs->is_element || ours->stride == theirs->layout->stride ||
        ours->rules == VTX_RULES_EXPLICIT)
        return true;
    return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                    "%.100s: stride %" PRIu32 " in ours, but %" PRIu32 " in the shader's array",
                    name, ours->stride, theirs->layout->stride);
}

/* The struct of a block that is only an array of it, if that is what ours agrees with. */
static const vtx_layout *element_meant(const vtx_layout *ours, const vtx_layout *block) {
    const vtx_member *array = block->members;
    if (block->member_count != 1 || array->array[0] == 0 || !array->nested || !*array->nested->name)
        return NULL;
    vtx_compared_layout sides[2] = {{.layout = ours, .title = ""},
                                    {.layout = array->nested, .title = ""}};
    return vtx_compare_numbers(sides, "", NULL) ? array->nested : NULL;
}

bool vtx_shader_check_block(const vtx_shader *shader, const char *name, const vtx_layout *ours,
                            vtx_error *error) {
    named_layout theirs;
    if (!find_named_layout(shader, name, &theirs, error))
        return false;
    if (!ours)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "ours is NULL");
    vtx_compared_layout sides[2] = {
        {.layout = ours, .title = "ours"},
        {.layout = theirs.layout,
         .title = "the shader",
         .may_omit = theirs.block && theirs.block->kind == VTX_BLOCK_PUSH_CONSTANT},
    };
    if (vtx_compare_numbers(sides, name, error))
        return check_element_stride(name, ours, &theirs, error);
    const vtx_layout *element = error ? element_meant(ours, theirs.layout) : NULL;
    if (element)
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "%.80s: is an array, and ours is one element; check ours against %.80s",
                        name, vtx_source_name(element->name));
    const vtx_rules rules = error ? rules_to_suggest(ours, &theirs) : VTX_RULES_EXPLICIT;
    if (rules != VTX_RULES_EXPLICIT)
        vtx_report(error, error->status, "%s; the shader follows %s, so %s", error->message,
                   vtx_rules_name(rules),
                   ours->rules == VTX_RULES_HOST ? "pad the struct or use a vtx_converter"
                                                 : "create ours under those rules");
    return false;
}

const char *vtx_block_title(const vtx_block *block) {
    return block->name && *block->name ? block->name : vtx_source_name(block->layout->name);
}

bool vtx_check_blocks(vtx_compared_block *first, vtx_compared_block *second, vtx_error *error) {
    vtx_compared_block *const given[2] = {first, second};
    static const char *const titles[2] = {"the first", "the second"};
    vtx_compared_layout sides[2];
    for (int i = 0; i < 2; i++) {
        if (!given[i] || !given[i]->block || !given[i]->block->layout)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s block or its layout is NULL", titles[i]);
        const bool is_push = given[i]->block->kind == VTX_BLOCK_PUSH_CONSTANT;
        sides[i] = (vtx_compared_layout){.layout = given[i]->block->layout,
                                         .title = given[i]->title ? given[i]->title : titles[i],
                                         .may_omit = is_push,
                                         .is_push = is_push};
    }
    if (vtx_compare_numbers(sides, vtx_block_title(first->block), error))
        return true;
    first->member = sides[0].member;
    second->member = sides[1].member;
    return false;
}
