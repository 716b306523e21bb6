/* Vertex entry points, and checking attributes against their inputs. */
#include "shader/shader.h"

#include "core/base/arithmetic.h"
#include "core/base/fail.h"
#include "core/layout/type.h"
#include "language/marks.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_64_bit(vtx_type type) {
    return vtx_scalar_size(type, VTX_RULES_EXPLICIT) == 8;
}

static uint32_t locations_per_vector(vtx_type type) {
    return is_64_bit(type) && vtx_type_describe(type).rows > 2 ? 2 : 1;
}

uint64_t vtx_input_locations(const vtx_input *input) {
    return (uint64_t)VTX_MAX(input->length, 1) * vtx_type_describe(input->type).columns *
           locations_per_vector(input->type);
}

static bool comes_after(const vtx_input *a, const vtx_input *b) {
    return a->location != b->location ? a->location > b->location : a->component > b->component;
}

bool vtx_shader_add_input(vtx_shader *shader, const vtx_input *input, vtx_error *error) {
    vtx_list *list = &shader->new_inputs;
    const uint32_t first = input->location == VTX_NO_LOCATION ? 0 : input->location;
    if (first + vtx_input_locations(input) > VTX_MAX_INPUT_LOCATIONS ||
        list->count == VTX_MAX_INPUT_LOCATIONS)
        return VTX_FAIL(error, VTX_ERROR_LIMIT,
                        "vertex input %.100s at location %" PRIu32
                        ": passes the limit of %d locations",
                        input->name, first, VTX_MAX_INPUT_LOCATIONS);
    if (!vtx_list_push(list, &shader->pool, input, sizeof *input, error))
        return false;
    vtx_input *inputs = list->items;
    size_t place = list->count - 1;
    for (; place > 0 && comes_after(&inputs[place - 1], input); place--)
        inputs[place] = inputs[place - 1];
    inputs[place] = *input;
    if (!input->semantic)
        inputs[place].semantic = "";
    return true;
}

const vtx_entry_point *vtx_shader_vertex_entry_points(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, entry_points, count);
}

static const vtx_entry_point *find_entry_point(const vtx_shader *shader, const char *name,
                                               vtx_error *error) {
    const vtx_entry_point *entries = shader->entry_points.items;
    const size_t count = shader->entry_points.count;
    char names[sizeof error->message];
    vtx_text text = VTX_TEXT_IN(names);
    for (size_t i = 0; i < count; i++) {
        if (name ? strcmp(entries[i].name, name) == 0 : count == 1)
            return &entries[i];
        vtx_list_name(&text, entries[i].name);
    }
    if (count == 0)
        vtx_report(error, VTX_ERROR_NOT_FOUND, "the shader has no vertex entry point%s",
                   shader->is_source ? "; read source with the desc's stage set, and with its "
                                       "entry_point if that is not main"
                                     : "");
    else if (name)
        vtx_report(error, VTX_ERROR_NOT_FOUND,
                   "%.100s: no such vertex entry point; the shader has %s", name, names);
    else
        vtx_report(error, VTX_ERROR_ARGUMENT,
                   "the shader has %zu vertex entry points; name one of %s", count, names);
    return NULL;
}

/* The scalar that a shader gets from an attribute; VTX_TYPE_NONE for what no attribute can be. */
static vtx_type class_of(vtx_type type) {
    if (vtx_type_describe(type).size == 0 || type == VTX_HEX_RGBA || type == VTX_RAW32)
        return VTX_TYPE_NONE;
    switch (vtx_type_kind(type)) {
    case VTX_KIND_SINT:
        return is_64_bit(type) ? VTX_I64 : VTX_I32;
    case VTX_KIND_UINT:
        return is_64_bit(type) ? VTX_U64 : VTX_U32;
    case VTX_KIND_BOOL:
        return VTX_TYPE_NONE;
    default:
        return is_64_bit(type) ? VTX_F64 : VTX_F32;
    }
}

