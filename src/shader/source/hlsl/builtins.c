#include "shader/source/hlsl/builtins.h"

bool vtx_hlsl_add_keywords(source_unit *unit) {
    static const source_keywords keywords[] = {
        {KEY_STRUCT, "class"},
        {KEY_CBUFFER, "cbuffer"},
        {KEY_TBUFFER, "tbuffer"},
        {KEY_STATIC, "static"},
        {KEY_TYPEDEF, "typedef"},
        {KEY_USING, "using"},
        {KEY_ENUM, "enum"},
        {KEY_NAMESPACE, "namespace"},
        {KEY_TEMPLATE, "template"},
        {KEY_TYPENAME, "typename"},
        {KEY_INTERFACE, "interface"},
        {KEY_ROW_MAJOR, "row_major"},
        {KEY_COLUMN_MAJOR, "column_major"},
        {KEY_UNSIGNED, "unsigned"},
        {KEY_VECTOR, "vector"},
        {KEY_MATRIX, "matrix"},
        {KEY_REGISTER, "register"},
        {KEY_PACKOFFSET, "packoffset"},
        {KEY_OPERATOR, "operator"},
        {KEY_SIZEOF, "sizeof"},
        {KEY_PRAGMA, "_Pragma"},
        {KEY_IN, "inout"},
        {KEY_OTHER_STORAGE, "groupshared"},
        {KEY_EFFECT, "technique technique10 technique11 Technique fxgroup"},
        {KEY_NO_EFFECT, "extern shared volatile precise inline export globallycoherent "
                        "reordercoherent snorm unorm linear centroid nointerpolation noperspective "
                        "sample center"},
    };
    return vtx_unit_add_keywords(unit, keywords, VTX_COUNTOF(keywords));
}

static bool take_hlsl_part(const char **text, const char *part) {
    const size_t length = strlen(part);
    const bool found = strncmp(*text, part, length) == 0;
    *text += found ? length : 0;
    return found;
}

/* What follows "Texture" or "sampler", such as "2DMSArray". */
static bool read_hlsl_texture_shape(const char *text, vtx_resource *resource) {
    static const char *const dimensions[] = {[VTX_DIMENSION_1D] = "1D",
                                             [VTX_DIMENSION_2D] = "2D",
                                             [VTX_DIMENSION_3D] = "3D",
                                             [VTX_DIMENSION_CUBE] = "Cube"};
    for (int i = VTX_DIMENSION_1D; !resource->dimension && i <= VTX_DIMENSION_CUBE; i++)
        if (take_hlsl_part(&text, dimensions[i]))
            resource->dimension = (vtx_dimension)i;
    resource->multisampled = take_hlsl_part(&text, "MS");
    resource->arrayed = take_hlsl_part(&text, "Array");
    resource->sampled = !resource->writable && !resource->multisampled;
    resource->sample_type = VTX_F32;
    return resource->dimension && *text == '\0';
}

/* Textures and buffers, whose names may start with what makes them writable. */
static bool read_view_word(const char *text, source_opaque *opaque) {
    vtx_resource *resource = &opaque->resource;
    resource->writable = take_hlsl_part(&text, "RW") ||
                         take_hlsl_part(&text, "RasterizerOrdered") ||
                         take_hlsl_part(&text, "Append") || take_hlsl_part(&text, "Consume") ||
                         take_hlsl_part(&text, "Feedback");
    if (strcmp(text, "Buffer") == 0) {
        resource->kind =
            resource->writable ? VTX_RESOURCE_STORAGE_TEXEL_BUFFER : VTX_RESOURCE_TEXEL_BUFFER;
        resource->sample_type = VTX_F32;
        return true;
    }
    resource->kind = VTX_RESOURCE_STORAGE_BUFFER;
    if (strcmp(text, "ByteAddressBuffer") == 0)
        return true;
    if (strcmp(text, "StructuredBuffer") == 0) {
        opaque->rules = VTX_RULES_HLSL_STRUCTURED;
        return opaque->has_layout = true;
    }
    resource->kind = resource->writable ? VTX_RESOURCE_STORAGE_TEXTURE : VTX_RESOURCE_TEXTURE;
    return take_hlsl_part(&text, "Texture") && read_hlsl_texture_shape(text, resource);
}

static bool read_hlsl_opaque_word(const source_word *word, source_opaque *opaque) {
    static const struct {
        const char *words;
        vtx_resource_kind kind;
    } others[] = {
        {"ConstantBuffer", VTX_RESOURCE_UNIFORM_BUFFER},
        {"TextureBuffer", VTX_RESOURCE_STORAGE_BUFFER},
        {"SamplerState SamplerComparisonState sampler", VTX_RESOURCE_SAMPLER},
        {"sampler1D sampler2D sampler3D samplerCUBE", VTX_RESOURCE_COMBINED_SAMPLER},
        {"texture Texture texture1D texture2D texture3D textureCUBE", VTX_RESOURCE_TEXTURE},
        {"RaytracingAccelerationStructure", VTX_RESOURCE_ACCELERATION_STRUCTURE},
        {"SubpassInput SubpassInputMS", VTX_RESOURCE_INPUT_ATTACHMENT},
    };
    /* State objects of ray tracing and of the effects framework. */
    static const char without_data[] =
        "void string String GlobalRootSignature LocalRootSignature StateObjectConfig "
        "SubobjectToExportsAssociation RaytracingShaderConfig RaytracingPipelineConfig "
        "RaytracingPipelineConfig1 TriangleHitGroup ProceduralPrimitiveHitGroup BlendState "
        "DepthStencilState RasterizerState VertexShader PixelShader GeometryShader HullShader "
        "DomainShader ComputeShader vertexshader pixelshader RenderTargetView DepthStencilView";
    *opaque = (source_opaque){.is_resource = true, .resource.readable = true};
    for (size_t i = 0; i < VTX_COUNTOF(others); i++)
        if (vtx_word_is_among(word, others[i].words)) {
            opaque->resource.kind = others[i].kind;
            opaque->resource.depth = source_word_is(word, "SamplerComparisonState");
            opaque->resource.multisampled = source_word_is(word, "SubpassInputMS");
            opaque->has_layout = vtx_word_is_among(word, "ConstantBuffer TextureBuffer");
            opaque->rules = VTX_RULES_HLSL_CBUFFER;
            return true;
        }
    if (read_view_word(word->text, opaque))
        return true;
    *opaque = (source_opaque){0};
    return vtx_word_is_among(word, without_data);
}

bool vtx_hlsl_find_builtin(source_parser *parser, const source_word *word, source_type *type) {
    type->numbers = vtx_read_type_word(VTX_LANGUAGE_HLSL, word->text, word->length);
    if (parser->unit->desc->native_16_bit) {
        type->numbers.scalar = type->numbers.scalar_16;
        type->numbers.is_min_precision = false;
    }
    source_opaque opaque;
    if (type->numbers.scalar || !read_hlsl_opaque_word(word, &opaque))
        return true;
    type->opaque = vtx_unit_copy(parser->unit, &opaque, sizeof opaque);
    return type->opaque != NULL;
}
