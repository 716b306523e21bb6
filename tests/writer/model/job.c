#include "job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATH_SIZE = 1024
};

const vtx_member *runtime_array_of(const vtx_layout *layout) {
    const vtx_member *last = &layout->members[layout->member_count - 1];
    return last->array[0] == VTX_RUNTIME_SIZED ? last : NULL;
}

static vtx_member find(const vtx_layout *layout, const char *path) {
    vtx_member found;
    vtx_error error;
    if (vtx_layout_find(layout, path, &found, &error))
        return found;
    fprintf(stderr, "the model was given a bad path: %s\n", error.message);
    abort();
}

/* What `path` names in record 0. */
static vtx_member find_in_record(const vtx_layout *layout, const char *array, const char *path) {
    if (!array)
        return path ? find(layout, path) : (vtx_member){.name = "", .nested = layout};
    char full[PATH_SIZE];
    snprintf(full, sizeof full, "%s[0]%s%s", array, path ? "." : "", path ? path : "");
    return find(layout, full);
}

static size_t record_stride(const vtx_layout *layout, const char *array, size_t given) {
    if (array)
        return find(layout, array).array_stride[0];
    return given ? given : layout->stride;
}

vtx_member job_selection(const job *j, const vtx_source *source) {
    vtx_member selected = find_in_record(j->layout, j->range.array, source->path);
    const char *index = source->path ? strrchr(source->path, '[') : NULL;
    if (source->length && index && !strchr(index, '.') && j->kind != JOB_WRITE_MEMBER) {
        char array_path[PATH_SIZE];
        snprintf(array_path, sizeof array_path, "%.*s", (int)(index - source->path), source->path);
        const uint32_t start = selected.offset;
        selected = find_in_record(j->layout, j->range.array, array_path);
        selected.offset = start;
    }
    if (source->length)
        selected.array[0] = source->length;
    return selected;
}

size_t member_element_count(const vtx_member *member) {
    size_t count = 1;
    for (int d = 0; d < VTX_MAX_ARRAY_RANK && member->array[d]; d++)
        count *= member->array[d];
    return count;
}

/* Elements count as C's do: the last index runs fastest. */
static size_t element_offset(const vtx_member *member, size_t element) {
    size_t offset = member->offset;
    for (int d = VTX_MAX_ARRAY_RANK - 1; d >= 0; d--)
        if (member->array[d]) {
            offset += element % member->array[d] * member->array_stride[d];
            element /= member->array[d];
        }
    return offset;
}

size_t job_value_size(const job *j, const vtx_source *source) {
    const vtx_member selected = job_selection(j, source);
    const place value = place_in_source(source->type, false, NULL);
    return member_element_count(&selected) * place_extent(&value);
}

size_t job_value_count(const job *j, const vtx_source *source) {
    if (source->constant)
        return j->range.count > 0;
    return index_reach(source->indices ? source->indices : j->range.indices, j->range);
}

/* What all moves of a source have in common. */
typedef struct source_walk {
    const vtx_source *source;
    vtx_member selected;
    size_t stride, value_stride;
    move first;
} source_walk;

static source_walk walk_source(const job *j, const vtx_source *source) {
    const bool reading = j->kind == JOB_READ;
    const vtx_member selected = job_selection(j, source);
    const place stored = place_in_member(&selected, NULL);
    const place value = place_in_source(source->type, source->row_major, NULL);
    return (source_walk){source,
                         selected,
                         record_stride(j->layout, j->range.array, j->range.stride),
                         source->stride ? source->stride : job_value_size(j, source),
                         {.to = reading ? value : stored,
                          .from = reading ? stored : value,
                          .scale = source->scale,
                          .bias = source->bias,
                          .scale_follows_to = reading,
                          .swizzle = source->swizzle,
                          .unit_sum = source->unit_sum,
                          .name = selected.name}};
}