typedef struct input_comparison {
    const vtx_entry_point *entry;
    const vtx_attribute *attributes;
    size_t count;
    bool is_opengl; /* where a dvec3 or a dvec4 takes one location */
    vtx_error *error;
} input_comparison;

static uint32_t vector_locations(const input_comparison *with, vtx_type type) {
    return with->is_opengl ? 1 : locations_per_vector(type);
}

static uint32_t end_of_input(const input_comparison *with, const vtx_input *input) {
    return input->location + VTX_MAX(input->length, 1) * vtx_type_describe(input->type).columns *
                                 vector_locations(with, input->type);
}

static const char *shown_input(const char *name) {
    return name && *name ? name : "(unnamed)";
}

static bool same_name(const char *a, const char *b) {
    return a && b && *a && strcmp(a, b) == 0;
}

static bool is_upper_case(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static int lower_case(char letter) {
    return is_upper_case(letter) ? letter - 'A' + 'a' : letter;
}

void vtx_set_semantic(vtx_input *input, char *text) {
    char *digits = text;
    for (char *at = text; *at; at++) {
        if (*at >= 'a' && *at <= 'z')
            *at = (char)(*at - 'a' + 'A');
        if (*at < '0' || *at > '9')
            digits = at + 1;
    }
    input->semantic = text;
    input->semantic_index = (uint32_t)strtoul(digits, NULL, 10);
    *digits = '\0';
}

static bool starts_with(const char *name, const char *prefix) {
    return strncmp(name, prefix, strlen(prefix)) == 0;
}

/* HLSL and Slang put the parameter and its structs before an input, as in "input.Normal", and DXC
 * puts "in.var.". A bare "in" or "a" is a prefix only before a capital: "inNormal", but not
 * "index". */
static const char *without_prefix(const char *name) {
    static const char *const prefixes[] = {"in_", "a_", "i_", "in", "a"};
    const char *dot = strrchr(name, '.');
    if (dot)
        name = dot + 1;
    for (size_t i = 0; i < VTX_COUNTOF(prefixes); i++) {
        if (!starts_with(name, prefixes[i]))
            continue;
        const char *rest = name + strlen(prefixes[i]);
        if (rest[-1] == '_' || is_upper_case(*rest))
            return rest;
    }
    return name;
}

static bool similar_name(const char *a, const char *b) {
    if (!a || !b || *without_prefix(a) == '\0')
        return false;
    const bool is_semantic =
        starts_with(a, VTX_DXC_INPUT_PREFIX) || starts_with(b, VTX_DXC_INPUT_PREFIX);
    a = without_prefix(a);
    b = without_prefix(b);
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return *a == *b || (is_semantic && !(*a && *b) && strcmp(*a ? a : b, "0") == 0); /* NORMAL0 */
}

/* Whether an input at the attribute's location has its name. */
static bool feeds_its_namesake(const input_comparison *with, const vtx_attribute *attribute) {
    for (size_t i = 0; i < with->entry->input_count; i++) {
        const vtx_input *input = &with->entry->inputs[i];
        if (input->location <= attribute->location &&
            attribute->location < end_of_input(with, input) &&
            similar_name(input->name, attribute->name))
            return true;
    }
    return false;
}

/* The attribute of that name, or else one of a similar name that no other input accounts for. */
static const vtx_attribute *attribute_named(const input_comparison *with, const char *name) {
    const vtx_attribute *similar = NULL;
    for (size_t i = 0; i < with->count; i++) {
        const vtx_attribute *attribute = &with->attributes[i];
        if (same_name(attribute->name, name))
            return attribute;
        if (!similar && similar_name(attribute->name, name) && !feeds_its_namesake(with, attribute))
            similar = attribute;
    }
    return similar;
}

static bool names_an_input(const input_comparison *with, const char *name) {
    for (size_t i = 0; i < with->entry->input_count; i++)
        if (similar_name(with->entry->inputs[i].name, name))
            return true;
    return false;
}

static bool report_missing_input(const input_comparison *with, const vtx_input *input,
                                 uint32_t location) {
    const vtx_attribute *namesake = attribute_named(with, input->name);
    char hint[64] = "";
    if (namesake && namesake->location != input->location)
        snprintf(hint, sizeof hint, "; the one of that name is at %" PRIu32, namesake->location);
    return VTX_FAIL(with->error, VTX_ERROR_MISMATCH,
                    "%.100s: the shader reads %s from location %" PRIu32
                    ", which has no attribute%s",
                    shown_input(input->name), vtx_type_name(input->type), location, hint);
}

/* Leaves *found NULL if no attribute starts at the location. */
static bool find_attribute(const input_comparison *with, const vtx_input *input, uint32_t location,
                           const vtx_attribute **found) {
    const uint32_t end = location + vector_locations(with, input->type);
    const vtx_attribute *touching = NULL;
    for (size_t i = 0; i < with->count; i++) {
        const vtx_attribute *attribute = &with->attributes[i];
        if (attribute->location >= end ||
            attribute->location + vector_locations(with, attribute->type) <= location)
            continue;
        if (touching)
            return VTX_FAIL(with->error, VTX_ERROR_MISMATCH,
                            "%.60s: location %" PRIu32 " has two attributes, %.60s and %.60s",
                            shown_input(input->name), location, shown_input(touching->name),
                            shown_input(attribute->name));
        touching = attribute;
    }
    *found = touching && touching->location == location ? touching : NULL;
    return true;
}

static bool check_class(const vtx_input *input, const vtx_attribute *attribute, vtx_error *error) {
    if (class_of(attribute->type) != class_of(input->type))
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "%.60s: location %" PRIu32
                        " is %s in the shader, but attribute %.60s is %s, which gives %s",
                        shown_input(input->name), attribute->location, vtx_type_name(input->type),
                        shown_input(attribute->name), vtx_type_name(attribute->type),
                        vtx_type_name(class_of(attribute->type)));
    const bool folded = attribute->type == VTX_OCT_SNORM8X2 || attribute->type == VTX_OCT_SNORM16X2;
    if (folded && vtx_type_describe(input->type).rows > 2)
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "%.60s: location %" PRIu32
                        " is %s in the shader, but attribute %.60s is %s, "
                        "which the GPU does not unfold; declare a vec2 and unfold it in the shader",
                        shown_input(input->name), attribute->location, vtx_type_name(input->type),
                        shown_input(attribute->name), vtx_type_name(attribute->type));
    const uint32_t needed = vtx_type_describe(input->type).rows + input->component / 2;
    if (is_64_bit(input->type) && vtx_type_describe(attribute->type).rows < needed)
        return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                        "%.60s: location %" PRIu32 " needs %" PRIu32
                        " components, as 64-bit ones are not filled in, but attribute %.60s is %s",
                        shown_input(input->name), attribute->location, needed,
                        shown_input(attribute->name), vtx_type_name(attribute->type));
    return true;
}

