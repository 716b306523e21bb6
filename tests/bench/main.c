/* The benchmark's command line. */
#include "parts.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RECORDS (16UL << 20)

static const char usage[] =
    "usage: bench [--check] [--seconds=S] [PART...] [RECORDS...]\n"
    "  PART         W1 to W7, neighbours, rows or scaling (default: all)\n"
    "  RECORDS      for W1 to W7; k is 1024, M is 1024k (default: 4k 64k 4M)\n"
    "  --seconds=S  to spend on each row of a table (default: 0.3)\n"
    "  --check      only compare the contenders' bytes, by default at small sizes\n"
    "Only wrong bytes fail the run.\n";

typedef struct selection {
    bool workloads[WORKLOAD_COUNT];
    bool any_workload, neighbours, rows, scaling;
} selection;

static bool parse_size(const char *text, options *options) {
    char *end;
    const unsigned long number = strtoul(text, &end, 10);
    const unsigned long unit = strcmp(end, "k") == 0 ? 1024 : strcmp(end, "M") == 0 ? 1 << 20 : 1;
    if ((unit == 1 && *end) || number == 0 || number > MAX_RECORDS / unit ||
        options->size_count == MAX_SIZES)
        return false;
    options->sizes[options->size_count++] = number * unit;
    return true;
}

static bool parse_argument(const char *text, selection *chosen, options *options) {
    static const char seconds[] = "--seconds=";
    for (workload_id id = W1; id < WORKLOAD_COUNT; id++)
        if (strcmp(text, workloads[id].name) == 0)
            return chosen->workloads[id] = chosen->any_workload = true;
    if (strcmp(text, "neighbours") == 0)
        return chosen->neighbours = true;
    if (strcmp(text, "rows") == 0)
        return chosen->rows = true;
    if (strcmp(text, "scaling") == 0)
        return chosen->scaling = true;
    if (strcmp(text, "--check") == 0)
        return options->check_only = true;
    if (strncmp(text, seconds, strlen(seconds)) == 0) {
        char *end;
        options->seconds = strtod(text + strlen(seconds), &end);
        return *end == '\0' && options->seconds > 0 && options->seconds <= 3600;
    }
    return parse_size(text, options);
}

static void apply_defaults(selection *chosen, options *options) {
    static const size_t timed_sizes[] = {4096, 65536, 4194304};
    static const size_t checked_sizes[] = {1, 777, 4096};
    if (options->size_count == 0) {
        memcpy(options->sizes, options->check_only ? checked_sizes : timed_sizes,
               sizeof timed_sizes);
        options->size_count = VTX_COUNTOF(timed_sizes);
    }
    if (chosen->any_workload || chosen->neighbours || chosen->rows || chosen->scaling)
        return;
    chosen->any_workload = chosen->neighbours = chosen->rows = chosen->scaling = true;
    for (workload_id id = W1; id < WORKLOAD_COUNT; id++)
        chosen->workloads[id] = true;
}

int main(int argc, char **argv) {
    selection chosen = {0};
    options options = {.seconds = 0.3};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        }
        if (!parse_argument(argv[i], &chosen, &options)) {
            fprintf(stderr, "bench: cannot use the argument '%s'\n%s", argv[i], usage);
            return 2;
        }
    }
    apply_defaults(&chosen, &options);

    if (chosen.any_workload)
        bench_writer(chosen.workloads, &options);
    if (chosen.neighbours)
        bench_neighbours(&options);
    if (chosen.rows)
        bench_rows(&options);
    if (chosen.scaling)
        bench_scaling(&options);
    if (options.check_only)
        puts("All contenders agree.");
    return 0;
}
