#include "core/layout/layout.h"

#include "core/base/arithmetic.h"
#include "core/base/memory.h"
#include "core/layout/fingerprint.h"
#include "core/layout/index.h"
#include "core/layout/node.h"
#include "core/layout/place.h"
#include "core/layout/rules.h"
#include "core/layout/survey.h"
#include "core/layout/usage.h"

#include <string.h>

typedef struct builder {
    const vtx_survey *survey;
    const vtx_layout *const *laid_out; /* as in vtx_survey_take */
    vtx_rules rules;
    vtx_node_block *block;
    char *unused;   /* the rest of the block */
    size_t culprit; /* as vtx_place_struct gives it */
    vtx_error *error;
} builder;

static const char *copy_name(builder *b, const char *name) {
    const size_t size = strlen(name) + 1;
    const char *copy = memcpy(b->unused, name, size);
    b->unused += size;
    return copy;
}

/* Its nested structs have been added. Not inlined, to keep the frames of the recursion small. */
static VTX_NOINLINE vtx_layout *add_node(builder *b, const vtx_struct_desc *desc,
                                         const vtx_trail *trail) {
    const size_t count = desc->field_count;
    vtx_node *added = (vtx_node *)b->unused;
    vtx_member *members = (vtx_member *)(added + 1);
    b->unused = (char *)(members + count) + vtx_index_size(count);
    memset(members, 0, count * sizeof *members);
    for (size_t i = 0; i < count; i++) {
        const vtx_field *field = &desc->fields[i];
        members[i].name = copy_name(b, field->name);
        members[i].rules = b->rules;
        if (b->laid_out)
            members[i].nested = b->laid_out[i];
        else if (field->nested)
            members[i].nested = vtx_seen_find(&b->survey->structs, field->nested)->layout;
    }
    added->layout = (vtx_layout){.name = copy_name(b, desc->name ? desc->name : ""),
                                 .rules = b->rules,
                                 .members = members,
                                 .member_count = count};
    added->block = b->block;
    added->binding_size = 0;
    added->extent = vtx_seen_find(&b->survey->structs, desc)->extent;
    added->size = (size_t)vtx_round_up((size_t)(b->unused - (char *)added), VTX_NODE_ALIGN);
    b->unused = (char *)added + added->size;
    if (!vtx_place_struct(desc, &added->layout, members, trail, &b->culprit, b->error))
        return NULL;
    added->fingerprint = vtx_take_fingerprint(&added->layout);
    added->data_size = vtx_count_data(&added->layout);
    return &added->layout;
}

static vtx_layout *add_struct(builder *b, const vtx_struct_desc *desc, const vtx_trail *trail) {
    for (size_t i = 0; i < desc->field_count; i++) {
        const vtx_field *field = &desc->fields[i];
        vtx_seen_struct *entry =
            field->nested ? vtx_seen_find(&b->survey->structs, field->nested) : NULL;
        if (!entry || entry->layout)
            continue;
        const vtx_trail inner = {trail, field->name, 0};
        entry->layout = add_struct(b, field->nested, &inner);
        if (!entry->layout)
            return NULL;
    }
    return add_node(b, desc, trail);
}

static vtx_layout *build(builder *b, const vtx_struct_desc *desc, const vtx_allocator *allocator) {
    const vtx_survey *survey = b->survey;
    const uint64_t per_struct = sizeof(vtx_node) + vtx_index_size(0) + VTX_NODE_ALIGN - 1;
    const uint64_t per_field = sizeof(vtx_member) + vtx_index_size(1) - vtx_index_size(0);
    const uint64_t size = sizeof(vtx_node_block) + survey->structs.count * per_struct +
                          survey->field_count * per_field + survey->name_bytes;
    /* The limits on members and names keep this below 4 GiB. */
    b->block = vtx_allocate(allocator, (size_t)size, b->error);
    if (!b->block)
        return NULL;
    b->block->allocator = *allocator;
    b->unused = (char *)(b->block + 1);
    vtx_layout *layout = b->laid_out ? add_node(b, desc, NULL) : add_struct(b, desc, NULL);
    if (!layout)
        vtx_release(allocator, b->block);
    return layout;
}

static bool check_arguments(const vtx_struct_desc *desc, vtx_rules rules, vtx_error *error) {
    if (!desc)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "desc is NULL");
    if ((uint32_t)rules >= VTX_RULES_COUNT)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "rules: %d is no valid vtx_rules", (int)rules);
    return true;
}

vtx_layout *vtx_layout_create_blaming(const vtx_struct_desc *desc, const vtx_layout *const *nested,
                                      vtx_rules rules, const vtx_allocator *allocator,
                                      size_t *culprit, vtx_error *error) {
    vtx_allocator chosen;
    if (!check_arguments(desc, rules, error) || !vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    vtx_survey survey;
    builder b = {.survey = &survey,
                 .laid_out = nested,
                 .rules = rules,
                 .culprit = desc->field_count,
                 .error = error};
    vtx_layout *layout =
        vtx_survey_take(&survey, desc, nested, &chosen, error) ? build(&b, desc, &chosen) : NULL;
    vtx_seen_release(&survey.structs);
    if (culprit)
        *culprit = b.culprit;
    return layout;
}

vtx_layout *vtx_layout_create_over(const vtx_struct_desc *desc, const vtx_layout *const *nested,
                                   vtx_rules rules, const vtx_allocator *allocator,
                                   vtx_error *error) {
    return vtx_layout_create_blaming(desc, nested, rules, allocator, NULL, error);
}

vtx_layout *vtx_layout_create(const vtx_struct_desc *desc, vtx_rules rules,
                              const vtx_allocator *allocator, vtx_error *error) {
    return vtx_layout_create_over(desc, NULL, rules, allocator, error);
}

void vtx_layout_destroy(vtx_layout *layout) {
    if (!layout)
        return;
    vtx_node_block *block = vtx_node_of(layout)->block;
    vtx_release(&block->allocator, block);
}

bool vtx_align_up(size_t value, size_t alignment, size_t *aligned, vtx_error *error) {
    if (!aligned)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "aligned is NULL");
    if (!vtx_is_power_of_two(alignment))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "alignment %zu is not a power of two",
                        alignment);
    if (value > SIZE_MAX - (alignment - 1))
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%zu aligned up to %zu overflows size_t", value,
                        alignment);
    *aligned = (value + (alignment - 1)) & ~(alignment - 1);
    return true;
}