/* Whether the prefix may be more than a mark of inputs: i_position or instance.position need not be
 * the vertex's position, nor need light.color be when it gets an attribute called light_color. */
static bool has_telling_prefix(const char *input, const char *attribute) {
    const size_t length = attribute ? strlen(attribute) : 0;
    const size_t own_length = strlen(without_prefix(input));
    return starts_with(input, "i_") ||
           (strchr(input, '.') && !starts_with(input, VTX_DXC_INPUT_PREFIX) &&
            (starts_with(input, "inst") ||
             (length > own_length && similar_name(input, attribute + length - own_length))));
}

static bool check_input_name(const input_comparison *with, const vtx_input *input,
                             const vtx_attribute *attribute) {
    const vtx_attribute *namesake = attribute_named(with, input->name);
    if (!namesake || same_name(attribute->name, input->name))
        return true;
    const bool may_be_unrelated =
        has_telling_prefix(input->name, attribute->name) && !names_an_input(with, attribute->name);
    if (!same_name(namesake->name, input->name) &&
        (may_be_unrelated || similar_name(attribute->name, input->name)))
        return true;
    return VTX_FAIL(with->error, VTX_ERROR_MISMATCH,
                    "%.60s: is at location %" PRIu32 " here and at %" PRIu32
                    " in the shader, where it would get %.60s",
                    input->name, namesake->location, input->location, shown_input(attribute->name));
}

