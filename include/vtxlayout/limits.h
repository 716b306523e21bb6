/* What each graphics API accepts as vertex buffers, uniform buffers and push constants.
 *
 * Nothing here talks to a device. vtxlayout/adapters/ turns the results into each API's structs.
 */
#ifndef VTXLAYOUT_LIMITS_H
#define VTXLAYOUT_LIMITS_H

#include "error.h"
#include "layout.h"
#include "type.h"

VTX_BEGIN_API_

typedef enum vtx_api {
    VTX_API_WEBGPU,
    VTX_API_VULKAN,
    VTX_API_D3D12,
    VTX_API_METAL,
    VTX_API_OPENGL, /* desktop, 4.4 or later */
    VTX_API_WEBGL2, /* also a safe choice for OpenGL ES 3 */
    VTX_API_FORCE_32_BITS = 0x7fffffff
} vtx_api;

/* "WebGPU", "Vulkan", "D3D12", "Metal", "OpenGL" or "WebGL2"; "invalid" for any other value. */
const char *vtx_api_name(vtx_api api);

/* A member that is 0 stands for the value that vtx_api_limits gives. Sizes are in bytes. */
typedef struct vtx_limits {
    vtx_api api;
    uint32_t max_vertex_stride;
    uint32_t max_vertex_attributes; /* locations, over all vertex buffers */
    uint32_t max_uniform_size;
    uint32_t uniform_offset_alignment; /* round a stride up to it for dynamic offsets */
    uint32_t row_pitch_alignment;      /* of texture rows in a buffer; any positive number */
    uint32_t footprint_alignment;      /* of each mip level in a buffer; any positive number */
    /* Set this if the device has WGSL's uniform_buffer_standard_layout or Vulkan's
     * scalarBlockLayout. WebGPU's uniforms then need only follow the rules of storage buffers. On
     * the other APIs, each number need only be aligned to its own size. */
    bool any_uniform_placement;
    /* Only vtx_check_vertex_buffers looks at these two. */
    uint32_t max_vertex_buffers;
    uint32_t max_vertex_attribute_offset; /* UINT32_MAX where only the stride limits it */
    /* Also D3D12's root constants, Metal's setBytes and WebGPU's immediates. OpenGL's is 0. */
    uint32_t max_push_constant_size;
} vtx_limits;

/* What the API guarantees on every device. Overwrite members with your device's own values. For an
 * invalid API the numbers are 0, and every call refuses the result. */
vtx_limits vtx_api_limits(vtx_api api);

/* ---- vertex formats ---- */

/* Checks that the API has a vertex format for a scalar or a vector. *fetched gets the type that the
 * GPU reads: `type` itself, the snorm pair that holds an octahedral type, or the unorm8 vector that
 * holds an sRGB one. `fetched` may be NULL. If there is no such format, the call fails with
 * VTX_ERROR_UNSUPPORTED and names the nearest type. */
bool vtx_vertex_format(vtx_type type, vtx_api api, vtx_type *fetched, vtx_error *error);

/* Gives `type` if the API can fetch it, and otherwise the type to store instead. That is the same
 * scalar with four components if the API has it, or else the narrowest type that holds the values;
 * a 64-bit type becomes 32-bit. A matrix keeps its columns. For WebGPU the result is never an
 * optional format. VTX_TYPE_NONE if the type or the API is invalid. */
vtx_type vtx_nearest_vertex_type(vtx_type type, vtx_api api);

/* True if the API has the format but a device need not. In Vulkan, ask
 * vkGetPhysicalDeviceFormatProperties for VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT. Metal's
 * ufloat11-11-10 needs a Mac GPU, or the family Apple5 or later. WebGPU's snorm10-10-10-2 needs an
 * implementation of the specification of August 2026. */
bool vtx_vertex_format_is_optional(vtx_type type, vtx_api api);

/* ---- checks ---- */

/* True for a positive multiple of 4, as WebGPU, Metal and glTF demand. Any other stride is
 * VTX_ERROR_UNSUPPORTED. */
bool vtx_check_vertex_stride(size_t stride, vtx_error *error);

/* True if the API takes records of this layout, under any rules, as a vertex buffer.
 * VTX_ERROR_LIMIT: the stride is too large, or there are too many locations.
 * VTX_ERROR_UNSUPPORTED: the API lacks a format, an offset or the stride is misaligned, or
 * vtx_vertex_attributes refuses the layout. */
bool vtx_check_vertex_layout(const vtx_layout *layout, const vtx_limits *limits, vtx_error *error);

/* True if the API takes one record of this layout, under any rules, as a uniform buffer.
 * VTX_ERROR_LIMIT: it is too large.
 * VTX_ERROR_UNSUPPORTED: it has a runtime-sized array, or an offset or a stride that the API's
 * uniform blocks cannot have. Whether the shading language has each type is for vtx_layout_create
 * to say, under that language's rules. */
