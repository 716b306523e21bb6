#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "mistakes.h"
#include "samples.h"
#include "support/guard.h"
#include "writer/kernels/dispatch.h"

enum {
    MARGIN = 64 /* of watched bytes, on a side of a buffer that has no guard page */
};

/* A buffer with its margins, and two copies of them. */
typedef struct block {
    guarded memory;
    size_t margin_before;
    uint8_t *initial, *result;
} block;

typedef struct trial {
    job job;
    trial_options options;
    rng *random;
    block *blocks; /* the job's buffer is the first */
    size_t block_count;
} trial;

static void *allocate(size_t size) {
    void *memory = malloc(size + 1);
    if (!memory)
        abort();
    return memory;
}

/* Random, but never zero, which would hide a byte that was wrongly cleared. */
static void fill_with_noise(rng *random, uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 8) {
        const uint64_t noise = rng_next(random) | 0x0404040404040404U;
        memcpy(bytes + i, &noise, size - i < 8 ? size - i : 8);
    }
}

static uint8_t *add_buffer(trial *t, size_t size, uint32_t misalignment) {
    const uint32_t placement = misalignment ? 2 : rng_below(t->random, 3);
    if (placement == 2 && !misalignment)
        misalignment = 1 + rng_below(t->random, MARGIN);
    block *b = &t->blocks[t->block_count++];
    b->margin_before = placement == 0 ? MARGIN : misalignment;
    const size_t total = b->margin_before + size + (placement == 0 ? 0 : MARGIN);
    b->memory = guarded_create(total, placement == 0 ? GUARD_AFTER : GUARD_BEFORE);
    b->initial = allocate(total);
    b->result = allocate(total);
    fill_with_noise(t->random, b->memory.data, total);
    return t->job.range.count ? b->memory.data + b->margin_before : NULL;
}

static size_t source_extent(const job *j, const vtx_source *source) {
    const size_t size = job_value_size(j, source);
    const size_t count = job_value_count(j, source);
    return count > 0 ? (count - 1) * (source->stride ? source->stride : size) + size : 0;
}

static void add_separate_sources(trial *t) {
    for (size_t i = 0; i < t->job.source_count; i++) {
        vtx_source *source = &t->job.sources[i];
        source->size = source_extent(&t->job, source);
        source->data = add_buffer(t, source->size, 0);
    }
}

static void add_interleaved_sources(trial *t) {
    const job *j = &t->job;
    size_t used = 0;
    size_t count = 1;
    for (size_t i = 0; i < j->source_count; i++) {
        const size_t values = job_value_count(j, &j->sources[i]);
        used += job_value_size(j, &j->sources[i]);
        count = values > count ? values : count;
    }
    const size_t stride = used + (rng_one_in(t->random, 2) ? rng_below(t->random, 20) : 0);
    const uint8_t *data = add_buffer(t, (count - 1) * stride + used, 0);
    for (size_t i = 0; i < j->source_count; i++) {
        vtx_source *source = &j->sources[i];
        source->data = data;
        source->stride = stride;
        source->size = source_extent(j, source);
        data += job_value_size(j, source);
    }
}

static bool report(const trial *t, const char *what, const char *detail) {
    fprintf(stderr, "%s%s\n", what, detail);
    job_print(&t->job);
    return false;
}

/* The model knows the last byte that is written; for a header or an array, vtx_buffer_size may ask
 * for more. */
static bool choose_buffer_size(trial *t) {
    job *j = &t->job;
    const size_t extent = job_buffer_extent(j);
    j->buffer_size = extent;
    if (!job_writes_whole_records(j) || j->range.count == 0)
        return true;
    vtx_error error;
    if (!vtx_buffer_size(j->layout, j->range, &j->buffer_size, &error))
        return report(t, "vtx_buffer_size failed: ", error.message);
    j->buffer_size += j->base;
    const bool exact = !j->range.array && !runtime_array_of(j->layout);
    if (exact ? j->buffer_size != extent : j->buffer_size < extent)
        return report(t, "vtx_buffer_size is wrong", "");
    return true;
}

