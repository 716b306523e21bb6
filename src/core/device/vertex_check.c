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

static bool check_buffer(const vtx_layout *layout, const vtx_limits *limits,
                         const vtx_binding *binding, uint32_t most_locations, vtx_error *error) {
    vtx_attribute_totals totals;
    vertex_buffer buffer;
    if (!vtx_count_attributes(layout, &totals, error) ||
        !vtx_device_facts(limits, &buffer.device, error))
        return false;
    const vtx_api_facts *device = &buffer.device;
    if (layout->stride > device->limits.max_vertex_stride)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "vertex stride %" PRIu32 " is above the %s limit of %" PRIu32
                        "; use smaller types or a second buffer",
                        layout->stride, device->name, device->limits.max_vertex_stride);
    const uint32_t available = VTX_MIN(device->limits.max_vertex_attributes, most_locations);
    buffer.stride = layout->stride;
    return check_locations(layout, binding, totals.locations, available, device->name, error) &&
           vtx_visit_attributes(layout, binding, check_attribute, &buffer, error) &&
           (!device->stride_of_4 || vtx_check_vertex_stride(layout->stride, error));
}

bool vtx_check_vertex_layout(const vtx_layout *layout, const vtx_limits *limits, vtx_error *error) {
    return check_buffer(layout, limits, &(vtx_binding){0}, UINT32_MAX, error);
}

bool vtx_bind_attributes(const vtx_layout *layout, vtx_api api, vtx_binding binding,
                         vtx_attribute *attributes, size_t capacity, size_t *count,
                         vtx_error *error) {
    const vtx_limits guaranteed = vtx_api_limits(api);
    const vtx_limits *limits = binding.limits ? binding.limits : &guaranteed;
    if (limits->api != api)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "binding.limits are for %s, not for %s",
                        vtx_api_name(limits->api), vtx_api_name(api));
    return check_buffer(layout, limits, &binding, VTX_MAX_LOCATIONS, error) &&
           vtx_pipeline_attributes(&(vtx_vertex_buffer){layout, binding}, 1, attributes, capacity,
                                   count, error);
}