bool vtx_check_uniform_layout(const vtx_layout *layout, const vtx_limits *limits, vtx_error *error);

/* True if the layout fits the API's push constants. *offset and *size are the range that its
 * members cover, in multiples of 4, as a VkPushConstantRange wants it; either may be NULL.
 * VTX_ERROR_LIMIT: the range ends past max_push_constant_size.
 * VTX_ERROR_UNSUPPORTED: it has a runtime-sized array, or the API has no push constants. */
bool vtx_check_push_constants(const vtx_layout *layout, const vtx_limits *limits, uint32_t *offset,
                              uint32_t *size, vtx_error *error);

/* ---- attributes ---- */

typedef struct vtx_attribute {
    const char *name; /* the member's own, without path or index; lives as long as the layout */
    vtx_type type;    /* a scalar or a vector */
    uint32_t location;
    uint32_t offset; /* from the record's start */
} vtx_attribute;

/* One attribute per scalar, vector, matrix column and array element, in the order declared. Nested
 * structs are flattened and padding members are skipped. Locations count up from first_location; a
 * 64-bit vector of three or four components takes two, as in Vulkan.
 *
 * attributes may be NULL to count; else too small a capacity is VTX_ERROR_BOUNDS. A runtime-sized
 * array and a row-major matrix, whose columns are not contiguous, are VTX_ERROR_UNSUPPORTED. */
bool vtx_vertex_attributes(const vtx_layout *layout, uint32_t first_location,
                           vtx_attribute *attributes, size_t capacity, size_t *count,
                           vtx_error *error);

/* The locations that vtx_bind_attributes and the adapters can use, whatever the device has. */
#define VTX_MAX_LOCATIONS 64

/* The location of one top-level member of a layout. Its further columns, elements and nested
 * members take the locations that follow. */
typedef struct vtx_location {
    const char *name;
    uint32_t location;
} vtx_location;

/* Where a vertex buffer sits in a pipeline. All zero suits a pipeline with one buffer. */
typedef struct vtx_binding {
    uint32_t slot; /* Vulkan's binding, D3D12's input slot, Metal's buffer index */
    uint32_t first_location;
    bool per_instance;
    const vtx_limits *limits; /* the device's; NULL: what the API guarantees */
    /* In place of first_location: a location for each member, in any order and with any gaps. Names
     * that the layout lacks are ignored, so one table can serve all layouts. A member that is not
     * listed, padding aside, is VTX_ERROR_NOT_FOUND. Two at one location are VTX_ERROR_ARGUMENT. */
    const vtx_location *locations;
    size_t location_count;
} vtx_binding;

/* Does vtx_check_vertex_layout and then vtx_vertex_attributes, both with the binding's locations.
 * Every adapter starts with this call, and so can one of yours for another API or an engine's own
 * layer. binding.limits must be NULL or for `api`. In OpenGL every vector takes one location, but a
 * 64-bit vector of three or four components counts twice against max_vertex_attributes. */
bool vtx_bind_attributes(const vtx_layout *layout, vtx_api api, vtx_binding binding,
                         vtx_attribute *attributes, size_t capacity, size_t *count,
                         vtx_error *error);

/* A pipeline's vertex input is an array of these, for the adapters and the shader check alike. */
typedef struct vtx_vertex_buffer {
    const vtx_layout *layout;
    vtx_binding binding;
} vtx_vertex_buffer;

/* Lists the attributes of each buffer in turn, at its binding's locations. It checks nothing
 * against an API, but if binding.limits are OpenGL's, it counts locations as OpenGL does. Two
 * attributes at one location are VTX_ERROR_ARGUMENT, and a location of VTX_MAX_LOCATIONS or more is
 * VTX_ERROR_LIMIT. attributes may be NULL to count. */
bool vtx_pipeline_attributes(const vtx_vertex_buffer *buffers, size_t buffer_count,
                             vtx_attribute *attributes, size_t capacity, size_t *count,
                             vtx_error *error);

/* Checks each buffer as vtx_check_vertex_layout does, at its binding's locations, and then all of
 * them together. It uses `limits` for every buffer; a binding's own must be NULL or for the same
 * API.
 * VTX_ERROR_LIMIT: too many buffers or attributes, or a slot, a location or an offset that is too
 * large.
 * VTX_ERROR_ARGUMENT: two buffers have one slot, or two attributes one location. WebGPU and OpenGL
 * do not name buffers by slot, so there all slots may be left 0. */
bool vtx_check_vertex_buffers(const vtx_vertex_buffer *buffers, size_t buffer_count,
                              const vtx_limits *limits, vtx_error *error);

VTX_END_API_

#endif
