#include "emit/shading.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/rules.h"
#include "core/layout/type.h"
#include "emit/c.h"
#include "emit/fit.h"
#include "emit/names.h"
#include "language/language.h"

#include <inttypes.h>

#define BIT VTX_SCALAR_BIT

typedef struct writer {
    const vtx_plan *plan;
    vtx_text *text;
    uint32_t scalars; /* that the text has used so far */
} writer;

/* ---- types ---- */

static void put_type(writer *w, const vtx_fitted *fitted) {
    const vtx_member *member = &fitted->as_declared;
    const vtx_type_info info = vtx_type_describe(member->type);
    w->scalars |= BIT(info.scalar);
    if (fitted->nested) {
        /* In MSL, "struct" lets a member have the name of a type. */
        vtx_put(w->text, "%s", w->plan->language == VTX_LANGUAGE_MSL ? "struct " : "");
        vtx_put_struct_name(w->text, fitted->nested);
        return;
    }
    if (w->plan->language == VTX_LANGUAGE_HLSL && info.columns > 1)
        vtx_put(w->text, member->row_major ? "row_major " : "column_major ");
    if (member->packed)
        vtx_put(w->text, "packed_");
    vtx_put_type(w->text, w->plan->language, member->type);
}

static void end_member(const writer *w, const vtx_member *member, const vtx_fitted *fitted) {
    if (member->type != fitted->as_declared.type)
        vtx_put(w->text, " // %s", vtx_type_name(member->type));
    if (member->array[0] == VTX_RUNTIME_SIZED && w->plan->language == VTX_LANGUAGE_MSL)
        vtx_put(w->text, " // runtime-sized");
    vtx_put(w->text, "\n");
}

/* ---- GLSL, HLSL and MSL ---- */

/* The widest unsigned type that fits between the two offsets and does not realign the struct. */
static vtx_type padding_unit(const vtx_planned *owner, uint32_t start, uint32_t end) {
    static const vtx_type units[] = {VTX_U32, VTX_U16};
    for (size_t i = 0; owner->dialect.rules != VTX_RULES_METAL && i < VTX_COUNTOF(units); i++) {
        const uint32_t size = vtx_type_describe(units[i]).size;
        if (size <= owner->align && vtx_round_up(start, size) + size <= end)
            return units[i];
    }
    return VTX_U8;
}

static void put_padding(writer *w, const vtx_planned *owner, uint32_t start, uint32_t end) {
    /* Where arrays have gaps, only an array of whole registers fills its bytes. */
    const uint32_t least_stride = vtx_rule_sets[owner->dialect.rules].aggregate_align;
    while (start < end) {
        vtx_fitted padding = {.as_declared.type = padding_unit(owner, start, end)};
        uint32_t size = vtx_type_describe(padding.as_declared.type).size;
        start = (uint32_t)vtx_round_up(start, size);
        if (least_stride != 0 && start % least_stride == 0 && end - start >= least_stride) {
            padding.as_declared.type = VTX_VEC4U;
            size = least_stride;
        }
        const uint32_t count = size < least_stride ? 1 : (end - start) / size;
        padding.as_declared.array[0] = count > 1 ? count : 0;
        vtx_put(w->text, "    ");
        put_type(w, &padding);
        vtx_put(w->text, " _pad%" PRIu32, start);
        vtx_put_lengths(w->text, padding.as_declared.array, "");
        vtx_put(w->text, ";\n");
        start += count * size;
    }
}

/* Only the members of a GLSL block take these. */
static void put_qualifiers(const writer *w, const vtx_fitted *fitted) {
    const bool row_major = fitted->nested ? fitted->nested->orders == VTX_HAS_ROW_MAJOR
                                          : fitted->as_declared.row_major;
    if (fitted->needs_gap)
        vtx_put(w->text, "layout(%soffset = %" PRIu32 ") ", row_major ? "row_major, " : "",
                fitted->as_declared.offset);
    else if (row_major)
        vtx_put(w->text, "layout(row_major) ");
}

static void put_members(writer *w, const vtx_planned *planned) {
    uint32_t cursor = 0;
    for (vtx_walk walk = vtx_walk_start(planned); vtx_walk_step(w->plan, &walk);) {
        const vtx_fitted fitted = vtx_fit(w->plan, &walk, cursor);
        const vtx_member *declared = &fitted.as_declared;
        if (fitted.needs_gap && !planned->block)
            put_padding(w, planned, cursor, declared->offset);
        vtx_put(w->text, "    ");
        if (planned->block)
            put_qualifiers(w, &fitted);
        put_type(w, &fitted);
        vtx_put(w->text, " %s", declared->name);
        vtx_put_lengths(w->text, declared->array, w->plan->language == VTX_LANGUAGE_MSL ? "1" : "");
        vtx_put(w->text, ";");
        end_member(w, walk.member, &fitted);
        cursor = declared->offset + declared->size;
    }
    put_padding(w, planned, cursor, planned->padded_end);
}

