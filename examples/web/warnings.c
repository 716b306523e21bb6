#include "warnings.h"

#include "print.h"

static void put_warning(size_t *count, const char *text, vtx_origin at, bool is_error) {
    fputs((*count)++ ? ", {" : "{", stdout);
    put_problem(text, at.line, at.column);
    printf(", \"is_error\": %s}", is_error ? "true" : "false");
}

static void put_omission(size_t *count, const shader_file *file, vtx_omitted_struct omitted) {
    size_t blocks = 0;
    size_t structs = 0;
    vtx_shader_blocks(file->shader, &blocks);
    vtx_shader_structs(file->shader, &structs);
    phrase text = {""};
    append(&text, "%.400s is left out: %s", omitted.name, omitted.reason);
    /* UNSUPPORTED is often valid code, such as a struct that holds a texture, so it is an error
     * only if it leaves nothing to show. */
    put_warning(count, text.text, omitted.origin,
                omitted.status != VTX_ERROR_UNSUPPORTED || blocks + structs == 0);
}

static bool needs_standard_layout(const vtx_block *block) {
    vtx_limits limits = {.api = VTX_API_WEBGPU, .max_uniform_size = UINT32_MAX};
    if (block->kind != VTX_BLOCK_UNIFORM || vtx_check_uniform_layout(block->layout, &limits, NULL))
        return false;
    limits.any_uniform_placement = true;
    return vtx_check_uniform_layout(block->layout, &limits, NULL);
}

static void put_uniform_warnings(size_t *count, const shader_report *report) {
    for (size_t i = 0; i < report->block_count; i++) {
        const vtx_block *block = &report->blocks[i].block;
        if (!needs_standard_layout(block))
            continue;
        phrase text = {""};
        append(
            &text,
            "The uniform %.400s needs uniform_buffer_standard_layout, which not every browser has.",
            block->name);
        vtx_error error;
        vtx_layout *plain =
            vtx_layout_create_like(block->layout, VTX_RULES_WGSL_UNIFORM, NULL, &error);
        if (!plain)
            append(&text, " Without it, %s.", error.message);
        vtx_layout_destroy(plain);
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
        put_omission(&count, file,
                     (vtx_omitted_struct){blocks[i].type_name, VTX_ERROR_UNSUPPORTED,
                                          blocks[i].block.origin, blocks[i].reason});
    size_t struct_count = 0;
    const vtx_omitted_struct *structs = vtx_shader_omitted_structs(file->shader, &struct_count);
    for (size_t i = 0; i < struct_count; i++)
        put_omission(&count, file, structs[i]);
    if (file->language == VTX_LANGUAGE_WGSL)
        put_uniform_warnings(&count, report);
    fputs("]", stdout);
}
