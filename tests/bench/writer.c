/* W1 to W7: the library against memcpy and against loops written for each layout. */
#include "fixture.h"
#include "parts.h"

#include "writer/kernels/dispatch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __wasm__
#define NATIVE_FLAG "-msimd128"
#else
#define NATIVE_FLAG "-march=native"
#endif

static const char *const column_names[] = {
    [LIBRARY] = "vtxlayout", [INTERLEAVED] = "one source", [PORTABLE] = "portable",
    [GCC_LOOP] = "gcc loop", [CLANG_LOOP] = "clang loop",  [MESHOPT_LOOP] = "meshoptimizer",
    [MEMCPY] = "memcpy",     [NO_AVX512] = "no AVX-512",   [BEST_LOOP] = "best loop",
};

static const loop_set *const loop_sets[COLUMN_COUNT] = {
    [LIBRARY] = NULL,
#ifdef HAVE_GCC_LOOPS
    [GCC_LOOP] = &gcc_loops,
#endif
#ifdef HAVE_CLANG_LOOPS
    [CLANG_LOOP] = &clang_loops,
#endif
#ifdef HAVE_MESHOPT_LOOPS
    [MESHOPT_LOOP] = &meshopt_loops,
#endif
};

typedef struct entrant {
    const fixture *fixture;
    column column;
} entrant;

typedef struct timings {
    double ns[COLUMN_COUNT + 1]; /* per record, by column; 0 for a contender that took no part */
} timings;

static bool convert_each(const fixture *fixture, const vtx_converter *converter, vtx_error *error) {
    const size_t to_size = fixture->layout->stride, from_size = fixture->struct_size;
    const uint8_t *from = fixture->job.structs;
    uint8_t *to = fixture->job.records;
    for (size_t left = fixture->job.count; left > 0; left--, to += to_size, from += from_size)
        if (!vtx_convert(converter, to, to_size, from, from_size, (vtx_range){.count = 1}, error))
            return false;
    return true;
}

static bool call_library(const fixture *fixture, column column, vtx_error *error) {
    const job *job = &fixture->job;
    const vtx_range range = {.count = job->count};
    const size_t size = job->count * fixture->layout->stride;
    const vtx_source *sources =
        column == INTERLEAVED ? fixture->struct_sources : fixture->array_sources;
    switch (fixture->workload->call) {
    case WRITE:
        return vtx_write_records(fixture->layout, job->records, size, range, sources,
                                 fixture->source_count, error);
    case READ:
        return vtx_read_records(fixture->layout, job->records, size, range, fixture->targets,
                                fixture->source_count, error);
    case CONVERT:
        return vtx_convert(fixture->converters[column], job->records, size, job->structs,
                           job->count * fixture->struct_size, range, error);
    default:
        return convert_each(fixture, fixture->converters[column], error);
    }
}

static void run_entrant(const void *context) {
    const fixture *fixture = ((const entrant *)context)->fixture;
    const column column = ((const entrant *)context)->column;
    if (column == MEMCPY) {
        memcpy(fixture->output, fixture->input, fixture->half_moved_size);
    } else if (loop_sets[column]) {
        loop_sets[column]->loop[fixture->workload - workloads](&fixture->job);
    } else {
        vtx_error error;
        vtx_cpu_set_mask(cpu_mask_of(column));
        require(call_library(fixture, column, &error), &error);
    }
}

static bool takes_part(workload_id id, column column) {
    if (column == GCC_LOOP || column == CLANG_LOOP || column == MESHOPT_LOOP)
        return loop_sets[column] && loop_sets[column]->loop[id];
    return column != INTERLEAVED || workloads[id].also_interleaved;
}

/* Codes are compared modulo their width, so that -1 is next to 0. No code spans two words. */
static bool within_one_code(const uint8_t *code_bits, const uint32_t *a, const uint32_t *b) {
    for (unsigned i = 0, bit = 0; i < MAX_CODES && code_bits[i]; bit += code_bits[i++]) {
        const uint32_t difference = (a[bit / 32] >> bit % 32) - (b[bit / 32] >> bit % 32);
        if (((difference + 1) & UINT32_MAX >> (32 - code_bits[i])) > 2)
            return false;
    }
    return true;
}

static void check_entrant(const entrant *entry, const uint8_t *expected) {
    const fixture *fixture = entry->fixture;
    const workload *workload = fixture->workload;
    const uint8_t *output = fixture->output;
    if (memcmp(output, expected, fixture->output_size) == 0)
        return;
    if (entry->column == MESHOPT_LOOP) {
        for (size_t i = 0, at = 0; i < fixture->job.count; i++, at += fixture->layout->stride)
            if (!within_one_code(workload->code_bits, (const void *)&output[at],
                                 (const void *)&expected[at]))
                die("%s: meshoptimizer is more than one code off in record %zu", workload->name, i);
        return;
    }
    size_t at = 0;
    while (output[at] == expected[at])
        at++;
    die("%s, %zu records: %s differs from the reference loop at byte %zu (%02x, not %02x)",
        workload->name, fixture->job.count, column_names[entry->column], at, output[at],
        expected[at]);
}