static bool check_input(const input_comparison *with, const vtx_input *input) {
    const uint32_t end = end_of_input(with, input);
    for (uint32_t at = input->location; at < end; at += vector_locations(with, input->type)) {
        const vtx_attribute *attribute = NULL;
        if (!find_attribute(with, input, at, &attribute))
            return false;
        if (!attribute)
            return report_missing_input(with, input, at);
        if (at == input->location && input->component == 0 &&
            !check_input_name(with, input, attribute))
            return false;
        if (!check_class(input, attribute, with->error))
            return false;
    }
    return true;
}

static bool check_input_by_name(const input_comparison *with, const vtx_input *input) {
    const vtx_attribute *namesake = attribute_named(with, input->name);
    if (!namesake || namesake->location >= VTX_MAX_INPUT_LOCATIONS)
        return VTX_FAIL(with->error, VTX_ERROR_MISMATCH,
                        "%.100s: has no location in the shader, and no attribute has its name",
                        input->name);
    vtx_input located = *input;
    located.location = namesake->location;
    return check_input(with, &located);
}

static bool check_attributes(const vtx_shader *shader, const char *entry_point,
                             const vtx_attribute *attributes, size_t count, bool is_opengl,
                             vtx_error *error) {
    if (!shader || (!attributes && count > 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s: is NULL", shader ? "attributes" : "shader");
    for (size_t i = 0; i < count; i++) {
        const vtx_type type = attributes[i].type;
        if (class_of(type) == VTX_TYPE_NONE || vtx_type_describe(type).columns > 1)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                            "attribute %zu, %.100s: %s is no vertex format; take the attributes "
                            "from vtx_vertex_attributes",
                            i, shown_input(attributes[i].name), vtx_type_name(type));
    }
    const vtx_entry_point *entry = find_entry_point(shader, entry_point, error);
    if (!entry)
        return false;
    const input_comparison with = {entry, attributes, count, is_opengl, error};
    for (size_t i = 0; i < entry->input_count; i++) {
        const vtx_input *input = &entry->inputs[i];
        if (!(input->location == VTX_NO_LOCATION ? check_input_by_name : check_input)(&with, input))
            return false;
    }
    return true;
}

bool vtx_shader_check_inputs(const vtx_shader *shader, const char *entry_point,
                             const vtx_attribute *attributes, size_t count, vtx_error *error) {
    return check_attributes(shader, entry_point, attributes, count, false, error);
}

static bool is_semantic(const vtx_input_element *element, const char *semantic, uint32_t index) {
    const char *name = element->semantic;
    for (; *name && lower_case(*name) == lower_case(*semantic); name++)
        semantic++;
    return *name == *semantic && element->semantic_index == index;
}

static bool report_missing_semantic(const vtx_input *input, uint32_t index,
                                    const vtx_input_element *elements, size_t count,
                                    vtx_error *error) {
    char names[sizeof error->message];
    vtx_text text = VTX_TEXT_IN(names);
    for (size_t i = 0; i < count && text.length < text.capacity; i++) {
        const char *name = elements[i].semantic;
        const bool is_numbered = *name && strchr("0123456789", name[strlen(name) - 1]);
        vtx_put(&text, "%s%.60s%s%" PRIu32 "%s", i > 0 ? ", " : "", name,
                is_numbered ? " with index " : "", elements[i].semantic_index,
                is_numbered ? " (the number belongs in the index)" : "");
    }
    return VTX_FAIL(error, VTX_ERROR_MISMATCH,
                    "%.60s: the shader reads %.60s%" PRIu32 ", but the elements are %s",
                    shown_input(input->name), input->semantic, index, count > 0 ? names : "none");
}

static bool check_semantic(const vtx_input *input, uint32_t index,
                           const vtx_input_element *elements, size_t count, vtx_error *error) {
    const vtx_input_element *found = NULL;
    for (size_t i = 0; i < count; i++) {
        if (!is_semantic(&elements[i], input->semantic, index))
            continue;
        if (found)
            return VTX_FAIL(error, VTX_ERROR_MISMATCH, "%.60s: two elements are %.60s%" PRIu32,
                            shown_input(input->name), input->semantic, index);
        found = &elements[i];
    }
    if (!found)
        return report_missing_semantic(input, index, elements, count, error);
    return found->type == VTX_TYPE_NONE || class_of(found->type) == class_of(input->type) ||
           VTX_FAIL(error, VTX_ERROR_MISMATCH,
                    "%.60s: %.60s%" PRIu32
                    " is %s in the shader, but its element is %s, which gives %s",
                    shown_input(input->name), input->semantic, index, vtx_type_name(input->type),
                    vtx_type_name(found->type), vtx_type_name(class_of(found->type)));
}

bool vtx_shader_check_semantics(const vtx_shader *shader, const char *entry_point,
                                const vtx_input_element *elements, size_t count, vtx_error *error) {
    if (!shader || (!elements && count > 0))
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "%s: is NULL", shader ? "elements" : "shader");
    for (size_t i = 0; i < count; i++)
        if (!elements[i].semantic)
            return VTX_FAIL(error, VTX_ERROR_ARGUMENT, "element %zu: has no semantic", i);
    const vtx_entry_point *entry = find_entry_point(shader, entry_point, error);
    for (size_t i = 0; entry && i < entry->input_count; i++) {
        const vtx_input *input = &entry->inputs[i];
        if (*input->semantic == '\0')
            return VTX_FAIL(error, VTX_ERROR_UNSUPPORTED,
                            "%.100s: has no semantic; read the HLSL source, or check by location",
                            shown_input(input->name));
        const uint32_t vectors = VTX_MAX(input->length, 1) * vtx_type_describe(input->type).columns;
        for (uint32_t k = 0; k < vectors; k++)
            if (!check_semantic(input, input->semantic_index + k, elements, count, error))
                return false;
    }
    return entry != NULL;
}