static move move_at(const job *j, const source_walk *walk, size_t step, size_t element) {
    static uint8_t zero[sizeof(double[16])];
    const vtx_source *source = walk->source;
    move m = walk->first;
    place *stored = j->kind == JOB_READ ? &m.from : &m.to;
    place *value = j->kind == JOB_READ ? &m.to : &m.from;
    m.record = index_of_step(j->range.indices, step);
    const size_t index = source->constant  ? 0
                         : source->indices ? index_of_step(source->indices, step)
                                           : m.record;
    m.is_restart = index == NO_INDEX;
    stored->bytes =
        j->buffer + j->base + m.record * walk->stride + element_offset(&walk->selected, element);
    value->bytes = m.is_restart ? zero
                                : (uint8_t *)source->data + index * walk->value_stride +
                                      element * place_extent(value);
    return m;
}

static bool visit_values(const job *j, const source_walk *walk, size_t step, bool is_overwritten,
                         move_visitor *visit, void *user) {
    for (size_t e = 0; e < member_element_count(&walk->selected); e++) {
        move m = move_at(j, walk, step, e);
        m.is_overwritten = is_overwritten;
        if (!visit(&m, user))
            return false;
    }
    return true;
}

static bool visit_sum(const job *j, const source_walk *walks, size_t walk_count, size_t step,
                      bool is_overwritten, move_visitor *visit, void *user) {
    move parts[VTX_MAX_WEIGHTS];
    size_t count = 0;
    for (const source_walk *walk = walks; walk < walks + walk_count; walk++)
        for (size_t e = 0; e < member_element_count(&walk->selected); e++)
            parts[count++] = move_at(j, walk, step, e);
    for (move *m = parts; m < parts + count; m++) {
        m->unit_sum = true;
        m->sum = parts;
        m->sum_count = count;
        m->is_overwritten = is_overwritten;
    }
    for (const move *m = parts; m < parts + count; m++)
        if (!visit(m, user))
            return false;
    return true;
}

/* Of one source, or of `count` that share a sum. */
static bool each_move_of_sources(const job *j, const vtx_source *sources, size_t count,
                                 const bool *overwritten, move_visitor *visit, void *user) {
    source_walk walks[VTX_MAX_WEIGHTS];
    for (size_t i = 0; i < count; i++)
        walks[i] = walk_source(j, &sources[i]);
    const size_t weights =
        member_element_count(&walks->selected) * vtx_type_describe(walks->selected.type).rows;
    for (size_t i = 0, step = j->range.first; i < j->range.count; i++, step++) {
        if (index_of_step(j->range.indices, step) == NO_INDEX)
            continue;
        if (count > 1 || (sources->unit_sum && weights <= VTX_MAX_WEIGHTS)
                ? !visit_sum(j, walks, count, step, overwritten[i], visit, user)
                : !visit_values(j, walks, step, overwritten[i], visit, user))
            return false;
    }
    return true;
}

typedef struct conversion_walk {
    move_visitor *visit;
    void *user;
    size_t record;
} conversion_walk;

static bool each_move_of_member(const conversion_walk *walk, const vtx_member *to, uint8_t *to_base,
                                const vtx_member *from, const uint8_t *from_base);

static bool each_move_of_struct(const conversion_walk *walk, const vtx_layout *to, uint8_t *to_base,
                                const vtx_layout *from, const uint8_t *from_base) {
    for (const vtx_member *member = to->members; member < to->members + to->member_count;
         member++) {
        if (strncmp(member->name, "_pad", 4) == 0 || member == runtime_array_of(to))
            continue;
        const vtx_member partner = find(from, member->name);
        if (!each_move_of_member(walk, member, to_base, &partner, from_base))
            return false;
    }
    return true;
}

static bool each_move_of_member(const conversion_walk *walk, const vtx_member *to, uint8_t *to_base,
                                const vtx_member *from, const uint8_t *from_base) {
    for (size_t e = 0; e < member_element_count(to); e++) {
        uint8_t *to_bytes = to_base + element_offset(to, e);
        const uint8_t *from_bytes = from_base + element_offset(from, e);
        if (to->nested) {
            if (!each_move_of_struct(walk, to->nested, to_bytes, from->nested, from_bytes))
                return false;
            continue;
        }
        const move m = {.to = place_in_member(to, to_bytes),
                        .from = place_in_member(from, from_bytes),
                        .name = to->name,
                        .record = walk->record};
        if (!walk->visit(&m, walk->user))
            return false;
    }
    return true;
}

