/* Whether an API takes a layout as a vertex buffer. */
#include <inttypes.h>

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/device/api.h"
#include "core/device/attributes.h"
#include "core/device/locations.h"
#include "core/layout/type.h"

#define STRIDE_MULTIPLE 4

bool vtx_check_vertex_stride(size_t stride, vtx_error *error) {
    if (stride != 0 && stride % STRIDE_MULTIPLE == 0)
        return true;
    const size_t below = stride - stride % STRIDE_MULTIPLE;
    return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                    "vertex stride %zu must be a positive multiple of %d, such as %zu", stride,
                    STRIDE_MULTIPLE,
                    below > SIZE_MAX - STRIDE_MULTIPLE ? below : below + STRIDE_MULTIPLE);
}

static uint32_t fetch_alignment(vtx_fetch_alignment rule, vtx_type fetched) {
    if (rule == VTX_FETCH_4)
        return 4;
    if (rule == VTX_FETCH_SIZE_UP_TO_4)
        return VTX_MIN(vtx_type_describe(fetched).size, 4);
    /* To the GPU, BGRA is four bytes and no packed word. */
    return fetched == VTX_UNORM8X4_BGRA ? 1 : vtx_scalar_size(fetched, VTX_RULES_TIGHT);
}

typedef struct vertex_buffer {
    vtx_api_facts device;
    uint32_t stride;
    uint32_t max_offset; /* only vtx_check_vertex_buffers sets a limit */
} vertex_buffer;

static bool check_attribute(void *context, const vtx_attribute *attribute, const vtx_member *member,
                            const vtx_trail *trail, vtx_error *error) {
    const vertex_buffer *buffer = context;
    const vtx_api_facts *device = &buffer->device;
    vtx_type fetched;
    if (!vtx_vertex_format(attribute->type, device->limits.api, &fetched, NULL))
        return VTX_FAIL_AT(
            error, VTX_ERROR_UNSUPPORTED, trail, VTX_NO_FORMAT_MESSAGE, device->name,
            vtx_type_name(member->type),
            vtx_type_name(vtx_nearest_vertex_type(member->type, device->limits.api)));
    if (attribute->offset > buffer->max_offset)
        return VTX_FAIL_AT(error, VTX_ERROR_LIMIT, trail,
                           "offset %" PRIu32 " is above the %s limit of %" PRIu32
                           " for an attribute; move it forward, or to a second buffer",
                           attribute->offset, device->name, buffer->max_offset);
    const uint32_t alignment = fetch_alignment(device->fetch_alignment, fetched);
    const bool offset_is_wrong = attribute->offset % alignment != 0;
    if (!offset_is_wrong && buffer->stride % alignment == 0)
        return true;
    const uint32_t wrong = offset_is_wrong ? attribute->offset : buffer->stride;
    return VTX_FAIL_AT(
        error, VTX_ERROR_UNSUPPORTED, trail,
        "%s %" PRIu32 " must be a multiple of %" PRIu32 " for %s to fetch %s; make it "
        "%" PRIu64,
        offset_is_wrong ? "offset" : "the vertex stride", wrong, alignment, device->name,
        vtx_type_name(attribute->type), vtx_round_up(wrong, alignment));
}

static bool check_locations(const vtx_layout *layout, const vtx_binding *binding, uint64_t needed,
                            uint32_t available, const char *api, vtx_error *error) {
    if (binding->locations || binding->location_count > 0)
        return vtx_claim_locations(&(vtx_location_map){.available = available, .limiter = api},
                                   layout, binding, error);
    if (needed == 0 || binding->first_location + needed <= available)
        return true;
    return VTX_FAIL(error, VTX_ERROR_LIMIT,
                    "the attributes take %" PRIu64 " locations from location %" PRIu32
                    " on, but the limit for %s is %" PRIu32
                    "; join small members into vectors, or use the device's own limits",
                    needed, binding->first_location, api, available);
}

/* In OpenGL a wide attribute has one location, but a driver may count it as two attributes. */
static bool check_attribute_count(vtx_attribute_totals totals, const vtx_api_facts *device,
                                  vtx_error *error) {
    if (totals.attributes + totals.wide <= device->limits.max_vertex_attributes)
        return true;
    return VTX_FAIL(error, VTX_ERROR_LIMIT,
                    "the attributes count as %" PRIu64 ", as a 64-bit vector of three or four "
                    "components counts twice, but the limit for %s is %" PRIu32,
                    totals.attributes + totals.wide, device->name,
                    device->limits.max_vertex_attributes);
}

