/* Textures, samplers and the other resources that are no buffers. */
#include "shader/spirv/module.h"

/* The words of an OpTypeImage. */
enum {
    IMAGE_SAMPLED_TYPE = 2,
    IMAGE_DIM,
    IMAGE_DEPTH,
    IMAGE_ARRAYED,
    IMAGE_MULTISAMPLED,
    IMAGE_SAMPLED,
    IMAGE_FORMAT
};

static vtx_format format_of_image(uint32_t image_format) {
    /* clang-format off */
    static const vtx_format formats[] = { /* in the order of SPIR-V's Image Format */
        VTX_FORMAT_NONE, VTX_FORMAT_R32G32B32A32_SFLOAT, VTX_FORMAT_R16G16B16A16_SFLOAT,
        VTX_FORMAT_R32_SFLOAT, VTX_FORMAT_R8G8B8A8_UNORM, VTX_FORMAT_R8G8B8A8_SNORM,
        VTX_FORMAT_R32G32_SFLOAT, VTX_FORMAT_R16G16_SFLOAT, VTX_FORMAT_B10G11R11_UFLOAT_PACK32,
        VTX_FORMAT_R16_SFLOAT, VTX_FORMAT_R16G16B16A16_UNORM, VTX_FORMAT_A2B10G10R10_UNORM_PACK32,
        VTX_FORMAT_R16G16_UNORM, VTX_FORMAT_R8G8_UNORM, VTX_FORMAT_R16_UNORM, VTX_FORMAT_R8_UNORM,
        VTX_FORMAT_R16G16B16A16_SNORM, VTX_FORMAT_R16G16_SNORM, VTX_FORMAT_R8G8_SNORM,
        VTX_FORMAT_R16_SNORM, VTX_FORMAT_R8_SNORM,
        VTX_FORMAT_R32G32B32A32_SINT, VTX_FORMAT_R16G16B16A16_SINT, VTX_FORMAT_R8G8B8A8_SINT,
        VTX_FORMAT_R32_SINT, VTX_FORMAT_R32G32_SINT, VTX_FORMAT_R16G16_SINT, VTX_FORMAT_R8G8_SINT,
        VTX_FORMAT_R16_SINT, VTX_FORMAT_R8_SINT,
        VTX_FORMAT_R32G32B32A32_UINT, VTX_FORMAT_R16G16B16A16_UINT, VTX_FORMAT_R8G8B8A8_UINT,
        VTX_FORMAT_R32_UINT, VTX_FORMAT_A2B10G10R10_UINT_PACK32, VTX_FORMAT_R32G32_UINT,
        VTX_FORMAT_R16G16_UINT, VTX_FORMAT_R8G8_UINT, VTX_FORMAT_R16_UINT, VTX_FORMAT_R8_UINT,
        VTX_FORMAT_R64_UINT, VTX_FORMAT_R64_SINT,
    };
    /* clang-format on */
    return image_format < VTX_COUNTOF(formats) ? formats[image_format] : VTX_FORMAT_NONE;
}

static vtx_dimension dimension_of_image(uint32_t dim) {
    static const vtx_dimension dimensions[] = {
        [DIM_1D] = VTX_DIMENSION_1D,      [DIM_2D] = VTX_DIMENSION_2D,
        [DIM_3D] = VTX_DIMENSION_3D,      [DIM_CUBE] = VTX_DIMENSION_CUBE,
        [DIM_RECT] = VTX_DIMENSION_2D,    [DIM_BUFFER] = VTX_DIMENSION_NONE,
        [DIM_SUBPASS] = VTX_DIMENSION_2D,
    };
    return dim < VTX_COUNTOF(dimensions) ? dimensions[dim] : VTX_DIMENSION_NONE;
}

static vtx_resource_kind kind_of_image(uint32_t dim, bool is_storage, bool has_sampler) {
    if (dim == DIM_BUFFER)
        return is_storage ? VTX_RESOURCE_STORAGE_TEXEL_BUFFER : VTX_RESOURCE_TEXEL_BUFFER;
    if (dim >= DIM_SUBPASS)
        return dim == DIM_SUBPASS ? VTX_RESOURCE_INPUT_ATTACHMENT : VTX_RESOURCE_UNKNOWN;
    if (has_sampler)
        return VTX_RESOURCE_COMBINED_SAMPLER;
    return is_storage ? VTX_RESOURCE_STORAGE_TEXTURE : VTX_RESOURCE_TEXTURE;
}

