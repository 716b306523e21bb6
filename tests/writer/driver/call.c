/* A job as a call of the library, and as text. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "trial.h"

static bool run_read(const job *j, vtx_error *error) {
    vtx_target *targets = calloc(j->source_count + 1, sizeof *targets);
    if (!targets)
        abort();
    for (size_t i = 0; i < j->source_count; i++) {
        const vtx_source *s = &j->sources[i];
        targets[i] = (vtx_target){s->path,   s->type,      (void *)s->data, s->size, s->stride,
                                  s->length, s->row_major, s->scale,        s->bias, s->swizzle};
    }
    const bool done = vtx_read_records(j->layout, j->buffer, j->buffer_size, j->range, targets,
                                       j->source_count, error);
    free(targets);
    return done;
}

static bool run_convert(const job *j, vtx_error *error) {
    const vtx_converter_desc desc = {j->layout, j->from_layout, j->missing};
    vtx_converter *converter = vtx_converter_create_with(&desc, NULL, error);
    const bool done = converter && vtx_convert(converter, j->buffer, j->buffer_size, j->from,
                                               j->from_size, j->range, error);
    vtx_converter_destroy(converter);
    return done;
}

/* Every other source has its scale and bias from the stream, in place of those that it was created
 * with. */
static bool run_prepared(const job *j, vtx_error *error) {
    static const float unused_factors[16] = {0};
    vtx_source *sources = calloc(j->source_count + 1, sizeof *sources);
    vtx_stream *streams = calloc(j->source_count + 1, sizeof *streams);
    if (!sources || !streams)
        abort();
    for (size_t i = 0; i < j->source_count; i++) {
        const vtx_source *s = &j->sources[i];
        sources[i] = *s;
        streams[i] = (vtx_stream){s->data, s->size, s->indices, i % 2 ? NULL : s->scale,
                                  i % 2 ? NULL : s->bias};
        sources[i].scale = streams[i].scale ? unused_factors : s->scale;
        sources[i].bias = streams[i].bias ? unused_factors : s->bias;
    }
    const vtx_writer_desc desc = {j->layout,       sources,        j->source_count,
                                  j->range.stride, j->range.array, j->kind == JOB_UPDATE};
    const vtx_batch batch = {.streams = streams,
                             .stream_count = j->source_count,
                             .count = j->range.count,
                             .first = j->range.first,
                             .indices = j->range.indices};
    vtx_writer *writer = vtx_writer_create(&desc, NULL, error);
    free(sources);
    const bool done = writer && vtx_write(writer, j->buffer, j->buffer_size, &batch, error);
    vtx_writer_destroy(writer);
    free(streams);
    return done;
}

bool job_run(const job *j, vtx_error *error) {
    if (j->prepared)
        return run_prepared(j, error);
    vtx_member member;
    switch (j->kind) {
    case JOB_WRITE:
        return vtx_write_records(j->layout, j->buffer, j->buffer_size, j->range, j->sources,
                                 j->source_count, error);
    case JOB_UPDATE:
        return vtx_update_records(j->layout, j->buffer, j->buffer_size, j->range, j->sources,
                                  j->source_count, error);
    case JOB_READ:
        return run_read(j, error);
    case JOB_CONVERT:
        return run_convert(j, error);
    case JOB_WRITE_VERTEX:
        return vtx_write_vertex(j->layout, j->buffer, j->buffer_size, j->base, j->sources,
                                j->source_count, error);
    default:
        return vtx_layout_find(j->layout, j->sources->path, &member, error) &&
               vtx_write_member(&member, j->buffer, j->buffer_size, j->sources, error);
    }
}

enum {
    MOST_LINES = 40 /* of one struct's members, or of sources */
};