bool vtx_shader_check_vertex_layout(const vtx_shader *shader, const char *entry_point,
                                    const vtx_layout *layout, vtx_error *error) {
    vtx_attribute attributes[VTX_MAX_INPUT_LOCATIONS];
    size_t count = 0;
    if (!vtx_vertex_attributes(layout, 0, NULL, 0, &count, error))
        return false;
    if (count > VTX_COUNTOF(attributes))
        return VTX_FAIL(error, VTX_ERROR_LIMIT, "layout: has %zu attributes; the limit is %d",
                        count, VTX_MAX_INPUT_LOCATIONS);
    return vtx_vertex_attributes(layout, 0, attributes, count, &count, error) &&
           vtx_shader_check_inputs(shader, entry_point, attributes, count, error);
}

bool vtx_shader_check_vertex_buffers(const vtx_shader *shader, const char *entry_point,
                                     const vtx_vertex_buffer *buffers, size_t buffer_count,
                                     vtx_error *error) {
    vtx_attribute attributes[VTX_MAX_LOCATIONS];
    size_t count = 0;
    if (!vtx_pipeline_attributes(buffers, buffer_count, attributes, VTX_COUNTOF(attributes), &count,
                                 error))
        return false;
    bool is_opengl = false;
    for (size_t i = 0; i < buffer_count; i++)
        is_opengl |= buffers[i].binding.limits && buffers[i].binding.limits->api == VTX_API_OPENGL;
    return check_attributes(shader, entry_point, attributes, count, is_opengl, error);
}
