/* bench_jobs [--check] [--seconds=S] [WORDS]: each kernel set against a hand-written loop, on the
 * jobs of job_list.c whose names contain WORDS. */
#include "job_list.h"

#include "writer/kernels/dispatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SET_COUNT = 3,
    RIVAL = SET_COUNT,
    CALLS = 64 /* in a run of a small job, so that the harness's own call does not count */
};

static const unsigned set_masks[SET_COUNT] = {~0U, ~(unsigned)VTX_CPU_AVX512, 0};

/* A job's buffers, and its description for each call. */
typedef struct prepared_job {
    const listed_job *listed;
    vtx_layout *layout, *host;
    uint8_t *records, *memory;
    size_t records_size, memory_size, struct_size;
    size_t calls;
    void *values[MAX_JOB_ATTRIBUTES];
    size_t source_count;
    vtx_source sources[MAX_JOB_ATTRIBUTES];
    vtx_target targets[MAX_JOB_ATTRIBUTES];
    vtx_stream streams[MAX_JOB_ATTRIBUTES];
} prepared_job;

typedef struct job_runner {
    const prepared_job *job;
    unsigned mask;
    vtx_writer *writer;
    vtx_converter *converter;
} job_runner;

static size_t given_size(const job_attribute *attribute) {
    const size_t size = attribute->given == VTX_BOOL ? 1 : vtx_type_describe(attribute->given).size;
    return size * (attribute->length ? attribute->length : 1);
}

/* Floats are multiples of 1/256, which every way of rounding takes to the same code. */
static void fill_values(uint8_t *values, size_t stride, const job_attribute *attribute,
                        size_t count) {
    const vtx_type scalar = vtx_type_describe(attribute->given).scalar;
    const size_t unit = scalar == VTX_F64 ? 8 : scalar == VTX_F32 ? 4 : 1;
    uint32_t state = (uint32_t)attribute->name[0];
    for (size_t i = 0; i < count; i++)
        for (size_t at = 0; at < given_size(attribute); at += unit) {
            state = state * 1664525 + 1013904223;
            const uint8_t byte = (uint8_t)(state >> (scalar == VTX_BOOL ? 31 : 24));
            const float single = (float)(byte & ~3) / 256;
            const double wide = byte * 1e3 / 7;
            memcpy(values + i * stride + at,
                   unit == 8   ? (const void *)&wide
                   : unit == 4 ? (const void *)&single
                               : &byte,
                   unit);
        }
}

static vtx_layout *create_layout(const job_shape *shape, bool is_host) {
    vtx_field fields[MAX_JOB_ATTRIBUTES];
    vtx_struct_desc desc = {.fields = fields};
    for (const job_attribute *at = shape->attributes; at->name; at++) {
        fields[desc.field_count++] = (vtx_field){.name = at->name,
                                                 .type = is_host ? at->given : at->stored,
                                                 .array = {at->length},
                                                 .row_major = is_host && at->row_major,
                                                 .offset = desc.stride};
        desc.stride += is_host ? (uint32_t)given_size(at) : 0;
    }
    vtx_error error;
    vtx_layout *layout =
        vtx_layout_create(&desc, is_host ? VTX_RULES_HOST : shape->rules, NULL, &error);
    require(layout, &error);
    return layout;
}

/* Returns the bytes to the next attribute's values. Arrays that lie a power of two apart would
 * share cache sets. */
static size_t add_source(prepared_job *job, const job_attribute *attribute, uint8_t *values) {
    const size_t count = job->listed->count, size = given_size(attribute), n = job->source_count++;
    const size_t stride = job->host ? job->struct_size : size;
    const size_t extent = (count - 1) * stride + size;
    fill_values(values, stride, attribute, count);
    job->values[n] = values;
    job->sources[n] = (vtx_source){.path = attribute->name,
                                   .type = attribute->given,
                                   .data = values,
                                   .size = extent,
                                   .stride = stride,
                                   .row_major = attribute->row_major,
                                   .scale = attribute->scale,
                                   .bias = attribute->bias};
    job->targets[n] = (vtx_target){
        .path = attribute->name, .type = attribute->given, .data = values, .size = extent};
    job->streams[n] = (vtx_stream){.data = values, .size = extent};
    return job->host ? size : (extent + 63) / 64 * 64 + 5 * 64;
}