/* ---- WGSL, where @size makes the gaps ---- */

static void put_wgsl_member(writer *w, const vtx_member *member, const vtx_fitted *fitted,
                            uint32_t padded_end) {
    const vtx_member *declared = &fitted->as_declared;
    const uint32_t rank = vtx_array_rank(declared->array);
    vtx_put(w->text, "    ");
    if (padded_end != 0)
        vtx_put(w->text, "@size(%" PRIu32 ") ", padded_end - declared->offset);
    vtx_put(w->text, "%s: ", declared->name);
    for (uint32_t i = 0; i < rank; i++)
        vtx_put(w->text, "array<");
    put_type(w, fitted);
    for (uint32_t i = rank; i-- > 0;) {
        if (declared->array[i] != VTX_RUNTIME_SIZED)
            vtx_put(w->text, ", %" PRIu32, declared->array[i]);
        vtx_put(w->text, ">");
    }
    vtx_put(w->text, ",");
    end_member(w, member, fitted);
}

/* Each member is written when the next is known; the first follows padding, if it needs any. */
static void put_wgsl_members(writer *w, const vtx_planned *planned) {
    vtx_walk walk = vtx_walk_start(planned);
    const bool needs_half = planned->align < 4 || walk.next->offset < 4;
    const vtx_member padding = {.name = "_pad0", .type = needs_half ? VTX_F16 : VTX_U32};
    const vtx_member *member = &padding;
    vtx_fitted fitted = {.as_declared = padding};
    while (vtx_walk_step(w->plan, &walk)) {
        const vtx_fitted next =
            vtx_fit(w->plan, &walk, fitted.as_declared.offset + fitted.as_declared.size);
        if (member != &padding || next.needs_gap)
            put_wgsl_member(w, member, &fitted, next.needs_gap ? walk.member->offset : 0);
        member = walk.member;
        fitted = next;
    }
    put_wgsl_member(w, member, &fitted, planned->padded_end);
}

/* ---- whole declarations ---- */

/* The Vulkan device feature that a GLSL block's layout needs; NULL if it needs none. */
static const char *layout_feature(const vtx_plan *plan, const vtx_planned *planned) {
    if (planned->dialect.rules == VTX_RULES_SCALAR)
        return "scalarBlockLayout";
    const bool is_uniform = plan->has_bindings && planned->block->kind == VTX_BLOCK_UNIFORM;
    return is_uniform && planned->dialect.rules == VTX_RULES_STD430 ? "uniformBufferStandardLayout"
                                                                    : NULL;
}

static void put_glsl_block(writer *w, const vtx_planned *planned) {
    static const char *const openings[] = {
        [VTX_BLOCK_UNIFORM] = ") uniform ",
        [VTX_BLOCK_STORAGE] = ") buffer ",
        [VTX_BLOCK_PUSH_CONSTANT] = ", push_constant) uniform ",
        [VTX_BLOCK_SHADER_RECORD] = ", shaderRecordEXT) buffer ",
        [VTX_BLOCK_REFERENCE] = ", buffer_reference) buffer ",
    };
    const vtx_block *block = planned->block;
    vtx_block_kind kind = block->kind;
    if (!w->plan->has_bindings && planned->dialect.rules != VTX_RULES_STD140)
        kind = VTX_BLOCK_STORAGE; /* in plain GLSL a uniform is std140 */
    const char *feature = layout_feature(w->plan, planned);
    if (feature)
        vtx_put(w->text, "// Needs Vulkan's %s device feature.\n", feature);
    vtx_put(w->text, "layout(%s", vtx_rules_name((vtx_rules)planned->dialect.rules));
    if (w->plan->has_bindings && kind <= VTX_BLOCK_STORAGE) {
        if (block->set != 0 && block->set != VTX_NO_BINDING) /* OpenGL has no sets */
            vtx_put(w->text, ", set = %" PRIu32, block->set);
        if (block->binding != VTX_NO_BINDING)
            vtx_put(w->text, ", binding = %" PRIu32, block->binding);
    }
    vtx_put(w->text, "%s", openings[kind]);
    vtx_put_struct_name(w->text, planned);
    vtx_put(w->text, " {\n");
    put_members(w, planned);
    vtx_put(w->text, planned->has_variable ? "} " : "}");
    if (planned->has_variable)
        vtx_put_variable_name(w->text, planned);
    if (planned->has_variable && block->count > 1)
        vtx_put_lengths(w->text, (const uint32_t[VTX_MAX_ARRAY_RANK]){block->count}, "");
    vtx_put(w->text, ";\n");
}

