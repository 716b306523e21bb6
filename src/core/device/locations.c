#include "core/device/locations.h"

#include <inttypes.h>
#include <string.h>

#include "core/base/fail.h"
#include "core/device/attributes.h"

static bool check_table(const vtx_binding *binding, vtx_error *error) {
    if (!binding->locations != (binding->location_count == 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "binding.locations is %s, but binding.location_count is %zu",
                        binding->locations ? "set" : "NULL", binding->location_count);
    if (binding->locations && binding->first_location != 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "binding.first_location is %" PRIu32
                        ", but binding.locations gives every location; leave it 0",
                        binding->first_location);
    for (size_t i = 0; i < binding->location_count; i++)
        if (!binding->locations[i].name)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "binding.locations[%zu].name is NULL", i);
    return true;
}

static bool look_up(const vtx_binding *binding, const vtx_trail *member, uint32_t *location,
                    vtx_error *error) {
    const vtx_location *entry = vtx_listed_location(binding, member->name, 0);
    if (!entry)
        return VTX_FAIL_AT(error, VTX_ERROR_NOT_FOUND, member,
                           "is not in binding.locations; add it, or start its name with _pad to "
                           "skip it");
    if (vtx_listed_location(binding, member->name, (size_t)(entry - binding->locations) + 1))
        return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, member, "is in binding.locations twice");
    *location = entry->location;
    return true;
}

static bool claim(vtx_location_map *map, const vtx_trail *member, uint32_t first, uint64_t count,
                  vtx_error *error) {
    if (first + count > map->available)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, member,
                           "needs location %" PRIu64 ", but the last one for %s is %" PRIu32,
                           first + count - 1, map->limiter, map->available - 1);
    for (uint32_t at = first; at < first + count; at++) {
        const char *owner = map->owners[at];
        if (owner)
            return VTX_FAIL_AT(error, VTX_ERROR_ARGUMENT, member,
                               "location %" PRIu32 " is taken by \"%s\"; move one of them with "
                               "binding.locations or binding.first_location",
                               at, vtx_shorten(owner, strlen(owner)).text);
        map->owners[at] = member->name;
    }
    return true;
}

bool vtx_claim_locations(vtx_location_map *map, const vtx_layout *layout,
                         const vtx_binding *binding, vtx_error *error) {
    if (!check_table(binding, error))
        return false;
    uint32_t location = binding->first_location;
    for (size_t i = 0; i < layout->member_count; i++) {
        const vtx_trail member = {NULL, layout->members[i].name, 0};
        const uint64_t count = vtx_member_locations(&layout->members[i], binding);
        if (count == 0)
            continue;
        if ((binding->locations && !look_up(binding, &member, &location, error)) ||
            !claim(map, &member, location, count, error))
            return false;
        location += (uint32_t)count;
    }
    return true;
}

bool vtx_pipeline_attributes(const vtx_vertex_buffer *buffers, size_t buffer_count,
                             vtx_attribute *attributes, size_t capacity, size_t *count,
                             vtx_error *error) {
    if (!count || (!buffers && buffer_count > 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s is NULL", count ? "buffers" : "count");
    vtx_location_map map = {.available = VTX_MAX_LOCATIONS, .limiter = "a pipeline"};
    size_t needed = 0;
    for (size_t i = 0; i < buffer_count; i++) {
        vtx_attribute_totals totals;
        if (!buffers[i].layout)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "buffers[%zu].layout is NULL", i);
        if (!vtx_count_attributes(buffers[i].layout, &totals, error) ||
            !vtx_claim_locations(&map, buffers[i].layout, &buffers[i].binding, error))
            return false;
        needed += (size_t)totals.attributes;
    }
    if (attributes && capacity < needed)
        return VTX_FAIL(error, VTX_ERROR_BOUNDS,
                        "the vertex input has %zu attributes, but there is room for %zu", needed,
                        capacity);
    for (size_t i = 0; attributes && i < buffer_count; i++)
        attributes = vtx_list_attributes(buffers[i].layout, &buffers[i].binding, attributes);
    *count = needed;
    return true;
}
