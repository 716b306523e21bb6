#include "warnings.h"

#include "print.h"
#include "shader/shader.h" /* no public call lists the omitted structs */

#include <stdlib.h>
#include <string.h>

static void put_warning(size_t *count, const char *text, vtx_origin at, bool is_error) {
    fputs((*count)++ ? ", {" : "{", stdout);
    put_problem(text, at.line, at.column);
    printf(", \"is_error\": %s}", is_error ? "true" : "false");
}

/* A kept reason is a whole vtx_error message. Gives what follows its "file:line:column: ". */
static const char *take_place(const char *reason, const char *file, vtx_origin *at) {
    const size_t length = strlen(file);
    if (strncmp(reason, file, length) != 0 || reason[length] != ':')
        return reason;
    char *end;
    at->line = (uint32_t)strtoul(reason + length + 1, &end, 10);
    if (*end == ':')
        at->column = (uint32_t)strtoul(end + 1, &end, 10);
    return end + strspn(end, ": ");
}

static void put_omission(size_t *count, const shader_file *file, vtx_omitted_struct omitted) {
    vtx_origin at = {0};
    phrase text = {""};
    append(&text, "%.400s is left out: %s", omitted.name,
           take_place(omitted.reason, file->name, &at));
    /* UNSUPPORTED is often valid code, such as a struct that holds a texture, so it is an error
     * only if it leaves nothing to show. */
    const bool is_empty = file->shader->blocks.count + file->shader->structs.count == 0;
    put_warning(count, text.text, at, omitted.status != VTX_ERROR_UNSUPPORTED || is_empty);
}

static bool needs_standard_layout(const vtx_block *block, vtx_error *error) {
    vtx_limits limits = {.api = VTX_API_WEBGPU, .max_uniform_size = UINT32_MAX};
    if (block->kind != VTX_BLOCK_UNIFORM || vtx_check_uniform_layout(block->layout, &limits, error))
        return false;
    limits.any_uniform_placement = true;
    return vtx_check_uniform_layout(block->layout, &limits, NULL);
}

static void put_uniform_warnings(size_t *count, const shader_report *report) {
    for (size_t i = 0; i < report->block_count; i++) {
        const vtx_block *block = &report->blocks[i].block;
        vtx_error error;
        if (!needs_standard_layout(block, &error))
            continue;
        phrase text = {""}; /* The advice after the ; is for callers of the library. */
        append(&text,
               "The uniform %.400s needs uniform_buffer_standard_layout, which not every browser "
               "has. Without it, %.*s.",
               block->name, (int)strcspn(error.message, ";"), error.message);
        put_warning(count, text.text, block->origin, false);
    }
}

void put_warnings(const shader_report *report) {
    const shader_file *file = &report->file;
    size_t count = 0;
    size_t block_count = 0;
    fputs(", \"warnings\": [", stdout);
    const vtx_omitted_block *blocks = vtx_shader_omitted_blocks(file->shader, &block_count);
    for (size_t i = 0; i < block_count; i++)
        put_omission(
            &count, file,
            (vtx_omitted_struct){blocks[i].type_name, blocks[i].reason, VTX_ERROR_UNSUPPORTED});
    const vtx_omitted_struct *structs = file->shader->omitted_structs.items;
    for (size_t i = 0; i < file->shader->omitted_structs.count; i++)
        put_omission(&count, file, structs[i]);
    if (file->language == VTX_LANGUAGE_WGSL)
        put_uniform_warnings(&count, report);
    fputs("]", stdout);
}
