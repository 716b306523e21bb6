/* Whether the shaders of a pipeline agree. */
#include "shader/pipeline/claims.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/type.h"
#include "shader/compare/compare.h"

#include <inttypes.h>
#include <string.h>

typedef struct claim_text {
    char text[64];
} claim_text;

/* "the vertex stage". The entry point is named too where the stages alone would not tell the two
 * claims apart. */
static claim_text title_of_claim(const vtx_claim *claim, const vtx_claim *other) {
    claim_text title;
    vtx_text text = VTX_TEXT_IN(title.text);
    size_t count = 0;
    const vtx_stage_info *stages = vtx_shader_stages(claim->shader, &count);
    size_t entry = 0;
    while (entry < count && !(claim->users.entry_points >> entry % 64 & 1))
        entry++;
    if (entry == count) {
        vtx_put(&text, "%.40s", claim->shader->file ? claim->shader->file : "a shader");
        return title;
    }
    vtx_put(&text, "the %s stage", vtx_stage_name(stages[entry].stage));
    if (claim->users.stages & other->users.stages)
        vtx_put(&text, " %.20s", stages[entry].name);
    return title;
}

/* "2d array texture of u32". */
static claim_text kind_of_claim(const vtx_resource *resource) {
    static const char *const dimensions[] = {"", "1d ", "2d ", "3d ", "cube "};
    claim_text kind;
    vtx_text text = VTX_TEXT_IN(kind.text);
    vtx_put(&text, "%s%s%s%s", resource->multisampled ? "multisampled " : "",
            dimensions[resource->dimension], resource->arrayed ? "array " : "",
            vtx_resource_kind_name(resource->kind));
    if (resource->format != VTX_FORMAT_NONE)
        vtx_put(&text, " of %s", vtx_format_name(resource->format));
    else if (resource->sample_type != VTX_TYPE_NONE)
        vtx_put(&text, " of %s", vtx_type_name(resource->sample_type));
    return kind;
}

static bool report_other_kind(const vtx_claim *a, const vtx_claim *b, vtx_error *error) {
    const bool may_be_for_another_api =
        a->shader->is_source && b->shader->is_source && a->resource->kind != b->resource->kind;
    return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                    "binding %" PRIu32 ".%" PRIu32 ": %s has %.30s (%s), but %s has %.30s (%s)%s",
                    a->resource->set, a->resource->binding, title_of_claim(a, b).text,
                    a->resource->name, kind_of_claim(a->resource).text, title_of_claim(b, a).text,
                    b->resource->name, kind_of_claim(b->resource).text,
                    may_be_for_another_api ? "; this check is not for Direct3D's or OpenGL's slots"
                                           : "");
}

static bool check_claimed_blocks(const vtx_claim *a, const vtx_claim *b, vtx_error *error) {
    if (!a->block || !b->block || a->block->layout == b->block->layout)
        return true;
    const claim_text titles[2] = {title_of_claim(a, b), title_of_claim(b, a)};
    const bool is_push = a->block->kind == VTX_BLOCK_PUSH_CONSTANT;
    vtx_compared_layout sides[2] = {{a->block->layout, titles[0].text, true, is_push, NULL},
                                    {b->block->layout, titles[1].text, true, is_push, NULL}};
    return vtx_compare_numbers(sides, vtx_block_title(a->block), error);
}

/* A detail that one side does not know cannot differ. */
static bool same_textures(const vtx_resource *a, const vtx_resource *b) {
    if (a->kind == VTX_RESOURCE_SAMPLER || b->kind == VTX_RESOURCE_SAMPLER)
        return true;
    return (!a->dimension || !b->dimension ||
            (a->dimension == b->dimension && a->arrayed == b->arrayed &&
             a->multisampled == b->multisampled)) &&
           (!a->sample_type || !b->sample_type ||
            vtx_type_kind(a->sample_type) == vtx_type_kind(b->sample_type)) &&
           (!a->format || !b->format || a->format == b->format);
}

/* With aliases, several declarations give types to the same descriptors, and so may differ in all
 * but their kind. */
static bool check_claims(const vtx_claim *a, const vtx_claim *b, bool has_aliases,
                         vtx_error *error) {
    if (a->resource->kind != b->resource->kind &&
        !(vtx_is_part_of_combined(a->resource->kind) && vtx_is_part_of_combined(b->resource->kind)))
        return report_other_kind(a, b, error);
    if (has_aliases)
        return true;
    return same_textures(a->resource, b->resource) ? check_claimed_blocks(a, b, error)
                                                   : report_other_kind(a, b, error);
}

