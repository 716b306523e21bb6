#include "emit/assertions.h"
#include "emit/c.h"
#include "emit/names.h"
#include "emit/plan.h"
#include "emit/shading.h"

#include <inttypes.h>

typedef struct request {
    const vtx_block *blocks;
    size_t count;
    bool has_bindings;
    vtx_language language;
} request;

static bool check_request(const request *asked, vtx_error *error) {
    if ((uint32_t)asked->language > VTX_LANGUAGE_MSL)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "language %d is not one that can be emitted: C, GLSL, WGSL, HLSL or MSL",
                        (int)asked->language);
    if (!asked->blocks && asked->count > 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "blocks is NULL, but count is %zu",
                        asked->count);
    if (asked->language == VTX_LANGUAGE_GLSL && asked->count > VTX_MAX_EMITTED_STRUCTS)
        return VTX_FAIL(
            error, VTX_ERROR_LIMIT,
            "each of the %zu blocks is a declaration in GLSL, and the limit is %d; emit "
            "fewer at a time",
            asked->count, VTX_MAX_EMITTED_STRUCTS);
    for (size_t i = 0; i < asked->count; i++) {
        const vtx_block *block = &asked->blocks[i];
        if (!block->layout || !block->name)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "blocks[%zu].%s is NULL", i,
                            block->layout ? "name" : "layout");
        if ((uint32_t)block->kind > VTX_BLOCK_REFERENCE)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "blocks[%zu].kind %d is not a vtx_block_kind", i, (int)block->kind);
    }
    return true;
}

static void write_plan(const vtx_plan *plan, vtx_text *text) {
    if (plan->language == VTX_LANGUAGE_C)
        vtx_write_c(plan, text);
    else
        vtx_write_shading_language(plan, text);
}

/* Checks that a text of the counted length fits, and gives that length. `text` may be NULL. */
static bool accept_length(const vtx_text *counted, char *text, size_t capacity, size_t *length,
                          vtx_error *error) {
    if (counted->length >= PTRDIFF_MAX)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "a text of %" PRIu64 " bytes is too long",
                        counted->length);
    if (text && !vtx_check_bytes("text", text, capacity, (size_t)counted->length + 1, error))
        return false;
    if (text)
        text[0] = '\0';
    if (length)
        *length = (size_t)counted->length;
    return true;
}

static bool emit(const request *asked, char *text, size_t capacity, size_t *length,
                 vtx_error *error) {
    if (!check_request(asked, error))
        return false;
    vtx_error refusal = {0}; /* a dialect may fail before another succeeds */
    vtx_plan plan = {asked->language, asked->has_bindings, .error = &refusal};
    for (size_t i = 0; i < asked->count; i++)
        if (!vtx_plan_block(&plan, &asked->blocks[i]))
            return VTX_FAIL(error, refusal.status, "%s", refusal.message);
    vtx_choose_names(&plan);

    vtx_text counted = {0};
    write_plan(&plan, &counted);
    if (!accept_length(&counted, text, capacity, length, error))
        return false;
    if (text)
        write_plan(&plan, &(vtx_text){text, capacity, 0, NULL});
    return true;
}

bool vtx_emit_blocks(const vtx_block *blocks, size_t count, vtx_language language, char *text,
                     size_t capacity, size_t *length, vtx_error *error) {
    return emit(&(request){blocks, count, true, language}, text, capacity, length, error);
}

static bool is_meant_as_uniform(const vtx_layout *layout) {
    return !vtx_runtime_array(layout) &&
           (layout->rules == VTX_RULES_STD140 || layout->rules == VTX_RULES_WGSL_UNIFORM ||
            layout->rules == VTX_RULES_HLSL_CBUFFER || layout->rules == VTX_RULES_EXPLICIT);
}

bool vtx_emit(const vtx_layout *layout, vtx_language language, char *text, size_t capacity,
              size_t *length, vtx_error *error) {
    if (!layout)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "layout is NULL");
    const vtx_block block = {
        .name = "",
        .kind = is_meant_as_uniform(layout) ? VTX_BLOCK_UNIFORM : VTX_BLOCK_STORAGE,
        .layout = layout,
    };
    return emit(&(request){&block, 1, false, language}, text, capacity, length, error);
}

bool vtx_emit_assertions(const vtx_assertions_desc *desc, char *text, size_t capacity,
                         size_t *length, vtx_error *error) {
    if (!desc || !desc->layout || !desc->type)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL",
                        !desc           ? "desc"
                        : !desc->layout ? "desc->layout"
                                        : "desc->type");
    vtx_text counted = {0};
    return vtx_write_assertions(desc, &counted, error) &&
           accept_length(&counted, text, capacity, length, error) &&
           (!text || vtx_write_assertions(desc, &(vtx_text){text, capacity, 0, NULL}, error));
}