static void put_usage(const writer *w, const vtx_planned *root, uint32_t stride) {
    const vtx_layout *layout = root->layout;
    const bool is_cbuffer = root->dialect.rules == VTX_RULES_HLSL_CBUFFER;
    if (is_cbuffer)
        vtx_put(w->text, "// For a ConstantBuffer, or as the only member of a cbuffer.\n");
    else if (w->plan->language == VTX_LANGUAGE_HLSL)
        vtx_put(w->text, "// The element of a StructuredBuffer.\n");
    if (stride != layout->stride && !is_cbuffer && !vtx_runtime_array(layout))
        vtx_put(w->text,
                "// An array of these has stride %" PRIu32 ", not the layout's %" PRIu32 ".\n",
                stride, layout->stride);
}

static void put_struct(writer *w, const vtx_planned *planned) {
    const uint32_t stride = (uint32_t)vtx_round_up(vtx_planned_size(planned), planned->align);
    if (planned->is_root)
        put_usage(w, planned, stride);
    vtx_put(w->text, "struct ");
    vtx_put_struct_name(w->text, planned);
    vtx_put(w->text, " {\n");
    if (w->plan->language == VTX_LANGUAGE_WGSL)
        put_wgsl_members(w, planned);
    else
        put_members(w, planned);
    vtx_put(w->text, w->plan->language == VTX_LANGUAGE_WGSL ? "}\n" : "};\n");
    if (w->plan->language == VTX_LANGUAGE_MSL && !vtx_runtime_array(planned->layout))
        vtx_put_size_assertion(w->text, planned, stride);
}

static void put_declarations(writer *w) {
    for (size_t i = 0; i < w->plan->count; i++) {
        if (w->text->length > 0)
            vtx_put(w->text, "\n");
        if (w->plan->structs[i].block)
            put_glsl_block(w, &w->plan->structs[i]);
        else
            put_struct(w, &w->plan->structs[i]);
    }
}

static void put_extension(const writer *w, bool needed, const char *name) {
    if (needed)
        vtx_put(w->text, "#extension GL_EXT_%s : require\n", name);
}

static void put_glsl_extensions(const writer *w) {
    uint32_t kinds = 0;
    bool scalar_layout = false;
    bool unsized = false;
    for (size_t i = 0; i < w->plan->count; i++) {
        const vtx_block *block = w->plan->structs[i].block;
        if (!block)
            continue;
        kinds |= 1U << block->kind;
        unsized |= block->count == VTX_RUNTIME_SIZED;
        scalar_layout |= layout_feature(w->plan, &w->plan->structs[i]) != NULL;
    }
    put_extension(w, kinds & 1U << VTX_BLOCK_REFERENCE, "buffer_reference");
    put_extension(w, unsized, "nonuniform_qualifier");
    put_extension(w, kinds & 1U << VTX_BLOCK_SHADER_RECORD, "ray_tracing");
    put_extension(w, scalar_layout, "scalar_block_layout");
#define SIZED "shader_explicit_arithmetic_types_"
    put_extension(w, w->scalars & BIT(VTX_F16), SIZED "float16");
    put_extension(w, w->scalars & (BIT(VTX_I8) | BIT(VTX_U8)), SIZED "int8");
    put_extension(w, w->scalars & (BIT(VTX_I16) | BIT(VTX_U16)), SIZED "int16");
    put_extension(w, w->scalars & (BIT(VTX_I64) | BIT(VTX_U64)), SIZED "int64");
#undef SIZED
}

static void put_preamble(const writer *w) {
    const vtx_language language = w->plan->language;
    if (language == VTX_LANGUAGE_GLSL)
        put_glsl_extensions(w);
    if (language == VTX_LANGUAGE_WGSL && w->scalars & BIT(VTX_F16))
        vtx_put(w->text, "enable f16;\n");
    if (language == VTX_LANGUAGE_MSL)
        vtx_put(w->text, "#include <metal_stdlib>\nusing namespace metal;\n");
    if (language == VTX_LANGUAGE_HLSL)
        vtx_put(w->text, "// Packed as in Direct3D: with -spirv, DXC needs -fvk-use-dx-layout.\n");
    if (language == VTX_LANGUAGE_HLSL && w->scalars & (BIT(VTX_F16) | BIT(VTX_I16) | BIT(VTX_U16)))
        vtx_put(w->text, "// Needs -enable-16bit-types.\n");
}

void vtx_write_shading_language(const vtx_plan *plan, vtx_text *text) {
    /* The preamble depends on the types that the declarations use, padding included. */
    vtx_text discarded = {0};
    writer w = {plan, &discarded, 0};
    put_declarations(&w);
    w.text = text;
    put_preamble(&w);
    put_declarations(&w);
}