static void prepare_job(prepared_job *job, const listed_job *listed) {
    const job_shape *shape = listed->shape;
    *job = (prepared_job){.listed = listed, .layout = create_layout(shape, false)};
    job->host = shape->in_structs ? create_layout(shape, true) : NULL;
    job->calls = listed->count <= 100 ? CALLS : 1;
    for (const job_attribute *at = shape->attributes; at->name; at++)
        job->struct_size += given_size(at);
    job->memory_size =
        (job->struct_size * listed->count + 63) / 64 * 64 + MAX_JOB_ATTRIBUTES * 6 * 64;
    job->records_size = job->layout->stride * listed->count;
    job->memory = allocate(job->memory_size + job->records_size);
    job->records = job->memory + job->memory_size;
    uint8_t *values = job->memory;
    for (const job_attribute *at = shape->attributes; at->name; at++)
        if (at->given != VTX_TYPE_NONE)
            values += add_source(job, at, values);
    for (size_t i = 0; i < job->records_size; i++)
        job->records[i] = (uint8_t)(i * 37 % 61);
}

static job_runner create_runner(const prepared_job *job, unsigned mask) {
    job_runner runner = {.job = job, .mask = mask};
    const vtx_writer_desc desc = {
        .layout = job->layout, .sources = job->sources, .source_count = job->source_count};
    vtx_error error = {0};
    vtx_cpu_set_mask(mask);
    if (job->listed->call == CALL_WRITE)
        runner.writer = vtx_writer_create(&desc, NULL, &error);
    if (job->listed->call == CALL_CONVERT)
        runner.converter = vtx_converter_create(job->layout, job->host, NULL, &error);
    require(error.status == VTX_OK, &error);
    return runner;
}

static bool call_once(const prepared_job *job, vtx_error *error) {
    const vtx_range range = {.count = job->listed->count};
    if (job->listed->call == CALL_READ_RECORDS)
        return vtx_read_records(job->layout, job->records, job->records_size, range, job->targets,
                                job->source_count, error);
    return (job->listed->call == CALL_UPDATE_RECORDS ? vtx_update_records : vtx_write_records)(
        job->layout, job->records, job->records_size, range, job->sources, job->source_count,
        error);
}

static void run_library(const void *context) {
    const job_runner *runner = context;
    const prepared_job *job = runner->job;
    const size_t count = job->listed->count;
    const vtx_batch batch = {
        .streams = job->streams, .stream_count = job->source_count, .count = count};
    vtx_error error;
    vtx_cpu_set_mask(runner->mask);
    for (size_t i = 0; runner->writer && i < job->calls; i++)
        require(vtx_write(runner->writer, job->records, job->records_size, &batch, &error), &error);
    for (size_t i = 0; runner->converter && i < job->calls; i++)
        require(vtx_convert(runner->converter, job->records, job->records_size, job->memory,
                            job->memory_size, (vtx_range){.count = count}, &error),
                &error);
    for (size_t i = 0; !runner->writer && !runner->converter && i < job->calls; i++)
        require(call_once(job, &error), &error);
}

static void run_loop(const void *context) {
    const prepared_job *job = context;
    const job_loops *set = job->listed->against_native ? &clang_job_loops : &gcc_job_loops;
    job_loop *loop;
    memcpy(&loop, (const char *)set + job->listed->shape->loop, sizeof loop);
    for (size_t i = 0; i < job->calls; i++)
        loop(job->records, job->values, job->listed->count);
}

/* Each contender starts from the same bytes, and must end with the loop's. */
static void check_same_bytes(const char *name, uint8_t *bytes, size_t size,
                             const contender *contenders) {
    uint8_t *initial = memcpy(allocate(size), bytes, size);
    contenders[RIVAL].run(contenders[RIVAL].context);
    uint8_t *expected = memcpy(allocate(size), bytes, size);
    if (memcmp(initial, expected, size) == 0)
        die("%s: the loop changes nothing", name);
    for (size_t set = 0; set < SET_COUNT; set++) {
        memcpy(bytes, initial, size);
        contenders[set].run(contenders[set].context);
        if (memcmp(bytes, expected, size) != 0)
            die("%s: the %s kernels differ from the loop", name, vtx_kernel_name());
    }
    free(initial);
    free(expected);
}

static void race_and_print(const char *name, size_t count, size_t calls, contender *contenders,
                           const options *options) {
    if (options->check_only)
        return;
    race(contenders, SET_COUNT + 1, options->seconds);
    printf("| %-38s | %5zu | %8.1f |", name, count, contenders[RIVAL].best_ns / (double)calls);
    for (size_t set = 0; set < SET_COUNT; set++)
        printf(" %5.2f |", contenders[set].best_ns / contenders[RIVAL].best_ns);
    printf("\n");
    fflush(stdout);
}