static void print_members(const vtx_layout *layout, int depth) {
    for (size_t i = 0; i < layout->member_count && i < MOST_LINES; i++) {
        const vtx_member *member = &layout->members[i];
        fprintf(stderr, "%*s%s %s", 2 * depth, "",
                member->nested ? "struct" : vtx_type_name(member->type), member->name);
        for (int d = 0; d < VTX_MAX_ARRAY_RANK && member->array[d]; d++)
            fprintf(stderr, "[%" PRIu32 " by %" PRIu32 "]", member->array[d],
                    member->array_stride[d]);
        fprintf(stderr, " at %" PRIu32 ", size %" PRIu32, member->offset, member->size);
        if (member->matrix_stride)
            fprintf(stderr, ", %s stride %" PRIu32, member->row_major ? "row" : "column",
                    member->matrix_stride);
        fputc('\n', stderr);
        if (member->nested)
            print_members(member->nested, depth + 1);
    }
}

static void print_layout(const char *role, const vtx_layout *layout) {
    fprintf(stderr, "%s: %s, size %" PRIu32 ", stride %" PRIu32 "\n", role,
            vtx_rules_name(layout->rules), layout->size, layout->stride);
    print_members(layout, 1);
}

static void print_indices(const vtx_indices *list) {
    if (list)
        fprintf(stderr, "    with %zu indices, %s, stride %zu, base %" PRIu32 "%s\n", list->count,
                list->sequential ? "sequential" : vtx_type_name(list->type), list->stride,
                list->base_vertex, list->restart ? ", restart" : "");
}

static void print_source(const vtx_source *s) {
    fprintf(stderr, "  %s: %s at %p, size %zu, stride %zu, length %" PRIu32 "%s%s%s%s%s\n",
            s->path ? s->path : "NULL", vtx_type_name(s->type), s->data, s->size, s->stride,
            s->length, s->constant ? ", constant" : "", s->row_major ? ", row-major" : "",
            s->unit_sum ? ", unit sum" : "", s->scale ? ", scale" : "", s->bias ? ", bias" : "");
    if (s->swizzle || s->sum_with_previous)
        fprintf(stderr, "    swizzle %s%s\n", s->swizzle ? s->swizzle : "NULL",
                s->sum_with_previous ? ", summed with the previous" : "");
    print_indices(s->indices);
}

void job_print(const job *j) {
    static const char *const names[] = {"write_records", "update_records", "read_records",
                                        "convert",       "write_vertex",   "write_member"};
    fprintf(stderr, "vtx_%s: %zu bytes at %p; count %zu, first %zu, stride %zu, array %s\n",
            names[j->kind], j->buffer_size, (void *)j->buffer, j->range.count, j->range.first,
            j->range.stride, j->range.array ? j->range.array : "NULL");
    print_indices(j->range.indices);
    for (size_t i = 0; i < j->source_count && i < MOST_LINES; i++)
        print_source(&j->sources[i]);
    print_layout("layout", j->layout);
    if (j->from_layout)
        print_layout("from", j->from_layout);
}

static void print_place(const char *role, const place *at) {
    fprintf(stderr, "  %s %s:", role, vtx_type_name(at->type));
    for (unsigned i = 0; i < place_code_count(at); i++) {
        const uint64_t code = place_load(at, i);
        fprintf(stderr, " 0x%" PRIx64 " (%.9g)", code,
                number_to_double(number_decode(place_coding(at, i), code)));
    }
    fputc('\n', stderr);
}

static void print_factors(const char *role, const float *factors, const place *at) {
    for (unsigned i = 0; factors && i < at->info.columns * at->info.rows; i++)
        fprintf(stderr, "  %s[%u] %a\n", role, i, factors[i]);
}

void move_print(const move *m) {
    fprintf(stderr, "%s, record %zu:\n", m->name, m->record);
    print_place("from", &m->from);
    print_place("to", &m->to);
    print_factors("scale", m->scale, m->scale_follows_to ? &m->to : &m->from);
    print_factors("bias", m->bias, m->scale_follows_to ? &m->to : &m->from);
}
