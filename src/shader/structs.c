/* The structs that a shader declares, and the back end that lays them out for every reader. */
#include "shader/shader.h"

#include "core/base/fail.h"
#include "core/layout/layout.h"
#include "language/marks.h"

#include <string.h>

vtx_declared_struct *vtx_shader_begin_struct(vtx_shader *shader, const char *name,
                                             vtx_origin origin, size_t capacity, vtx_error *error) {
    if (capacity > VTX_MAX_MEMBERS) {
        vtx_report(error, VTX_ERROR_LIMIT, "a struct has %zu members; the limit is %d", capacity,
                   VTX_MAX_MEMBERS);
        vtx_blame_origin(origin, error);
        return NULL;
    }
    const size_t per_field = sizeof(vtx_field) + (origin.line != 0 ? sizeof(vtx_origin) : 0);
    vtx_declared_struct *declared =
        vtx_pool_allocate(&shader->pool, 1, sizeof *declared + capacity * per_field, error);
    if (!declared)
        return NULL;
    declared->fields = (vtx_field *)(declared + 1);
    declared->desc = (vtx_struct_desc){.name = name, .fields = declared->fields};
    declared->origin = origin;
    if (origin.line != 0)
        declared->field_origins = (vtx_origin *)(declared->fields + capacity);
    return declared;
}

void vtx_struct_add_field(vtx_declared_struct *declared, const vtx_field *field,
                          vtx_origin origin) {
    const size_t index = declared->desc.field_count++;
    declared->fields[index] = *field;
    if (declared->field_origins)
        declared->field_origins[index] = origin;
}

static vtx_origin origin_of_field(const vtx_declared_struct *declared, size_t index) {
    return declared->field_origins && index < declared->desc.field_count
               ? declared->field_origins[index]
               : declared->origin;
}

/* Without a place in a text, the struct's name has to do. Gives false. */
static bool blame_field(const vtx_declared_struct *declared, size_t index, vtx_error *error) {
    const char *name = declared->desc.name;
    if (declared->field_origins || error->status == VTX_ERROR_MEMORY)
        return vtx_blame_origin(origin_of_field(declared, index), error);
    return VTX_FAIL(error, error->status, "%.60s: %s", *name ? name : "(unnamed)", error->message);
}

/* The struct that a field holds, or NULL. The shader owns it, so it is const only in the desc. */
static vtx_declared_struct *struct_in_field(const vtx_field *field) {
    const union {
        const vtx_struct_desc *desc;
        vtx_declared_struct *declared;
    } held = {field->nested};
    return held.declared;
}

/* The layout of the struct that a field holds. vtx_shader_layout can find it from now on. */
static const vtx_layout *hold_layout(vtx_shader *shader, const vtx_field *field, vtx_rules rules,
                                     vtx_error *error) {
    vtx_declared_struct *inner = struct_in_field(field);
    const vtx_inner_layout held = {inner->layouts[rules], field->array[0] > 1};
    const bool is_listed = inner->listed[held.is_element] >> rules & 1;
    inner->listed[held.is_element] |= 1U << rules;
    return is_listed ||
                   vtx_list_push(&shader->inner_layouts, &shader->pool, &held, sizeof held, error)
               ? held.layout
               : NULL;
}

/* The structs within have their layouts. Out of line, so that its locals stay out of the
 * recursion. */
static VTX_NOINLINE bool place_declared_fields(vtx_shader *shader, vtx_declared_struct *declared,
                                               vtx_rules rules, vtx_error *error) {
    const size_t count = declared->desc.field_count;
    const vtx_layout **nested =
        vtx_pool_allocate(&shader->pool, count, sizeof(const vtx_layout *), error);
    if (!nested)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!declared->fields[i].nested)
            continue;
        nested[i] = hold_layout(shader, &declared->fields[i], rules, error);
        if (!nested[i])
            return false;
    }
    const vtx_allocator allocator = vtx_pool_allocator(&shader->pool);
    size_t culprit = count;
    vtx_layout *layout =
        vtx_layout_create_blaming(&declared->desc, nested, rules, &allocator, &culprit, error);
    allocator.release(allocator.user, (void *)nested);
    if (!layout)
        return blame_field(declared, culprit, error);
    if (declared->stated_stride >= layout->size && declared->stated_stride <= VTX_MAX_RECORD_SIZE &&
        declared->stated_stride != 0)
        layout->stride = declared->stated_stride;
    declared->layouts[rules] = layout;
    const vtx_placed_struct placed = {layout, declared};
    return vtx_list_push(&shader->placed, &shader->pool, &placed, sizeof placed, error);
}