static void measure_job(const listed_job *listed, const options *options) {
    prepared_job job;
    job_runner runners[SET_COUNT];
    contender contenders[SET_COUNT + 1] = {[RIVAL] = {run_loop, &job, 0}};
    prepare_job(&job, listed);
    for (size_t set = 0; set < SET_COUNT; set++) {
        runners[set] = create_runner(&job, set_masks[set]);
        contenders[set] = (contender){run_library, &runners[set], 0};
    }
    check_same_bytes(listed->name, job.memory, job.memory_size + job.records_size, contenders);
    race_and_print(listed->name, listed->count, job.calls, contenders, options);
    for (size_t set = 0; set < SET_COUNT; set++) {
        vtx_writer_destroy(runners[set].writer);
        vtx_converter_destroy(runners[set].converter);
    }
    vtx_layout_destroy(job.layout);
    vtx_layout_destroy(job.host);
    free(job.memory);
}

/* Sets each of a material's parameters in turn. */
typedef struct parameter_job {
    vtx_layout *layout;
    vtx_member members[PARAMETER_COUNT];
    bool by_name;
    uint8_t *record;
    float *value;
} parameter_job;

static const char *const parameter_names[PARAMETER_COUNT] = PARAMETER_NAMES;

static void set_with_library(const void *context) {
    const parameter_job *job = context;
    const vtx_source source = {.type = VTX_VEC3F, .data = job->value, .size = 3 * sizeof(float)};
    const size_t size = job->layout->stride;
    vtx_member found;
    vtx_error error;
    for (size_t i = 0; !job->by_name && i < CALLS; i++)
        require(vtx_write_member(&job->members[i % PARAMETER_COUNT], job->record, size, &source,
                                 &error),
                &error);
    for (size_t i = 0; job->by_name && i < CALLS; i++)
        require(
            vtx_layout_find(job->layout, parameter_names[i % PARAMETER_COUNT], &found, &error) &&
                vtx_write_member(&found, job->record, size, &source, &error),
            &error);
}

static void set_with_function(const void *context) {
    const parameter_job *job = context;
    void *const values[] = {job->value};
    for (size_t i = 0; !job->by_name && i < CALLS; i++)
        gcc_job_loops.one_vec3(job->record, values, 16 * (i % PARAMETER_COUNT));
    for (size_t i = 0; job->by_name && i < CALLS; i++)
        gcc_job_loops.set_by_name(job->record, parameter_names[i % PARAMETER_COUNT], job->value);
}

static void measure_parameters(const char *name, bool by_name, const options *options) {
    vtx_field fields[PARAMETER_COUNT];
    for (size_t i = 0; i < PARAMETER_COUNT; i++)
        fields[i] = (vtx_field){.name = parameter_names[i], .type = VTX_VEC3F};
    vtx_error error;
    parameter_job job = {.layout = layout_struct(fields, PARAMETER_COUNT, &error),
                         .by_name = by_name,
                         .value = (float[]){1, 2, 3}};
    require(job.layout, &error);
    job.record = allocate(job.layout->stride);
    memcpy(job.members, job.layout->members, sizeof job.members);
    contender contenders[SET_COUNT + 1] = {[RIVAL] = {set_with_function, &job, 0}};
    for (size_t set = 0; set < SET_COUNT; set++)
        contenders[set] = (contender){set_with_library, &job, 0};
    check_same_bytes(name, job.record, job.layout->stride, contenders);
    race_and_print(name, 1, CALLS, contenders, options);
    free(job.record);
    vtx_layout_destroy(job.layout);
}

static void print_header(void) {
    printf("The library's time over the loop's.\n\n| Job | Records | Loop, ns |");
    for (size_t set = 0; set < SET_COUNT; set++) {
        vtx_cpu_set_mask(set_masks[set]);
        printf(" %s |", vtx_kernel_name());
    }
    printf("\n|---|--:|--:|--:|--:|--:|\n");
}

int main(int argc, char **argv) {
    static const char seconds[] = "--seconds=";
    static const char *const parameter_jobs[] = {"vtx_write_member",
                                                 "vtx_write_member, with vtx_layout_find"};
    options options = {.seconds = 0.2};
    const char *words = "";
    for (int i = 1; i < argc; i++)
        if (strcmp(argv[i], "--check") == 0)
            options.check_only = true;
        else if (strncmp(argv[i], seconds, strlen(seconds)) == 0)
            options.seconds = strtod(argv[i] + strlen(seconds), NULL);
        else
            words = argv[i];
    if (!options.check_only)
        print_header();
    for (size_t i = 0; i < listed_job_count; i++)
        if (strstr(listed_jobs[i].name, words))
            measure_job(&listed_jobs[i], &options);
    for (size_t i = 0; i < VTX_COUNTOF(parameter_jobs); i++)
        if (strstr(parameter_jobs[i], words))
            measure_parameters(parameter_jobs[i], i == 1, &options);
    if (options.check_only)
        puts("All contenders agree.");
    return 0;
}
