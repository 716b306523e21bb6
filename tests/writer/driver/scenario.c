#include "scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "layouts.h"
#include "meshes.h"
#include "samples.h"

/* A path from the layout's root, and what it names. */
typedef struct position {
    char path[SCENARIO_PATH_SIZE];
    vtx_member member;
} position;

static position resolve(const scenario *s, position at, int length) {
    if (length >= SCENARIO_PATH_SIZE || !vtx_layout_find(s->layout, at.path, &at.member, NULL))
        abort();
    return at;
}

static position member_of(const scenario *s, const position *parent, size_t index) {
    position at;
    const int length =
        snprintf(at.path, sizeof at.path, "%s%s%s", parent->path, parent->path[0] ? "." : "",
                 parent->member.nested->members[index].name);
    return resolve(s, at, length);
}

static position element_of(const scenario *s, const position *array, uint32_t index) {
    position at;
    const int length = snprintf(at.path, sizeof at.path, "%s[%u]", array->path, (unsigned)index);
    return resolve(s, at, length);
}

static bool is_runtime_sized(const position *at) {
    return at->member.array[0] == VTX_RUNTIME_SIZED;
}

static uint32_t usable_length(const position *array) {
    return is_runtime_sized(array) ? 3 : array->member.array[0];
}

static void draw_factors(scenario *s, vtx_source *source, vtx_type to) {
    const place result = place_in_source(to, false, NULL);
    float(*factors)[16] = s->factors[source - s->sources];
    for (size_t i = 0; i < 32; i++)
        factors[i / 16][i % 16] =
            sample_factor(s->random, coding_is_integer(place_coding(&result, 0)));
    const uint32_t which = rng_below(s->random, 4);
    source->scale = which == 0 ? NULL : factors[0];
    source->bias = which == 1 ? NULL : factors[1];
}

static void draw_conversion(scenario *s, vtx_source *source, const vtx_member *member) {
    const place stored = place_in_member(member, NULL);
    const bool reading = s->kind == JOB_READ;
    source->constant = !reading && rng_one_in(s->random, 8);
    if (place_extent(&stored) == 4 && stored.info.columns == 1 && !stored.host_order &&
        rng_one_in(s->random, 16)) {
        source->type = VTX_RAW32;
        return;
    }
    source->type = sample_partner_type(s->random, member->type, true);
    if (type_is_octahedral(reading ? member->type : source->type))
        return; /* the model could not say how far its rounding errors may grow */
    if (rng_one_in(s->random, 6))
        draw_factors(s, source, reading ? source->type : member->type);
    const bool weights = stored.info.scalar == VTX_UNORM8 || stored.info.scalar == VTX_UNORM16;
    source->unit_sum = !reading && weights && stored.info.columns == 1 && stored.info.rows > 1 &&
                       rng_one_in(s->random, 4);
}

static void add_source(scenario *s, const position *at, uint32_t length) {
    if (s->job.source_count == SCENARIO_MAX_SOURCES || rng_one_in(s->random, 6))
        return;
    const size_t index = s->job.source_count++;
    const char *path = at->path + (s->job.range.array ? strlen(s->array) + strlen("[0]") : 0);
    snprintf(s->paths[index], SCENARIO_PATH_SIZE, "%s", path + (path[0] == '.'));
    vtx_source *source = &s->sources[index];
    *source = (vtx_source){
        .path = path[0] ? s->paths[index] : NULL, .type = at->member.type, .length = length};
    if (!s->lossless)
        draw_conversion(s, source, &at->member);
    if (!s->lossless && source->type != VTX_RAW32)
        draw_swizzle_or_scaled_integers(s, source, at->member.type);
    source->row_major = vtx_type_describe(source->type).columns > 1 && rng_one_in(s->random, 3);
    if (rng_one_in(s->random, 4))
        source->stride = job_value_size(&s->job, source) + rng_below(s->random, 24);
}

static void add_sources(scenario *s, const position *at);

static void add_sources_by_element(scenario *s, const position *array) {
    const bool in_runs = !array->member.nested && s->kind != JOB_WRITE_MEMBER;
    for (uint32_t i = 0; i < usable_length(array); i++) {
        const position element = element_of(s, array, i);
        if (in_runs && rng_one_in(s->random, 2)) {
            const uint32_t length = 1 + rng_below(s->random, usable_length(array) - i);
            add_source(s, &element, length);
            i += length - 1;
        } else {
            add_sources(s, &element);
        }
    }
}

static void add_sources(scenario *s, const position *at) {
    const bool is_array = at->member.array[0] != 0;
    const bool is_record =
        s->job.range.array && strlen(at->path) == strlen(s->array) + strlen("[0]");
    if (is_runtime_sized(at) && (job_writes_whole_records(&s->job) || s->job.range.stride))
        return;
    if (is_array && (at->member.nested || (!is_record && rng_one_in(s->random, 3)))) {
        add_sources_by_element(s, at);
    } else if (at->member.nested) {
        for (size_t i = 0; i < at->member.nested->member_count; i++) {
            const position member = member_of(s, at, i);
            add_sources(s, &member);
        }
    } else {
        const bool length_counts_inside =
            at->path[strlen(at->path) - 1] != ']' || is_record || s->kind == JOB_WRITE_MEMBER;
        const bool partial =
            is_runtime_sized(at) || (is_array && length_counts_inside && rng_one_in(s->random, 3));
        add_source(s, at, partial ? 1 + rng_below(s->random, usable_length(at)) : 0);
    }
}

