#include "vtxlayout/writer.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "writer/convert/run.h"

#include <string.h>

#define TILE 512

/* Indices are worked on as 32-bit tiles, between two of the writer's own conversions. */
typedef struct index_job {
    const vtx_indices *indices;

    vtx_conversion widen, narrow;
    uint32_t restart_in, restart_out; /* all ones in each type */
} index_job;

static bool check_index_type(vtx_type type, const char *what, vtx_error *error) {
    if (type != VTX_U8 && type != VTX_U16 && type != VTX_U32)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "%s is %s, but indices are VTX_U8, VTX_U16 or VTX_U32", what,
                        vtx_type_name(type));
    return true;
}

static bool size_of_indices(vtx_type type, size_t count, size_t *size, vtx_error *error) {
    uint64_t bytes = 0;
    if (!vtx_multiply_add(count, vtx_type_describe(type).size, 0, PTRDIFF_MAX - 3, &bytes))
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "%zu indices of type %s overflow the address space",
                        count, vtx_type_name(type));
    *size = (size_t)bytes;
    return true;
}

bool vtx_index_buffer_size(vtx_type type, size_t count, size_t *size, vtx_error *error) {
    size_t unpadded = 0;
    if (!size)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "size is NULL");
    if (!check_index_type(type, "type", error) || !size_of_indices(type, count, &unpadded, error))
        return false;
    *size = (size_t)vtx_round_up(unpadded, 4);
    return true;
}

static vtx_conversion integer_conversion(vtx_type to, vtx_rules to_rules, vtx_type from) {
    vtx_conversion conversion = {.to = vtx_encoding_of(to, 1, to_rules),
                                 .from = vtx_encoding_of(from, 1, VTX_RULES_HOST)};
    vtx_conversion_prepare(&conversion);
    return conversion;
}

static size_t load_tile(const index_job *job, size_t first, uint32_t *tile) {
    const size_t unit = job->widen.from.size;
    const size_t count = VTX_MIN(TILE, job->indices->count - first);
    const vtx_ends ends = {(uint8_t *)tile, (const uint8_t *)job->indices->data + first * unit,
                           sizeof *tile, unit};
    vtx_conversion_run(&job->widen, &(vtx_transfer){.ends = ends, .count = count});
    return count;
}

static bool refuse(const index_job *job, size_t position, uint32_t index, vtx_error *error) {
    const vtx_indices *indices = job->indices;
    const unsigned long long moved = (unsigned long long)index + indices->base_vertex;
    const vtx_type type = (vtx_type)job->narrow.to.scalar;
    if (indices->vertex_count != 0 && index >= indices->vertex_count)
        return VTX_FAIL(error, VTX_ERROR_RANGE, "indices[%zu]: %u is not below vertex_count %u",
                        position, index, indices->vertex_count);
    return VTX_FAIL(
        error, VTX_ERROR_RANGE, "indices[%zu]: %u with base_vertex %u is %llu, which %s %s; %s",
        position, index, indices->base_vertex, moved,
        moved == job->restart_out ? "is the restart value of" : "does not fit", vtx_type_name(type),
        type == VTX_U32 ? "use a smaller base_vertex, or set `restart` if that is meant"
                        : "use a wider index type, or split the mesh");
}

static bool scan_indices(const index_job *job, vtx_error *error) {
    const vtx_indices *indices = job->indices;
    const uint32_t room = job->restart_out - VTX_MIN(indices->base_vertex, job->restart_out);
    const uint32_t end = indices->vertex_count != 0 ? VTX_MIN(indices->vertex_count, room) : room;
    const uint32_t restart = job->restart_in;
    const uint32_t restart_is_bad = !indices->restart;
    uint32_t tile[TILE];
    for (size_t first = 0; first < indices->count; first += TILE) {
        const size_t count = load_tile(job, first, tile);
        uint32_t any_bad = 0;
        for (size_t i = 0; i < count; i++)
            any_bad |= (tile[i] >= end) & ((tile[i] != restart) | restart_is_bad);
        for (size_t i = 0; any_bad && i < count; i++)
            if (tile[i] >= end && (tile[i] != restart || restart_is_bad))
                return refuse(job, first + i, tile[i], error);
    }
    return true;
}

static void store_indices(const index_job *job, uint8_t *to) {
    const uint32_t base = job->indices->base_vertex;
    const uint32_t restart = job->restart_in;
    const uint32_t restarted = job->indices->restart ? UINT32_MAX : restart + base;
    const size_t unit = job->narrow.to.size;
    uint32_t tile[TILE];
    for (size_t first = 0; first < job->indices->count; first += TILE) {
        const size_t count = load_tile(job, first, tile);
        for (size_t i = 0; i < count; i++)
            tile[i] = tile[i] == restart ? restarted : tile[i] + base;
        const vtx_ends ends = {to + first * unit, (const uint8_t *)tile, unit, sizeof *tile};
        vtx_conversion_run(&job->narrow, &(vtx_transfer){.ends = ends, .count = count});
    }
}

static uint32_t all_ones(vtx_type type) {
    return UINT32_MAX >> (32 - 8 * vtx_type_describe(type).size);
}

bool vtx_write_indices(vtx_type type, void *buffer, size_t buffer_size, const vtx_indices *indices,
                       vtx_error *error) {
    size_t size = 0;
    size_t from_size = 0;
    if (!indices)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "indices is NULL");
    if (!check_index_type(type, "type", error) ||
        !check_index_type(indices->type, "indices.type", error) ||
        !size_of_indices(type, indices->count, &size, error) ||
        !size_of_indices(indices->type, indices->count, &from_size, error) ||
        !vtx_check_bytes("indices", indices->data, indices->size, from_size, error) ||
        !vtx_check_bytes("buffer", buffer, buffer_size, size, error))
        return false;
    if (indices->count == 0)
        return true;
    const size_t padded = VTX_MIN((size_t)vtx_round_up(size, 4), buffer_size);
    if (vtx_overlap(buffer, padded, indices->data, from_size))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "indices: the data overlaps the buffer; use separate memory");
    const index_job job = {indices,

                           integer_conversion(VTX_U32, VTX_RULES_HOST, indices->type),
                           integer_conversion(type, VTX_RULES_TIGHT, VTX_U32),
                           all_ones(indices->type), all_ones(type)};
    if (!scan_indices(&job, error))
        return false;
    store_indices(&job, buffer);
    memset((uint8_t *)buffer + size, 0, padded - size);
    return true;
}