/* Whether one entry point has two declarations of one kind there, or an array of any length. */
static bool binding_has_aliases(vtx_claim_walk walk, uint64_t key) {
    vtx_claim last = {0};
    for (vtx_claim claim; vtx_next_binding_claim(&walk, key, &claim); last = claim)
        if (claim.resource->count == VTX_RUNTIME_SIZED ||
            (last.resource && claim.shader == last.shader && claim.resource != last.resource &&
             claim.resource->kind == last.resource->kind &&
             (claim.users.entry_points & last.users.entry_points)))
            return true;
    return false;
}

static bool check_claimed_resource(const vtx_resource *resource, vtx_error *error) {
    if (resource->binding == VTX_NO_BINDING)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.100s: has no binding; give it one in the shader", resource->name);
    if (resource->kind == VTX_RESOURCE_UNKNOWN || resource->count == 0)
        return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                        "%.100s: the type of this resource, at binding %" PRIu32 ".%" PRIu32
                        ", is not known",
                        resource->name, resource->set, resource->binding);
    return true;
}

/* Each used claim is held against the first and against the one before it. */
static bool check_binding(vtx_claim_walk walk, uint64_t key, vtx_error *error) {
    const bool has_aliases = binding_has_aliases(walk, key);
    vtx_claim first = {0};
    vtx_claim last = {0};
    for (vtx_claim claim; vtx_next_binding_claim(&walk, key, &claim);) {
        if (!check_claimed_resource(claim.resource, error))
            return false;
        if (claim.users.entry_points == 0)
            continue;
        if ((first.resource && !check_claims(&first, &claim, has_aliases, error)) ||
            (last.resource && !check_claims(&last, &claim, has_aliases, error)))
            return false;
        *(first.resource ? &last : &first) = claim;
    }
    return true;
}

/* Each stage may declare other members, so every two must agree. A pipeline has one block for each
 * stage, except for ray tracing; there, each is held against the first few. */
static bool check_push_claims(vtx_claim_walk walk, vtx_error *error) {
    vtx_claim earlier[VTX_MAX_PUSH_RANGES];
    size_t count = 0;
    for (vtx_claim claim; vtx_next_push_claim(&walk, &claim);) {
        if (claim.users.entry_points == 0)
            continue;
        for (size_t i = 0; i < count; i++)
            if (!check_claimed_blocks(&earlier[i], &claim, error))
                return false;
        if (count < VTX_COUNTOF(earlier))
            earlier[count++] = claim;
    }
    return true;
}

static bool check_pipeline_shader(const vtx_pipeline_shader *given, size_t index,
                                  vtx_error *error) {
    if (!given->shader)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "shaders[%zu].shader is NULL", index);
    const vtx_omitted_block *omitted = given->shader->omitted_blocks.items;
    for (size_t i = 0; i < given->shader->omitted_blocks.count; i++)
        if (omitted[i].block.kind == VTX_BLOCK_PUSH_CONSTANT) /* its range is not known */
            return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED, "%s", omitted[i].reason);
    if (vtx_chosen_entry_points(given).entry_points != 0)
        return true;
    char names[sizeof error->message];
    vtx_text text = VTX_TEXT_IN(names);
    const vtx_stage_info *stages = given->shader->stages.items;
    for (size_t i = 0; i < given->shader->stages.count; i++)
        vtx_list_name(&text, stages[i].name);
    return VTX_FAIL(error, VTX_ERROR_NOT_FOUND, "%.100s: no such entry point; shaders[%zu] has %s",
                    given->entry_point, index, *names ? names : "none");
}

bool vtx_check_pipeline(const vtx_pipeline_shader *shaders, size_t shader_count,
                        uint32_t *set_count, vtx_error *error) {
    if (!shaders && shader_count > 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "shaders is NULL");
    for (size_t i = 0; i < shader_count; i++)
        if (!check_pipeline_shader(&shaders[i], i, error))
            return false;
    const vtx_claim_walk walk = {.shaders = shaders, .shader_count = shader_count};
    uint64_t sets = 0;
    uint64_t key = 0;
    for (const vtx_resource *next; (next = vtx_first_claimed(shaders, shader_count, key)); key++) {
        key = vtx_binding_key(next->set, next->binding);
        sets = (uint64_t)next->set + 1;
        if (!check_binding(walk, key, error))
            return false;
    }
    if (!check_push_claims(walk, error))
        return false;
    if (set_count)
        *set_count = (uint32_t)VTX_MIN(sets, UINT32_MAX);
    return true;
}