/* Checks one buffer against binding->limits, and adds its attributes to *sum. */
static bool check_buffer(const vtx_layout *layout, const vtx_binding *binding,
                         uint32_t most_locations, uint32_t max_offset, vtx_attribute_totals *sum,
                         vtx_error *error) {
    vtx_attribute_totals totals;
    vertex_buffer buffer = {.max_offset = max_offset};
    if (!vtx_count_attributes(layout, &totals, error) ||
        !vtx_device_facts(binding->limits, &buffer.device, error))
        return false;
    const vtx_api_facts *device = &buffer.device;
    if (layout->stride > device->limits.max_vertex_stride)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "vertex stride %" PRIu32 " is above the %s limit of %" PRIu32
                        "; use smaller types or a second buffer",
                        layout->stride, device->name, device->limits.max_vertex_stride);
    const uint32_t available = VTX_MIN(device->limits.max_vertex_attributes, most_locations);
    buffer.stride = layout->stride;
    sum->attributes += totals.attributes;
    sum->wide += totals.wide;
    return check_locations(layout, binding, vtx_locations_taken(totals, binding), available,
                           device->name, error) &&
           vtx_visit_attributes(layout, binding, check_attribute, &buffer, error) &&
           (!device->stride_of_4 || vtx_check_vertex_stride(layout->stride, error)) &&
           check_attribute_count(totals, device, error);
}

bool vtx_check_vertex_layout(const vtx_layout *layout, const vtx_limits *limits, vtx_error *error) {
    return check_buffer(layout, &(vtx_binding){.limits = limits}, UINT32_MAX, UINT32_MAX,
                        &(vtx_attribute_totals){0}, error);
}

static bool check_same_api(const vtx_binding *binding, vtx_api api, vtx_error *error) {
    return !binding->limits || binding->limits->api == api ||
           VTX_FAIL(error, VTX_ERROR_ARGUMENT, "binding.limits are for %s, not for %s",
                    vtx_api_name(binding->limits->api), vtx_api_name(api));
}

bool vtx_bind_attributes(const vtx_layout *layout, vtx_api api, vtx_binding binding,
                         vtx_attribute *attributes, size_t capacity, size_t *count,
                         vtx_error *error) {
    const vtx_limits guaranteed = vtx_api_limits(api);
    if (!binding.limits)
        binding.limits = &guaranteed;
    return check_same_api(&binding, api, error) &&
           check_buffer(layout, &binding, VTX_MAX_LOCATIONS, UINT32_MAX, &(vtx_attribute_totals){0},
                        error) &&
           vtx_pipeline_attributes(&(vtx_vertex_buffer){layout, binding}, 1, attributes, capacity,
                                   count, error);
}

/* ---- all the buffers of a pipeline ---- */

static bool check_slots(const vtx_vertex_buffer *buffers, size_t count, const vtx_api_facts *device,
                        vtx_error *error) {
    const uint32_t limit = device->limits.max_vertex_buffers;
    if (count > limit)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "%zu vertex buffers are above the %s limit of %" PRIu32
                        "; interleave some of them, or use the device's own limits",
                        count, device->name, limit);
    bool slots_are_given = device->has_slots;
    for (size_t i = 0; i < count; i++)
        slots_are_given |= buffers[i].binding.slot != 0;
    for (size_t i = 0; slots_are_given && i < count; i++) {
        const uint32_t slot = buffers[i].binding.slot;
        if (slot >= limit)
            return VTX_FAIL(error, VTX_ERROR_LIMIT,
                            "buffers[%zu]: slot %" PRIu32 " is past the last one for %s, which is "
                            "%" PRIu32,
                            i, slot, device->name, limit - 1);
        for (size_t j = 0; j < i; j++)
            if (buffers[j].binding.slot == slot)
                return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                                "buffers[%zu] and buffers[%zu] both have slot %" PRIu32
                                "; give each its own binding.slot",
                                j, i, slot);
    }
    return true;
}

bool vtx_check_vertex_buffers(const vtx_vertex_buffer *buffers, size_t buffer_count,
                              const vtx_limits *limits, vtx_error *error) {
    vtx_api_facts device;
    if (!buffers && buffer_count > 0)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "buffers is NULL");
    if (!vtx_device_facts(limits, &device, error) ||
        !check_slots(buffers, buffer_count, &device, error))
        return false;
    vtx_location_map map = {.available = VTX_MAX_LOCATIONS, .limiter = device.name};
    vtx_attribute_totals sum = {0};
    for (size_t i = 0; i < buffer_count; i++) {
        vtx_binding binding = buffers[i].binding;
        binding.limits = limits;
        if (!check_same_api(&buffers[i].binding, limits->api, error) ||
            !check_buffer(buffers[i].layout, &binding, VTX_MAX_LOCATIONS,
                          device.limits.max_vertex_attribute_offset, &sum, error) ||
            !vtx_claim_locations(&map, buffers[i].layout, &binding, error))
            return error && VTX_FAIL(error, error->status, "buffers[%zu]: %s", i, error->message);
    }
    return check_attribute_count(sum, &device, error);
}
