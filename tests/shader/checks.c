#include "checks.h"

#include "support/allocator.h"
#include "support/guard.h"

#include <stdio.h>
#include <stdlib.h>

vtx_shader *read_wgsl(const void *source, size_t size, const vtx_allocator *allocator,
                      vtx_error *error) {
    return vtx_shader_from_wgsl(source, size, allocator, error);
}

vtx_shader *must_read(shader_reader *read, const void *source, size_t size) {
    vtx_error error = {.status = VTX_OK, .message = "untouched"};
    vtx_shader *shader = read(source, size, NULL, &error);
    assert_succeeds(shader, error);
    assert_string_equal(error.message, "untouched");
    return shader;
}

vtx_shader *must_read_wgsl(const char *source) {
    return must_read(read_wgsl, source, strlen(source));
}

vtx_shader *read_module(module *m, vtx_error *error) {
    const size_t size = module_end(m);
    vtx_shader *shader = vtx_shader_from_spirv(m->words, size, NULL, error);
    free(m->words);
    return shader;
}

static void describe_length(text *to, const char *before, uint32_t length) {
    if (length == VTX_RUNTIME_SIZED)
        text_add(to, "%s*", before);
    else
        text_add(to, "%s%u", before, length);
}

static void describe_layout(text *to, const vtx_layout *layout) {
    text_add(to, "%s%s{", layout->name, *layout->name ? " " : "");
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_member *member = &layout->members[i];
        text_add(to, "%s%s ", i > 0 ? ", " : "", member->name);
        if (member->nested)
            describe_layout(to, member->nested);
        else
            text_add(to, "%s", vtx_type_name(member->type));
        if (member->matrix_stride != 0)
            text_add(to, "/%u%s", member->matrix_stride, member->row_major ? " rows" : "");
        for (size_t d = 0; d < VTX_MAX_ARRAY_RANK && member->array[d] != 0; d++) {
            describe_length(to, "[", member->array[d]);
            text_add(to, "/%u]", member->array_stride[d]);
        }
        text_add(to, " @%u", member->offset);
    }
    text_add(to, "}");
}

static void describe_entry_point(text *to, const vtx_entry_point *entry) {
    text_add(to, "%s(", entry->name);
    for (size_t i = 0; i < entry->input_count; i++) {
        const vtx_input *input = &entry->inputs[i];
        text_add(to, "%s%u", i > 0 ? ", " : "", input->location);
        if (input->component != 0)
            text_add(to, ".%u", input->component);
        text_add(to, " %s %s", input->name, vtx_type_name(input->type));
        if (input->length != 0)
            text_add(to, "[%u]", input->length);
    }
    text_add(to, ")\n");
}

text describe_shader(const vtx_shader *shader) {
    static const char *const kinds[] = {"uniform", "storage", "push", "record", "reference"};
    text all = {0};
    text_add(&all, "%s", "");
    size_t count = 0;
    const vtx_block *blocks = vtx_shader_blocks(shader, &count);
    for (size_t i = 0; i < count; i++) {
        text_add(&all, "%s %u.%u", kinds[blocks[i].kind], blocks[i].set, blocks[i].binding);
        if (blocks[i].count != 1)
            describe_length(&all, " x", blocks[i].count);
        text_add(&all, " %s: ", blocks[i].name);
        describe_layout(&all, blocks[i].layout);
        text_add(&all, "\n");
    }
    const vtx_entry_point *entries = vtx_shader_vertex_entry_points(shader, &count);
    for (size_t i = 0; i < count; i++)
        describe_entry_point(&all, &entries[i]);
    return all;
}

void assert_shader_is(vtx_shader *shader, const char *expected) {
    const text found = describe_shader(shader);
    if (strcmp(found.bytes, expected) != 0)
        fprintf(stderr, "found:\n%s\n", found.bytes); /* cmocka cuts long messages */
    assert_string_equal(found.bytes, expected);
    free(found.bytes);
    vtx_shader_destroy(shader);
}

void assert_module_is(module *m, const char *expected) {
    vtx_error error;
    vtx_shader *shader = read_module(m, &error);
    assert_succeeds(shader, error);
    assert_shader_is(shader, expected);
}

size_t check_every_truncation(shader_reader *read, const void *source, size_t size) {
    const guarded buffer = guarded_create(size, GUARD_AFTER);
    size_t accepted = 0;
    for (size_t kept = 0; kept < size; kept++) {
        vtx_error error;
        vtx_shader *shader =
            read(memcpy(buffer.data + size - kept, source, kept), kept, NULL, &error);
        if (!shader && error.status != VTX_ERROR_PARSE)
            fail_msg("%zu bytes: %s: %s", kept, vtx_status_name(error.status), error.message);
        accepted += shader != NULL;
        vtx_shader_destroy(shader);
    }
    guarded_destroy(buffer);
    return accepted;
}

void check_every_allocation(shader_reader *read, const void *source, size_t size) {
    for (size_t refused = 1;; refused++) {
        allocation_counts counts = {.fail_at = refused};
        const vtx_allocator allocator = counting_allocator(&counts);
        vtx_error error = {0};
        vtx_shader *shader = read(source, size, &allocator, &error);
        const bool reached = counts.requests >= refused;
        assert_int_equal(shader == NULL, reached);
        assert_int_equal(error.status, reached ? VTX_ERROR_MEMORY : VTX_OK);
        vtx_shader_destroy(shader);
        assert_int_equal(counts.live, 0);
        if (!reached) {
            assert_true(refused > 1);
            return;
        }
    }
}
