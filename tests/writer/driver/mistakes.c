#include "mistakes.h"

#include "samples.h"

/* Near the right one, or where a product or a sum wraps around. */
static size_t wrong_number(rng *random, size_t right) {
    if (rng_one_in(random, 2))
        return right + rng_below(random, 17) - 8;
    return (SIZE_MAX >> rng_below(random, 8 * sizeof(size_t))) + rng_below(random, 5) - 2;
}

static const char *wrong_path(rng *random, const job *j) {
    static const char *const odd[] = {NULL,  "",      ".",      "[0]",   "f0[",           "f0[]",
                                      "f0.", "f0[1]", "f0[-1]", "f0.f0", "f0[4294967296]"};
    if (j->source_count > 0 && rng_one_in(random, 3))
        return j->sources[rng_below(random, (uint32_t)j->source_count)].path;
    if (rng_one_in(random, 2))
        return j->layout->members[rng_below(random, (uint32_t)j->layout->member_count)].name;
    return odd[rng_below(random, VTX_COUNTOF(odd))];
}

/* The indices are the scenario's own, and so are their data. */
static void mistake_in_indices(rng *random, const vtx_indices *given) {
    vtx_indices *indices = (vtx_indices *)given;
    switch (rng_below(random, 8)) {
    case 0:
        indices->count = wrong_number(random, indices->count);
        break;
    case 1:
        indices->stride = wrong_number(random, indices->stride);
        break;
    case 2:
        indices->base_vertex = (uint32_t)wrong_number(random, indices->base_vertex);
        break;
    case 3:
        indices->type = (vtx_type)(VTX_I8 + rng_below(random, 6));
        break;
    case 4:
        indices->restart = !indices->restart;
        break;
    case 5:
        indices->sequential = !indices->sequential;
        break;
    default:
        if (indices->size > 0)
            ((uint8_t *)indices->data)[rng_below(random, (uint32_t)indices->size)] =
                (uint8_t)rng_below(random, 256);
    }
}

static void mistake_in_source(rng *random, const job *j, vtx_source *source) {
    static const char *const swizzles[] = {"", "w", "z1", "0wy", "abgr", "xyzwx", "st"};
    if (source->indices && rng_one_in(random, 2)) {
        mistake_in_indices(random, source->indices);
        return;
    }
    switch (rng_below(random, 10)) {
    case 0:
        source->path = wrong_path(random, j);
        break;
    case 1:
        source->type = type_number(rng_below(random, 128));
        break;
    case 2:
        source->type = (vtx_type)(rng_below(random, 0x20) | rng_below(random, 0x80) << 8);
        break;
    case 3:
        source->stride = wrong_number(random, source->stride);
        break;
    case 4:
        source->length = (uint32_t)wrong_number(random, source->length);
        break;
    case 5:
        source->constant = !source->constant;
        break;
    case 6:
        source->unit_sum = !source->unit_sum;
        break;
    case 7:
        source->swizzle = swizzles[rng_below(random, VTX_COUNTOF(swizzles))];
        break;
    case 8:
        source->sum_with_previous = !source->sum_with_previous;
        break;
    default:
        source->size = rng_below(random, (uint32_t)source->size + 1);
    }
}

void make_a_mistake(rng *random, job *j) {
    if (j->range.indices && rng_one_in(random, 3)) {
        mistake_in_indices(random, j->range.indices);
        return;
    }
    switch (rng_below(random, j->source_count > 0 ? 14 : 7)) {
    case 0:
        j->range.count = wrong_number(random, j->range.count);
        break;
    case 1:
        j->range.first = wrong_number(random, j->range.first);
        break;
    case 2:
        j->range.stride = wrong_number(random, j->layout->stride);
        break;
    case 3:
        j->range.array = wrong_path(random, j);
        break;
    case 4:
        j->base = wrong_number(random, j->base);
        break;
    case 5:
        j->buffer_size = rng_below(random, (uint32_t)j->buffer_size + 1);
        break;
    case 6:
        j->from_size = rng_below(random, (uint32_t)j->from_size + 1);
        break;
    default:
        mistake_in_source(random, j, &j->sources[rng_below(random, (uint32_t)j->source_count)]);
    }
}