/* Each contender starts from a poisoned output, so bytes that it fails to write show up. */
static void check_bytes(const fixture *fixture, const contender contenders[COLUMN_COUNT]) {
    const int poison = 0xa5;
    memset(fixture->output, poison, fixture->output_size);
    reference_loops.loop[fixture->workload - workloads](&fixture->job);
    uint8_t *expected = allocate(fixture->output_size);
    memcpy(expected, fixture->output, fixture->output_size);
    for (column c = LIBRARY; c < MEMCPY; c++) {
        if (!contenders[c].run)
            continue;
        memset(fixture->output, poison, fixture->output_size);
        contenders[c].run(contenders[c].context);
        check_entrant(contenders[c].context, expected);
    }
    free(expected);
}

static timings measure(workload_id id, size_t count, const options *options) {
    fixture fixture = fixture_create(&workloads[id], count);
    entrant entrants[COLUMN_COUNT];
    contender contenders[COLUMN_COUNT];
    for (column c = LIBRARY; c < COLUMN_COUNT; c++) {
        entrants[c] = (entrant){&fixture, c};
        contenders[c] = (contender){takes_part(id, c) ? run_entrant : NULL, &entrants[c], 0};
    }
    check_bytes(&fixture, contenders);
    if (!options->check_only)
        race(contenders, COLUMN_COUNT, options->seconds);
    vtx_cpu_set_mask(~0U);
    fixture_destroy(&fixture);

    timings result = {{0}};
    for (column c = LIBRARY; c < COLUMN_COUNT; c++) {
        const double ns = result.ns[c] = contenders[c].best_ns / (double)count;
        if (loop_sets[c] && ns > 0 && (result.ns[BEST_LOOP] == 0 || ns < result.ns[BEST_LOOP]))
            result.ns[BEST_LOOP] = ns;
    }
    return result;
}

static void print_times_header(const bool chosen[WORKLOAD_COUNT]) {
    printf("## Records\n\n");
    for (workload_id id = W1; id < WORKLOAD_COUNT; id++)
        if (chosen[id])
            printf("- %s: %s\n", workloads[id].name, workloads[id].summary);
    printf("\nNanoseconds per record, on the %s kernels.", vtx_kernel_name());
    if (loop_sets[GCC_LOOP])
        printf(" gcc loop: -O2, %s.", loop_sets[GCC_LOOP]->compiler_version);
    if (loop_sets[CLANG_LOOP])
        printf(" clang loop: -O3 " NATIVE_FLAG ", %s.", loop_sets[CLANG_LOOP]->compiler_version);
    printf("\n\n| Workload | Records |");
    for (column c = LIBRARY; c < COLUMN_COUNT; c++)
        printf(" %s |", column_names[c]);
    printf("\n|---|--:|");
    for (column c = LIBRARY; c < COLUMN_COUNT; c++)
        printf("--:|");
    printf("\n");
}

static void print_times(const workload *workload, size_t count, const timings *times) {
    printf("| %-8s | %7zu |", workload->name, count);
    for (column c = LIBRARY; c < COLUMN_COUNT; c++) {
        const int width = (int)strlen(column_names[c]);
        if (times->ns[c] > 0)
            printf(" %*.2f |", width, times->ns[c]);
        else
            printf(" %*s |", width, "");
    }
    printf("\n");
    fflush(stdout);
}

/* Each is one contender's time divided by another's. */
static const column ratios[][2] = {{BEST_LOOP, LIBRARY},
                                   {BEST_LOOP, NO_AVX512},
                                   {GCC_LOOP, PORTABLE},
                                   {LIBRARY, MEMCPY},
                                   {NO_AVX512, MEMCPY}};

static void print_ratios_header(void) {
    printf("\n| Workload | Records |");
    for (size_t r = 0; r < VTX_COUNTOF(ratios); r++)
        printf(" %s / %s |", column_names[ratios[r][0]], column_names[ratios[r][1]]);
    printf("\n|---|--:|");
    for (size_t r = 0; r < VTX_COUNTOF(ratios); r++)
        printf("--:|");
    printf("\n");
}

static void print_ratios(const workload *workload, size_t count, const timings *times) {
    printf("| %-8s | %7zu |", workload->name, count);
    for (size_t r = 0; r < VTX_COUNTOF(ratios); r++) {
        const double dividend = times->ns[ratios[r][0]], divisor = times->ns[ratios[r][1]];
        if (dividend > 0 && divisor > 0)
            printf(" %5.2f |", dividend / divisor);
        else
            printf(" not measured |");
    }
    printf("\n");
}

void bench_writer(const bool chosen[WORKLOAD_COUNT], const options *options) {
    timings times[WORKLOAD_COUNT][MAX_SIZES];
    if (!options->check_only)
        print_times_header(chosen);
    for (workload_id id = W1; id < WORKLOAD_COUNT; id++)
        for (size_t s = 0; chosen[id] && s < options->size_count; s++) {
            times[id][s] = measure(id, options->sizes[s], options);
            if (!options->check_only)
                print_times(&workloads[id], options->sizes[s], &times[id][s]);
        }
    if (options->check_only)
        return;
    print_ratios_header();
    for (workload_id id = W1; id < WORKLOAD_COUNT; id++)
        for (size_t s = 0; chosen[id] && s < options->size_count; s++)
            print_ratios(&workloads[id], options->sizes[s], &times[id][s]);
    printf("\n");
}