static bool fill_value(const move *m, void *user) {
    const trial *t = user;
    if (m->is_restart)
        return true;
    if (t->options.misfit_odds && rng_one_in(t->random, t->options.misfit_odds))
        sample_any_value(t->random, m);
    else
        sample_fitting_value(t->random, m);
    return true;
}

static void prepare(trial *t) {
    job *j = &t->job;
    j->buffer = add_buffer(t, j->buffer_size, t->options.misalignment);
    if (j->kind == JOB_CONVERT) {
        j->from_size = job_from_extent(j);
        j->from = add_buffer(t, j->from_size, 0);
    } else if (t->options.interleaved && !t->options.mistaken && j->range.count > 0) {
        add_interleaved_sources(t);
    } else {
        add_separate_sources(t);
    }
    job_each_move(j, fill_value, t);
    for (block *b = t->blocks; b < t->blocks + t->block_count; b++)
        memcpy(b->initial, b->memory.data, b->memory.size);
}

static void restore(const trial *t) {
    for (const block *b = t->blocks; b < t->blocks + t->block_count; b++)
        memcpy(b->memory.data, b->initial, b->memory.size);
}

static void keep_result(const trial *t) {
    for (const block *b = t->blocks; b < t->blocks + t->block_count; b++)
        memcpy(b->result, b->memory.data, b->memory.size);
}

static bool memory_equals(const trial *t, bool initial, const char *otherwise) {
    for (size_t i = 0; i < t->block_count; i++) {
        const block *b = &t->blocks[i];
        const uint8_t *copy = initial ? b->initial : b->result;
        if (memcmp(b->memory.data, copy, b->memory.size) == 0)
            continue;
        size_t at = 0;
        while (b->memory.data[at] == copy[at])
            at++;
        fprintf(stderr, "buffer %zu, byte %td: 0x%02x against 0x%02x\n", i,
                (ptrdiff_t)at - (ptrdiff_t)b->margin_before, b->memory.data[at], copy[at]);
        return report(t, otherwise, "");
    }
    return true;
}

/* The first run sets *first and the blocks' results. A run that flushes subnormals also streams its
 * output, however small: neither may change a byte. */
static bool run_agrees(const trial *t, bool flush, bool prepared, bool is_first, vtx_error *first) {
    restore(t);
    vtx_error error = {.status = VTX_OK, .message = ""};
    const uint64_t mode = flush_subnormals(flush);
    vtx_set_streaming_threshold(flush ? 0 : VTX_DEFAULT_STREAMING_THRESHOLD);
    job variant = t->job;
    variant.prepared = prepared;
    const bool done = job_run(&variant, &error);
    vtx_set_streaming_threshold(VTX_DEFAULT_STREAMING_THRESHOLD);
    const bool same_mode = float_mode() == mode;
    flush_subnormals(false);
    if (is_first) {
        *first = error;
        keep_result(t);
    }
    if (!same_mode)
        return report(t, "the floating-point mode changed", "");
    /* A writer looks for mistakes in another order, and may name another. */
    const bool is_same_outcome = prepared && t->options.mistaken
                                     ? done == (first->status == VTX_OK)
                                     : strcmp(error.message, first->message) == 0;
    if (done != (error.status == VTX_OK) || !is_same_outcome)
        return report(t, "the outcome differs from the first run's: ", error.message);
    return memory_equals(t, false, "the bytes differ from the first run's");
}

/* The second run on each kernel set flushes, and may go through a vtx_writer. */
static bool runs_agree(const trial *t, vtx_error *first) {
    const bool prepares =
        (t->job.kind == JOB_WRITE || t->job.kind == JOB_UPDATE) && rng_one_in(t->random, 2);
    for (unsigned set = 0; select_kernel_set(set); set++)
        for (int second = 0; second <= (FLOAT_MODE_FLUSH != 0 || prepares); second++)
            if (!run_agrees(t, second, second && prepares, set == 0 && !second, first)) {
                fprintf(stderr, "on the %s kernels%s%s\n", vtx_kernel_name(),
                        second ? ", flushing subnormals and streaming" : "",
                        second && prepares ? ", through a vtx_writer" : "");
                return false;
            }
    return true;
}

