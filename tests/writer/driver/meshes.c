#include "meshes.h"

#include <stdlib.h>

#include "samples.h"

static bool is_plain(vtx_type_info info) {
    return info.scalar <= VTX_SNORM16;
}

void draw_swizzle_or_scaled_integers(scenario *s, vtx_source *source, vtx_type member_type) {
    const bool reading = s->kind == JOB_READ;
    const size_t number = (size_t)(source - s->sources);
    const place member = place_in_source(member_type, false, NULL);
    vtx_type_info given = vtx_type_describe(source->type);
    if (!reading && is_plain(given) && coding_is_normalized(place_coding(&member, 0)) &&
        rng_one_in(s->random, 8)) {
        source->type = VTX_MAT(VTX_I8 + rng_below(s->random, 9), given.columns, given.rows);
        for (size_t i = 0; i < 16; i++)
            s->factors[number][0][i] = sample_factor(s->random, false) / 256;
        source->scale = s->factors[number][0];
    }
    const bool both_fold = type_is_octahedral(member_type) && type_is_octahedral(source->type);
    if (given.columns > 1 || both_fold || !rng_one_in(s->random, 5))
        return;
    if (is_plain(given))
        source->type = VTX_VEC(vtx_type_describe(source->type).scalar, 1 + rng_below(s->random, 4));
    char *letters = s->swizzles[number];
    const uint32_t count = vtx_type_describe(reading ? source->type : member_type).rows;
    for (uint32_t i = 0; i < count; i++)
        letters[i] = "xyzwrgba01"[rng_below(s->random, 10)];
    letters[count] = '\0';
    source->swizzle = letters;
}

void draw_sums(scenario *s) {
    size_t summed = 0; /* weights in the sum that the source before could be part of */
    vtx_type summed_scalar = VTX_TYPE_NONE;
    for (size_t i = 0; i < s->job.source_count && s->kind != JOB_READ; i++) {
        vtx_source *source = &s->sources[i];
        const vtx_member member = job_selection(&s->job, source);
        const vtx_type_info info = vtx_type_describe(member.type);
        const size_t weights = member_element_count(&member) * info.rows;
        const bool can_sum = (info.scalar == VTX_UNORM8 || info.scalar == VTX_UNORM16) &&
                             info.columns == 1 && (weights <= VTX_MAX_WEIGHTS || info.rows > 1) &&
                             source->type != VTX_RAW32 && !type_is_octahedral(source->type);
        source->unit_sum &= can_sum;
        source->sum_with_previous = can_sum && summed > 0 && info.scalar == summed_scalar &&
                                    summed + weights <= VTX_MAX_WEIGHTS &&
                                    !rng_one_in(s->random, 4);
        summed = !can_sum ? 0 : source->sum_with_previous ? summed + weights : weights;
        summed_scalar = info.scalar;
    }
}

/* Indices below `limit` for the job's steps. The entries before those are any bytes. */
static const vtx_indices *draw_list(scenario *s, size_t limit) {
    static const vtx_type types[] = {VTX_U32, VTX_U32, VTX_U16, VTX_U8};
    rng *random = s->random;
    const size_t end = s->job.range.first + s->job.range.count;
    vtx_indices *list = &s->lists[s->list_count++];
    *list = (vtx_indices){.count = end + rng_below(random, 2)};
    list->base_vertex = rng_one_in(random, 4) ? rng_below(random, (uint32_t)limit) % 7 : 0;
    limit -= list->base_vertex;
    list->sequential = end <= limit && rng_one_in(random, 3);
    if (list->sequential)
        return list;
    list->type = types[rng_below(random, VTX_COUNTOF(types))];
    const size_t width = vtx_type_describe(list->type).size;
    limit = width == 1 && limit > 255 ? 255 : limit;
    list->vertex_count = rng_one_in(random, 4) ? (uint32_t)limit : 0;
    list->restart = rng_one_in(random, 3);
    list->stride =
        rng_one_in(random, 3) ? width * (1 + rng_below(random, 3)) + rng_below(random, 2) : 0;
    const size_t stride = list->stride ? list->stride : width;
    list->size = list->count > 0 ? (list->count - 1) * stride + width : 0;
    uint8_t *data = malloc(list->size + (list->size == 0));
    if (!data)
        abort();
    list->data = s->list_memory[s->list_count - 1] = data;
    rng_fill(random, data, list->size);
    const uint32_t restart_odds = 1 + rng_below(random, 8);
    for (size_t step = s->job.range.first; step < end; step++)
        store_word(data + step * stride, width, true,
                   list->restart && rng_one_in(random, restart_odds)
                       ? UINT32_MAX
                       : rng_below(random, (uint32_t)limit));
    return list;
}

void draw_indices(scenario *s, size_t records) {
    job *j = &s->job;
    const bool has_range = j->kind != JOB_WRITE_VERTEX && j->kind != JOB_WRITE_MEMBER;
    const size_t some =
        1 + rng_below(s->random, 2 * (uint32_t)(j->range.first + j->range.count) + 8);
    if (has_range && !rng_one_in(s->random, 3)) {
        j->range.count += rng_below(s->random, 3); /* steps may outnumber records */
        j->range.indices = draw_list(s, some < records ? some : records);
    }
    const vtx_indices *list = NULL;
    for (size_t i = 0; i < j->source_count && j->kind != JOB_READ; i++) {
        vtx_source *source = &j->sources[i];
        if (source->constant || rng_one_in(s->random, 3))
            continue;
        if (!list || (s->list_count < SCENARIO_MAX_LISTS && rng_one_in(s->random, 2)))
            list = draw_list(s, some);
        if (!list->restart || job_value_size(j, source) <= 1024)
            source->indices = list;
    }
}
