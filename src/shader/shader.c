#include "shader/shader.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/base/memory.h"
#include "core/layout/layout.h"

#include <stdio.h>
#include <string.h>

vtx_shader *vtx_shader_begin(const char *what, const void *source, size_t size,
                             const vtx_allocator *allocator, vtx_error *error) {
    vtx_allocator chosen;
    if (!vtx_check_bytes(what, source, size, size, error) ||
        !vtx_allocator_choose(allocator, &chosen, error))
        return NULL;
    if (size > VTX_MAX_SHADER_SIZE) {
        vtx_report(error, VTX_ERROR_LIMIT, "%s: has %zu bytes; the limit is %d", what, size,
                   VTX_MAX_SHADER_SIZE);
        return NULL;
    }
    vtx_shader *shader = vtx_allocate(&chosen, sizeof *shader, error);
    if (shader)
        *shader = (vtx_shader){.pool = {.allocator = chosen}};
    return shader;
}

vtx_shader *vtx_shader_finish(vtx_shader *shader, bool read, const vtx_error *report,
                              vtx_error *error) {
    if (read)
        return shader;
    vtx_shader_destroy(shader);
    if (error)
        *error = *report;
    return NULL;
}

void vtx_shader_destroy(vtx_shader *shader) {
    if (!shader)
        return;
    vtx_pool_release(&shader->pool);
    vtx_release(&shader->pool.allocator, shader);
}

bool vtx_draft_begin(vtx_draft *draft, vtx_pool *scratch, size_t capacity, vtx_error *error) {
    *draft = (vtx_draft){0};
    if (capacity > VTX_MAX_MEMBERS)
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "a struct has %zu members; the limit is %d",
                        capacity, VTX_MAX_MEMBERS);
    draft->fields = vtx_pool_allocate(scratch, capacity, sizeof(vtx_field), error);
    if (draft->fields)
        draft->nested = vtx_pool_allocate(scratch, capacity, sizeof(const vtx_layout *), error);
    return draft->nested != NULL;
}

const vtx_layout *vtx_draft_place(const vtx_draft *draft, vtx_rules rules, vtx_shader *shader,
                                  vtx_error *error) {
    const vtx_struct_desc desc = {draft->name, draft->fields, draft->count, 0};
    const vtx_allocator allocator = vtx_pool_allocator(&shader->pool);
    return vtx_layout_create_over(&desc, draft->nested, rules, &allocator, error);
}

char *vtx_allocate_name(vtx_pool *pool, size_t length, vtx_error *error) {
    if (length <= VTX_MAX_NAME_LENGTH)
        return vtx_pool_allocate(pool, length + 1, 1, error);
    vtx_report(error, VTX_ERROR_LIMIT, "a name has %zu bytes; the limit is %d", length,
               VTX_MAX_NAME_LENGTH);
    return NULL;
}

bool vtx_shader_add_block(vtx_shader *shader, const vtx_block *block, vtx_error *error) {
    return vtx_list_push(&shader->blocks, &shader->pool, block, sizeof *block, error);
}

void vtx_name_list_add(vtx_name_list *list, const char *name) {
    const size_t room = sizeof list->text - list->length;
    if (*name == '\0' || room == 1)
        return;
    const int length =
        snprintf(list->text + list->length, room, "%s%s", list->length > 0 ? ", " : "", name);
    list->length += VTX_MIN((size_t)length, room - 1);
}