static bool erase_value(const move *m, void *user) {
    (void)user;
    for (unsigned i = 0; i < place_code_count(&m->to); i++)
        place_store(&m->to, i, 0);
    return true;
}

static bool check_value(const move *m, void *user) {
    (void)user;
    if (m->is_overwritten || move_was_made(m))
        return true;
    move_print(m);
    return false;
}

/* With the values checked and erased, the rest has only one right answer. */
static bool result_is_the_models(const trial *t) {
    if (!job_each_move(&t->job, check_value, NULL))
        return report(t, "a value is wrong", "");
    job_each_move(&t->job, erase_value, NULL);
    keep_result(t);
    restore(t);
    job_zero_records(&t->job);
    job_each_move(&t->job, erase_value, NULL);
    return memory_equals(t, false, "outside the values, the model's byte against the writer's");
}

static bool is_not_the_misfit(const move *m, void *message) {
    return move_fits(m) || !strstr(message, m->name);
}

static bool refusal_is_right(const trial *t, vtx_error *error) {
    if (error->status != VTX_ERROR_RANGE ||
        job_each_move(&t->job, is_not_the_misfit, error->message))
        return report(t, "wrongly refused: ", error->message);
    return memory_equals(t, true, "a failed call wrote");
}

static bool is_refused_with(const trial *t, size_t *size, size_t too_small, bool is_indexed) {
    const size_t enough = *size;
    vtx_error error = {.status = VTX_OK, .message = ""};
    *size = too_small;
    const bool refused = !job_run(&t->job, &error) &&
                         error.status == (is_indexed ? VTX_ERROR_RANGE : VTX_ERROR_BOUNDS);
    const bool right = refused ? memory_equals(t, true, "a failed call wrote")
                               : report(t, "one byte too few was not noticed: ", error.message);
    *size = enough;
    return right;
}

static bool short_buffers_are_refused(trial *t) {
    job *j = &t->job;
    const size_t extent = job_buffer_extent(j);
    restore(t);
    if (extent > 0 && !is_refused_with(t, &j->buffer_size, extent - 1, j->range.indices))
        return false;
    if (j->range.count == 0 || j->source_count == 0)
        return true;
    vtx_source *source = &j->sources[rng_below(t->random, (uint32_t)j->source_count)];
    j->prepared = (j->kind == JOB_WRITE || j->kind == JOB_UPDATE) && rng_one_in(t->random, 2);
    return source->size == 0 ||
           is_refused_with(t, &source->size, source->size - 1,
                           source->indices || (j->range.indices && !source->constant));
}

static bool run(trial *t) {
    if (!choose_buffer_size(t))
        return false;
    prepare(t);
    if (t->options.mistaken)
        make_a_mistake(t->random, &t->job);
    vtx_error outcome = {.status = VTX_OK, .message = ""};
    if (!runs_agree(t, &outcome))
        return false;
    if (t->options.mistaken)
        return outcome.status == VTX_OK || memory_equals(t, true, "a failed call wrote");
    if (outcome.status != VTX_OK)
        return refusal_is_right(t, &outcome);
    return result_is_the_models(t) && short_buffers_are_refused(t);
}

bool trial_passes(const job *plan, trial_options options, rng *random) {
    trial t = {.job = *plan, .options = options, .random = random};
    t.blocks = allocate((plan->source_count + 2) * sizeof *t.blocks);
    t.job.sources = allocate(plan->source_count * sizeof *plan->sources);
    for (size_t i = 0; i < plan->source_count; i++)
        t.job.sources[i] = plan->sources[i];

    const bool passed = run(&t);

    for (block *b = t.blocks; b < t.blocks + t.block_count; b++) {
        guarded_destroy(b->memory);
        free(b->initial);
        free(b->result);
    }
    free(t.job.sources);
    free(t.blocks);
    return passed;
}
