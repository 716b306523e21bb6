#include "shader/source/glsl/builtins.h"

#include "vtxlayout/format.h"

bool vtx_glsl_add_keywords(source_unit *unit) {
    static const source_keywords keywords[] = {
        {KEY_LAYOUT, "layout"},
        {KEY_CONSTANT_ID, "constant_id"},
        {KEY_BUFFER, "buffer"},
        {KEY_READONLY, "readonly"},
        {KEY_WRITEONLY, "writeonly"},
        {KEY_ATTRIBUTE, "attribute"},
        {KEY_SPIRV, "spirv_decorate spirv_decorate_id spirv_decorate_string spirv_execution_mode "
                    "spirv_execution_mode_id spirv_instruction spirv_storage_class spirv_type"},
        {KEY_OTHER_STORAGE, "shared varying subroutine precision taskPayloadSharedEXT tileImageEXT "
                            "rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT "
                            "callableDataInEXT hitObjectAttributeEXT "
                            "rayPayloadNV rayPayloadInNV hitAttributeNV callableDataNV "
                            "callableDataInNV hitObjectAttributeNV "
                            "__pixel_localEXT __pixel_local_inEXT __pixel_local_outEXT"},
        {KEY_NO_EFFECT, "lowp mediump highp precise invariant flat smooth noperspective centroid "
                        "sample patch coherent volatile restrict nonuniformEXT nontemporal "
                        "devicecoherent queuefamilycoherent workgroupcoherent subgroupcoherent "
                        "shadercallcoherent nonprivate perprimitiveEXT perprimitiveNV perviewNV "
                        "taskNV pervertexEXT pervertexNV"},
    };
    return vtx_unit_add_keywords(unit, keywords, VTX_COUNTOF(keywords));
}

static bool take_glsl_part(const char **text, const char *part) {
    const size_t length = strlen(part);
    const bool found = strncmp(*text, part, length) == 0;
    *text += found ? length : 0;
    return found;
}

static vtx_type take_sample_type(const char **text) {
    static const struct {
        const char *prefix;
        vtx_type scalar;
    } prefixes[] = {
        {"f16", VTX_F16}, {"i64", VTX_I64}, {"u64", VTX_U64}, {"i", VTX_I32}, {"u", VTX_U32}};
    for (size_t i = 0; strncmp(*text, "image", 5) != 0 && i < VTX_COUNTOF(prefixes); i++)
        if (take_glsl_part(text, prefixes[i].prefix))
            return prefixes[i].scalar;
    return VTX_F32;
}

/* What follows "sampler", "texture" or "image", such as "2DMSArray". */
static bool read_texture_shape(const char *text, vtx_resource *resource) {
    if (take_glsl_part(&text, "Buffer")) {
        resource->kind =
            resource->writable ? VTX_RESOURCE_STORAGE_TEXEL_BUFFER : VTX_RESOURCE_TEXEL_BUFFER;
        return *text == '\0';
    }
    static const char *const dimensions[] = {[VTX_DIMENSION_1D] = "1D",
                                             [VTX_DIMENSION_2D] = "2D",
                                             [VTX_DIMENSION_3D] = "3D",
                                             [VTX_DIMENSION_CUBE] = "Cube"};
    for (int i = VTX_DIMENSION_1D; !resource->dimension && i <= VTX_DIMENSION_CUBE; i++)
        if (take_glsl_part(&text, dimensions[i]))
            resource->dimension = (vtx_dimension)i;
    if (take_glsl_part(&text, "ExternalOES") || take_glsl_part(&text, "Rect"))
        resource->dimension = VTX_DIMENSION_2D;
    resource->multisampled = take_glsl_part(&text, "MS");
    resource->arrayed = take_glsl_part(&text, "Array");
    resource->depth = take_glsl_part(&text, "Shadow");
    resource->sampled = !resource->writable && !resource->multisampled;
    return resource->dimension && *text == '\0';
}

static bool read_opaque_word(const source_word *word, vtx_resource *resource) {
    *resource = (vtx_resource){.readable = true};
    if (vtx_word_is_among(word, "sampler samplerShadow")) {
        resource->kind = VTX_RESOURCE_SAMPLER;
        resource->depth = source_word_is(word, "samplerShadow");
        return true;
    }
    if (vtx_word_is_among(word, "accelerationStructureEXT accelerationStructureNV")) {
        resource->kind = VTX_RESOURCE_ACCELERATION_STRUCTURE;
        return true;
    }
    if (source_word_is(word, "atomic_uint"))
        return resource->writable = true;
    const char *text = word->text;
    resource->sample_type = take_sample_type(&text);
    if (take_glsl_part(&text, "subpassInput")) {
        resource->kind = VTX_RESOURCE_INPUT_ATTACHMENT;
        resource->dimension = VTX_DIMENSION_2D;
        resource->multisampled = take_glsl_part(&text, "MS");
        return *text == '\0';
    }
    if (take_glsl_part(&text, "sampler"))
        resource->kind = VTX_RESOURCE_COMBINED_SAMPLER;
    else if (take_glsl_part(&text, "texture"))
        resource->kind = VTX_RESOURCE_TEXTURE;
    else if (take_glsl_part(&text, "image"))
        resource->kind = VTX_RESOURCE_STORAGE_TEXTURE;
    resource->writable = resource->kind == VTX_RESOURCE_STORAGE_TEXTURE;
    return resource->kind && read_texture_shape(text, resource);
}

bool vtx_glsl_find_builtin(source_parser *parser, const source_word *word, source_type *type) {
    type->numbers = vtx_read_type_word(VTX_LANGUAGE_GLSL, word->text, word->length);
    source_opaque opaque = {.is_resource = true};
    if (type->numbers.scalar || !read_opaque_word(word, &opaque.resource))
        return true;
    type->opaque = vtx_unit_copy(parser->unit, &opaque, sizeof opaque);
    return type->opaque != NULL;
}

/* Spells the format as Vulkan does: rg16f is R16G16_SFLOAT. */
uint32_t vtx_glsl_image_format(const source_word *word) {
    static const char *const kinds[][2] = {
        {"", "UNORM"}, {"_snorm", "SNORM"}, {"f", "SFLOAT"}, {"i", "SINT"}, {"ui", "UINT"}};
    if (source_word_is(word, "r11f_g11f_b10f"))
        return VTX_FORMAT_B10G11R11_UFLOAT_PACK32;
    if (source_word_is(word, "rgb10_a2"))
        return VTX_FORMAT_A2B10G10R10_UNORM_PACK32;
    if (source_word_is(word, "rgb10_a2ui"))
        return VTX_FORMAT_A2B10G10R10_UINT_PACK32;
    const size_t channels = strspn(word->text, "rgba");
    const char *bits = word->text + channels;
    const size_t digits = strspn(bits, "0123456789");
    if (channels == 0 || channels > 4 || digits == 0 || digits > 2)
        return 0;
    char name[32];
    vtx_text text = VTX_TEXT_IN(name);
    for (size_t i = 0; i < channels; i++)
        vtx_put(&text, "%c%.*s", word->text[i], (int)digits, bits);
    for (size_t i = 0; i < VTX_COUNTOF(kinds); i++)
        if (strcmp(bits + digits, kinds[i][0]) == 0)
            vtx_put(&text, "_%s", kinds[i][1]);
    return (uint32_t)vtx_format_parse(name);
}
