/* WGSL's textures, samplers and other types that hold no data of a fixed layout. */
#include "shader/wgsl/value.h"

/* Takes `part` off the start of the name, if it stands there. */
static bool take_part(const wgsl_lexer *lexer, wgsl_span *name, const char *part) {
    const uint32_t length = (uint32_t)strlen(part);
    if (name->length < length || memcmp(lexer->text + name->at, part, length) != 0)
        return false;
    *name = (wgsl_span){name->at + length, name->length - length};
    return true;
}

/* What follows "texture_", as in "depth_cube_array". */
static bool read_texture_name(const wgsl_lexer *lexer, wgsl_span rest, wgsl_opaque *texture) {
    static const char *const dimensions[] = {[VTX_DIMENSION_1D] = "1d",
                                             [VTX_DIMENSION_2D] = "2d",
                                             [VTX_DIMENSION_3D] = "3d",
                                             [VTX_DIMENSION_CUBE] = "cube"};
    texture->kind =
        take_part(lexer, &rest, "storage_") ? VTX_RESOURCE_STORAGE_TEXTURE : VTX_RESOURCE_TEXTURE;
    texture->depth = take_part(lexer, &rest, "depth_");
    texture->multisampled = take_part(lexer, &rest, "multisampled_");
    for (size_t i = VTX_DIMENSION_1D; i < VTX_COUNTOF(dimensions); i++)
        if (texture->dimension == VTX_DIMENSION_NONE && take_part(lexer, &rest, dimensions[i]))
            texture->dimension = (vtx_dimension)i;
    texture->arrayed = take_part(lexer, &rest, "_array");
    texture->sample_type = texture->depth ? VTX_F32 : VTX_TYPE_NONE;
    return texture->dimension != VTX_DIMENSION_NONE && rest.length == 0;
}

wgsl_opaque vtx_wgsl_opaque_type(const wgsl_lexer *lexer, wgsl_span name) {
    static const struct {
        const char *name;
        wgsl_opaque type;
    } others[] = {
        {"sampler", {.kind = VTX_RESOURCE_SAMPLER}},
        {"sampler_comparison", {.kind = VTX_RESOURCE_SAMPLER, .depth = true}},
        {"texture_external",
         {.kind = VTX_RESOURCE_EXTERNAL_TEXTURE,
          .dimension = VTX_DIMENSION_2D,
          .sample_type = VTX_F32}},
        {"input_attachment",
         {.kind = VTX_RESOURCE_INPUT_ATTACHMENT, .dimension = VTX_DIMENSION_2D}},
        {"texel_buffer", {.kind = VTX_RESOURCE_STORAGE_TEXEL_BUFFER}},
        {"acceleration_structure", {.kind = VTX_RESOURCE_ACCELERATION_STRUCTURE}},
        {"buffer", {.kind = VTX_RESOURCE_STORAGE_BUFFER}},
    };
    wgsl_opaque type = {0};
    wgsl_span rest = name;
    if (!take_part(lexer, &rest, "texture_") || !read_texture_name(lexer, rest, &type))
        type = (wgsl_opaque){0};
    for (size_t i = 0; i < VTX_COUNTOF(others); i++)
        if (wgsl_spells(lexer, name, others[i].name))
            type = others[i].type;
    type.name = name;
    type.access = WGSL_READ;
    return type;
}

wgsl_access vtx_wgsl_access_mode(const wgsl_lexer *lexer, wgsl_span name) {
    if (wgsl_spells(lexer, name, "read_write") || wgsl_spells(lexer, name, "atomic"))
        return WGSL_READ_WRITE;
    if (wgsl_spells(lexer, name, "write"))
        return WGSL_WRITE;
    return wgsl_spells(lexer, name, "read") ? WGSL_READ : WGSL_NO_ACCESS;
}

/* The format stays NONE if it is not known. */
static void read_texel_format(const wgsl_lexer *lexer, wgsl_span name, wgsl_opaque *texture) {
    char word[32] = "";
    if (name.length < sizeof word)
        memcpy(word, lexer->text + name.at, name.length);
    const bool is_wide = strstr(word, "64") != NULL;
    texture->format = strcmp(word, "r64uint") == 0 ? VTX_FORMAT_R64_UINT /* only wgpu has it */
                                                   : vtx_format_parse(word);
    if (strstr(word, "uint"))
        texture->sample_type = is_wide ? VTX_U64 : VTX_U32;
    else if (texture->format != VTX_FORMAT_NONE)
        texture->sample_type = strstr(word, "sint") ? VTX_I32 : VTX_F32;
}

bool vtx_wgsl_complete_opaque(const wgsl_lexer *lexer, const wgsl_value *arguments, uint32_t count,
                              wgsl_opaque *type) {
    uint32_t size = 0;
    switch (type->kind) {
    case VTX_RESOURCE_STORAGE_BUFFER:
        return count == 0 || vtx_wgsl_need_integer(lexer, arguments, "the size", 1, &size);
    case VTX_RESOURCE_STORAGE_TEXTURE:
    case VTX_RESOURCE_STORAGE_TEXEL_BUFFER:
        type->access = count == 2 ? vtx_wgsl_access_mode(lexer, arguments[1].span) : WGSL_NO_ACCESS;
        if (type->access == WGSL_NO_ACCESS)
            return WGSL_FAIL(lexer, type->name.at, VTX_ERROR_PARSE,
                             "%.*s takes a format and an access mode",
                             WGSL_SHOW(lexer, type->name));
        read_texel_format(lexer, arguments[0].span, type);
        return true;
    default:
        if (count > 0 && arguments->kind == WGSL_TYPE)
            type->sample_type = arguments->as.type.plain;
        return true;
    }
}

bool vtx_wgsl_need_data(const wgsl_lexer *lexer, const wgsl_type *type) {
    const wgsl_span name = type->opaque.name;
    return type->opaque.kind == VTX_RESOURCE_UNKNOWN ||
           WGSL_FAIL(lexer, name.at, VTX_ERROR_PARSE, "%.*s is not a type that a buffer can hold",
                     WGSL_SHOW(lexer, name));
}