static bool each_move_of_conversion(const job *j, move_visitor *visit, void *user) {
    const vtx_member to = find_in_record(j->layout, j->range.array, NULL);
    const vtx_member from = find_in_record(j->from_layout, j->range.array, NULL);
    const size_t to_stride = record_stride(j->layout, j->range.array, j->range.stride);
    const size_t from_stride = record_stride(j->from_layout, j->range.array, 0);
    for (size_t i = 0; i < j->range.count; i++) {
        const size_t r = index_of_step(j->range.indices, j->range.first + i);
        if (r != NO_INDEX &&
            !each_move_of_member(&(conversion_walk){visit, user, r}, &to, j->buffer + r * to_stride,
                                 &from, j->from + r * from_stride))
            return false;
    }
    return true;
}

bool job_each_move(const job *j, move_visitor *visit, void *user) {
    if (j->kind == JOB_CONVERT)
        return each_move_of_conversion(j, visit, user);
    bool *overwritten = malloc(j->range.count + 1);
    if (!overwritten)
        abort();
    for (size_t i = 0; i < j->range.count; i++)
        overwritten[i] = step_is_overwritten(j->range, j->range.first + i);
    bool visited = true;
    for (size_t i = 0, count = 1; visited && i < j->source_count; i += count) {
        for (count = 1; i + count < j->source_count && j->sources[i + count].sum_with_previous;)
            count++;
        visited = each_move_of_sources(j, &j->sources[i], count, overwritten, visit, user);
    }
    free(overwritten);
    return visited;
}

typedef struct span {
    size_t start, end;
} span;

static span whole_record(const job *j, size_t record) {
    if (j->range.array) {
        const vtx_member array = find(j->layout, j->range.array);
        const size_t start = array.offset + record * array.array_stride[0];
        const size_t end = start + array.array_stride[0];
        const size_t array_end = array.offset + array.size;
        const bool cut = array.array[0] != VTX_RUNTIME_SIZED && end > array_end;
        return (span){start, cut ? array_end : end};
    }
    const vtx_member *runtime = runtime_array_of(j->layout);
    const size_t start = j->base + record * record_stride(j->layout, NULL, j->range.stride);
    const bool cut = runtime && runtime->offset < j->layout->stride;
    return (span){start, start + (cut ? runtime->offset : j->layout->stride)};
}

void job_zero_records(const job *j) {
    if (j->missing == VTX_MISSING_KEEP)
        return;
    for (size_t i = 0; i < j->range.count && job_writes_whole_records(j); i++) {
        const size_t index = index_of_step(j->range.indices, j->range.first + i);
        if (index == NO_INDEX)
            continue;
        const span record = whole_record(j, index);
        memset(j->buffer + record.start, 0, record.end - record.start);
    }
}

size_t job_buffer_extent(const job *j) {
    const size_t reach = index_reach(j->range.indices, j->range);
    if (reach == 0)
        return 0;
    const size_t last = reach - 1;
    if (job_writes_whole_records(j))
        return whole_record(j, last).end;
    const size_t start = last * record_stride(j->layout, j->range.array, j->range.stride);
    size_t extent = 0;
    for (size_t i = 0; i < j->source_count; i++) {
        const vtx_member selected = job_selection(j, &j->sources[i]);
        const place value = place_in_member(&selected, NULL);
        const size_t end = start + element_offset(&selected, member_element_count(&selected) - 1) +
                           place_extent(&value);
        extent = end > extent ? end : extent;
    }
    return extent;
}

size_t job_from_extent(const job *j) {
    const size_t reach = index_reach(j->range.indices, j->range);
    if (reach == 0)
        return 0;
    const size_t last = reach - 1;
    const size_t start = last * record_stride(j->from_layout, j->range.array, 0);
    if (!j->range.array)
        return start + j->from_layout->size;
    const vtx_member element = find_in_record(j->from_layout, j->range.array, NULL);
    return start + element.offset + element.size;
}