/* Wanders down from `at`, and stops at an array of structs or of values if it meets one. */
static bool find_array(const scenario *s, position *at) {
    while (at->member.nested || at->member.array[0]) {
        if (!at->member.array[0]) {
            const uint32_t count = (uint32_t)at->member.nested->member_count;
            const bool take_last = runtime_array_of(at->member.nested) && rng_one_in(s->random, 2);
            *at = member_of(s, at, take_last ? count - 1 : rng_below(s->random, count));
        } else if ((at->member.nested && at->member.array[1]) || rng_one_in(s->random, 4)) {
            *at = element_of(s, at, rng_below(s->random, usable_length(at)));
        } else {
            return strstr(at->path, "_pad") == NULL;
        }
    }
    return false;
}

static size_t draw_count(rng *random) {
    return rng_one_in(random, 8) ? rng_below(random, 300) : rng_below(random, 10);
}

/* Gives what one record is. */
static position draw_array_range(scenario *s, const position *array) {
    vtx_range *range = &s->job.range;
    memcpy(s->array, array->path, sizeof s->array);
    range->array = s->array;
    range->first = rng_one_in(s->random, 2) ? rng_below(s->random, usable_length(array)) : 0;
    const uint32_t left = usable_length(array) - (uint32_t)range->first;
    range->count =
        is_runtime_sized(array) ? draw_count(s->random) : left - rng_below(s->random, left);
    range->stride = rng_one_in(s->random, 8) ? array->member.array_stride[0] : 0;
    return element_of(s, array, 0);
}

static void draw_record_range(scenario *s, size_t count) {
    vtx_range *range = &s->job.range;
    const vtx_member *runtime = runtime_array_of(s->layout);

    if (rng_one_in(s->random, 4) && !(runtime && s->from_layout))
        range->stride =
            s->layout->stride + rng_below(s->random, rng_one_in(s->random, 2) ? 300 : 9);
    if (runtime && !range->stride)
        return;
    range->count = count;
    range->first = rng_one_in(s->random, 4) ? rng_below(s->random, 9) : 0;
}

static void shuffle_sources(scenario *s) {
    for (size_t end = s->job.source_count; end > 1; end--) {
        vtx_source *other = &s->sources[rng_below(s->random, (uint32_t)end)];
        const vtx_source swapped = *other;
        *other = s->sources[end - 1];
        s->sources[end - 1] = swapped;
    }
}

/* How many the layout lets indices choose from. */
static size_t records_of_range(const scenario *s, const position *array) {
    if (s->job.range.array)
        return array->member.array[0];
    return runtime_array_of(s->layout) && !s->job.range.stride ? 1 : SIZE_MAX;
}

static void draw_job(scenario *s, size_t count) {
    s->job = (job){.kind = s->kind,
                   .layout = s->layout,
                   .from_layout = s->from_layout,
                   .range = {.count = 1},
                   .sources = s->sources};
    position record = {.member = {.nested = s->layout}};
    position array = record;
    if (s->kind == JOB_WRITE_VERTEX)
        s->job.base = rng_below(s->random, 100);
    else if (s->kind != JOB_WRITE_MEMBER && rng_one_in(s->random, 2) && find_array(s, &array))
        record = draw_array_range(s, &array);
    else if (s->kind != JOB_WRITE_MEMBER)
        draw_record_range(s, count);

    if (s->kind == JOB_CONVERT)
        s->job.missing = (vtx_missing)rng_below(s->random, 3);
    else
        do
            add_sources(s, &record);
        while (s->kind == JOB_WRITE_MEMBER && s->job.source_count == 0);
    if (rng_one_in(s->random, 2))
        shuffle_sources(s);
    if (s->kind == JOB_WRITE_MEMBER)
        s->job.source_count = 1;
    if (!s->lossless)
        draw_sums(s);
    if (s->indexed || (!s->lossless && rng_one_in(s->random, 4)))
        draw_indices(s, records_of_range(s, &array));
    s->options.interleaved = rng_one_in(s->random, 3);
    s->options.misfit_odds = rng_one_in(s->random, 4) ? 1 + 2 * (uint32_t)s->job.range.count : 0;
}

void scenario_draw_block(scenario *s, vtx_rules rules) {
    s->layout = draw_block_layout(s->random, rules, s->lossless,
                                  s->kind == JOB_CONVERT ? &s->from_layout : NULL);
    draw_job(s, draw_count(s->random));
}

void scenario_draw_vertices(scenario *s, size_t count) {
    s->layout = draw_vertex_layout(s->random, s->kind == JOB_CONVERT ? &s->from_layout : NULL);
    draw_job(s, count);
}

void scenario_destroy(scenario *s) {
    vtx_layout_destroy(s->layout);
    vtx_layout_destroy(s->from_layout);
    for (size_t i = 0; i < s->list_count; i++)
        free(s->list_memory[i]);
}

bool scenario_passes(scenario *s) {
    const bool passed = trial_passes(&s->job, s->options, s->random);
    scenario_destroy(s);
    return passed;
}