static void describe_image(const spirv_module *module, const spirv_definition *image,
                           bool has_sampler, vtx_resource *resource) {
    const uint32_t dim = spirv_word_of(module, image, IMAGE_DIM);
    const bool is_storage =
        spirv_word_of(module, image, IMAGE_SAMPLED) == IMAGE_WITHOUT_SAMPLER && dim != DIM_SUBPASS;
    const spirv_definition *scalar =
        vtx_spirv_find(module, spirv_word_of(module, image, IMAGE_SAMPLED_TYPE));
    resource->kind = kind_of_image(dim, is_storage, has_sampler);
    resource->writable = is_storage;
    resource->dimension = dimension_of_image(dim);
    resource->arrayed = spirv_word_of(module, image, IMAGE_ARRAYED) == 1;
    resource->multisampled = spirv_word_of(module, image, IMAGE_MULTISAMPLED) == 1;
    resource->depth |= spirv_word_of(module, image, IMAGE_DEPTH) == 1; /* 2 is "not known" */
    resource->sampled = !resource->multisampled &&
                        (resource->kind == VTX_RESOURCE_COMBINED_SAMPLER ||
                         (resource->kind == VTX_RESOURCE_TEXTURE && module->pairs_samplers));
    resource->sample_type = scalar ? vtx_spirv_scalar_type(module, scalar) : VTX_TYPE_NONE;
    if (is_storage)
        resource->format = format_of_image(spirv_word_of(module, image, IMAGE_FORMAT));
}

static void describe_opaque(const spirv_module *module, const spirv_definition *type,
                            vtx_resource *resource) {
    const bool has_sampler = type->instruction.opcode == OP_TYPE_SAMPLED_IMAGE;
    if (has_sampler)
        type = vtx_spirv_find(module, spirv_word_of(module, type, 2));
    const uint32_t opcode = type ? type->instruction.opcode : 0;
    if (opcode == OP_TYPE_IMAGE)
        describe_image(module, type, has_sampler, resource);
    else if (opcode == OP_TYPE_SAMPLER)
        resource->kind = VTX_RESOURCE_SAMPLER;
    else if (opcode == OP_TYPE_ACCELERATION_STRUCTURE)
        resource->kind = VTX_RESOURCE_ACCELERATION_STRUCTURE;
}

bool vtx_spirv_read_resource(spirv_module *module, spirv_definition *variable) {
    const spirv_notes *notes = &variable->notes;
    const bool has_binding = spirv_has(notes, NOTE_BINDING);
    if (!has_binding && spirv_word_of(module, variable, 3) != STORAGE_UNIFORM_CONSTANT)
        return true;
    vtx_resource resource = {.set = notes->values[NOTE_SET],
                             .binding = notes->values[NOTE_BINDING],
                             .count = 1,
                             .readable = !spirv_has(notes, NOTE_NON_READABLE),
                             .stages = variable->users.stages,
                             .entry_points = variable->users.entry_points,
                             .depth = variable->is_compared};
    spirv_shape shape = {0};
    if (vtx_spirv_shape(module, vtx_spirv_variable_type(module, variable), &shape))
        describe_opaque(module, shape.core, &resource);
    if (shape.has_unknown_length || !vtx_spirv_element_count(module, &shape, &resource.count))
        resource.count = 0;
    resource.writable |= resource.kind == VTX_RESOURCE_UNKNOWN;
    resource.writable &= !spirv_has(notes, NOTE_NON_WRITABLE);
    if (resource.kind == VTX_RESOURCE_UNKNOWN && !has_binding)
        return true; /* a descriptor heap, or one of OpenGL's plain uniforms */
    resource.name = vtx_spirv_name_or_none(module, &variable->notes);
    return resource.name && vtx_shader_add_resource(module->shader, &resource, module->error);
}
