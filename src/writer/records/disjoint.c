#include "writer/records/disjoint.h"

#include "core/base/fail.h"
#include "core/base/sort.h"
#include "writer/records/binding.h"

static bool is_lower(const void *a, const void *b, VTX_UNUSED const void *context) {
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static size_t count_below(const uint32_t *sorted, size_t count, uint32_t limit) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (sorted[middle] < limit)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static vtx_bound_source bound(const vtx_member *record, const vtx_source *source) {
    vtx_bound_source binding;
    vtx_bind(record, source->path, source, &binding, NULL);
    return binding;
}

static bool report_overlap(const vtx_member *record, const vtx_source *sources, size_t index,
                           vtx_error *error) {
    const vtx_bound_source own = bound(record, &sources[index]);
    for (size_t other = 0;; other++) {
        const vtx_member theirs = bound(record, &sources[other]).stored;
        if (other != index && theirs.offset >= own.stored.offset && theirs.offset < own.end)
            return VTX_FAIL(
                error, VTX_ERROR_ARGUMENT,
                "%.80s and %.80s: sources %zu and %zu both write byte %u; drop one of them",
                own.stored.name, theirs.name, index, other, theirs.offset);
    }
}

/* Members never interleave, so two overlap exactly when one starts inside the other. */
bool vtx_check_disjoint(const vtx_member *record, const vtx_source *sources, size_t count,
                        vtx_error *error) {
    uint32_t starts[VTX_MAX_SOURCES];
    for (size_t i = 0; i < count; i++)
        starts[i] = bound(record, &sources[i]).stored.offset;
    vtx_sort((vtx_sorting){starts, sizeof *starts, is_lower, NULL}, count);
    for (size_t i = 0; i < count; i++) {
        const vtx_bound_source own = bound(record, &sources[i]);
        if (count_below(starts, count, own.end) - count_below(starts, count, own.stored.offset) > 1)
            return report_overlap(record, sources, i, error);
    }
    return true;
}