static bool place_declared(vtx_shader *shader, vtx_declared_struct *declared, vtx_rules rules,
                           uint32_t depth, vtx_error *error) {
    for (size_t i = 0; i < declared->desc.field_count; i++) {
        vtx_declared_struct *inner = struct_in_field(&declared->fields[i]);
        if (!inner || inner->layouts[rules])
            continue;
        if (depth == VTX_MAX_NESTING) {
            vtx_report(error, VTX_ERROR_LIMIT, "structs are nested more than %d deep",
                       VTX_MAX_NESTING);
            return blame_field(declared, i, error);
        }
        if (!place_declared(shader, inner, rules, depth + 1, error))
            return false;
    }
    return place_declared_fields(shader, declared, rules, error);
}

const vtx_layout *vtx_shader_place(vtx_shader *shader, vtx_declared_struct *declared,
                                   vtx_rules rules, vtx_error *error) {
    return declared->layouts[rules] || place_declared(shader, declared, rules, 1, error)
               ? declared->layouts[rules]
               : NULL;
}

vtx_origin vtx_shader_member_origin(const vtx_shader *shader, const vtx_member *member) {
    size_t end = 0;
    const vtx_placed_struct *placed = VTX_SHADER_LIST(shader, placed, &end);
    if (end == 0)
        return (vtx_origin){0};
    /* A layout's members follow it in memory, so the member is in the last one before it. */
    size_t first = 0;
    while (end - first > 1) {
        const size_t middle = first + (end - first) / 2;
        *((uintptr_t)placed[middle].layout < (uintptr_t)member ? &first : &end) = middle;
    }
    const vtx_layout *layout = placed[first].layout;
    const size_t index = ((uintptr_t)member - (uintptr_t)layout->members) / sizeof *member;
    return index < layout->member_count ? origin_of_field(placed[first].declared, index)
                                        : (vtx_origin){0};
}

bool vtx_shader_add_struct(vtx_shader *shader, const vtx_declared_struct *declared,
                           vtx_error *error) {
    const vtx_struct_desc *desc = &declared->desc;
    return vtx_list_push(&shader->structs, &shader->pool, &desc, sizeof(const vtx_struct_desc *),
                         error);
}

const vtx_struct_desc *const *vtx_shader_structs(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, structs, count);
}

const vtx_omitted_struct *vtx_shader_omitted_structs(const vtx_shader *shader, size_t *count) {
    return VTX_SHADER_LIST(shader, omitted_structs, count);
}

/* The error gets no file, as the shader's copy of the name might not outlive it. */
static void report_omission(const vtx_omitted_struct *omitted, vtx_error *error) {
    if (!error)
        return;
    vtx_report(error, omitted->status, "%s", omitted->reason);
    vtx_blame_origin(omitted->origin, error);
    error->file = NULL;
}

const vtx_struct_desc *vtx_shader_struct(const vtx_shader *shader, const char *name,
                                         vtx_error *error) {
    if (!vtx_check_lookup(shader, name, error))
        return NULL;
    const vtx_struct_desc *const *structs = shader->structs.items;
    for (size_t i = 0; i < shader->structs.count; i++)
        if (strcmp(structs[i]->name, name) == 0)
            return structs[i];
    for (size_t i = 0; i < shader->structs.count; i++)
        if (vtx_type_is_called(structs[i]->name, name))
            return structs[i];
    const vtx_omitted_struct *omitted = shader->omitted_structs.items;
    for (size_t i = 0; i < shader->omitted_structs.count; i++)
        if (strcmp(omitted[i].name, name) == 0 || vtx_type_is_called(omitted[i].name, name)) {
            report_omission(&omitted[i], error);
            return NULL;
        }
    char names[sizeof error->message];
    vtx_text text = VTX_TEXT_IN(names);
    for (size_t i = 0; i < shader->structs.count; i++)
        vtx_list_name(&text, structs[i]->name);
    vtx_report(error, VTX_ERROR_NOT_FOUND, "%.100s: no such struct; the shader has %s", name,
               *names ? names : "none");
    return NULL;
}
