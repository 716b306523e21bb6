#include "core/layout/usage.h"

#include "core/layout/field.h"
#include "core/layout/node.h"
#include "core/layout/path.h"
#include "core/layout/range.h"
#include "core/layout/type.h"
#include "vtxlayout/inspect.h"

/* For a runtime-sized array, that of one element. */
static uint32_t member_data_size(const vtx_member *member) {
    const bool is_runtime_sized = member->array[0] == VTX_RUNTIME_SIZED;
    if (vtx_member_is_padding(member) && !is_runtime_sized)
        return 0;
    const vtx_type_info info = vtx_type_describe(member->type);
    uint32_t size = member->nested ? vtx_node_of(member->nested)->data_size : info.size;
    if (info.scalar == VTX_BOOL)
        size = info.columns * info.rows * vtx_scalar_size(VTX_BOOL, member->rules);
    for (uint32_t i = is_runtime_sized; i < vtx_array_rank(member->array); i++)
        size *= member->array[i];
    return size;
}

uint32_t vtx_count_data(const vtx_layout *layout) {
    uint32_t size = 0;
    for (size_t i = 0; i < layout->member_count; i++)
        if (layout->members[i].array[0] != VTX_RUNTIME_SIZED)
            size += member_data_size(&layout->members[i]);
    return size;
}

vtx_usage vtx_layout_usage(const vtx_layout *layout) {
    if (!layout)
        return (vtx_usage){0, 0};
    const vtx_member *array = vtx_runtime_array(layout);
    const uint32_t size = array ? array->offset : layout->stride;
    return (vtx_usage){size, size - vtx_node_of(layout)->data_size};
}

vtx_usage vtx_member_usage(const vtx_member *member) {
    if (!member)
        return (vtx_usage){0, 0};
    const uint32_t size =
        member->array[0] == VTX_RUNTIME_SIZED ? member->array_stride[0] : member->size;
    return (vtx_usage){size, size - member_data_size(member)};
}
