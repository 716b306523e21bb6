/* Declares every struct of the module, in its order, so that those within one come before it. One
 * that cannot be described keeps the reason, which matters only if a block or a caller needs it. */
#include "shader/spirv/module.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/type.h"

#include <stdio.h>
#include <string.h>

enum {
    MADE_UP_NAME_SIZE = sizeof "_m65535",
    MOST_STRIDES = 8 /* of one struct: each needs a layout of its own */
};

static const char *make_up_name(spirv_module *module, size_t index) {
    char *name = vtx_allocate_name(&module->shader->pool, MADE_UP_NAME_SIZE, module->error);
    if (name)
        snprintf(name, MADE_UP_NAME_SIZE, "_m%u", (unsigned)(uint16_t)index);
    return name;
}

/* Any string can be a name in SPIR-V, but a path needs . [ and ] for itself. */
static const char *member_name(spirv_module *module, const spirv_notes *notes, uint32_t index) {
    if (notes->name == 0)
        return make_up_name(module, index);
    char *name = vtx_spirv_copy_string(module, notes->name, &module->shader->pool);
    for (char *rest = name; rest && (rest = strpbrk(rest, ".[]"));)
        *rest = '_';
    return name;
}

/* Turns the innermost array back into the matrix that Slang made it from. */
static bool restore_matrix(const spirv_module *module, spirv_shape *shape, vtx_field *field) {
    const vtx_type_info vector = vtx_type_describe(field->type);
    const uint32_t count = shape->rank > 0 ? shape->array[--shape->rank] : 0;
    field->row_major = shape->matrix == WRAPPED_ROWS;
    field->matrix_stride = shape->array_stride[shape->rank];
    field->type = field->row_major ? VTX_MAT(vector.scalar, vector.rows, count)
                                   : VTX_MAT(vector.scalar, count, vector.rows);
    return (vector.columns == 1 && vtx_type_describe(field->type).columns > 1) ||
           VTX_FAIL(module->error, VTX_ERROR_UNSUPPORTED,
                    "a _MatrixStorage struct holds no array of 2 to 4 vectors");
}

static bool read_plain(const spirv_module *module, const spirv_notes *notes, spirv_shape *shape,
                       vtx_field *field) {
    if (!vtx_spirv_plain_type(module, shape->core, &field->type))
        return false;
    const vtx_type_info info = vtx_type_describe(field->type);
    if (shape->matrix != NOT_WRAPPED)
        return restore_matrix(module, shape, field);
    if (info.columns == 1)
        return true;
    if (shape->wrapped && spirv_has(shape->wrapped, NOTE_MATRIX_STRIDE))
        notes = shape->wrapped;
    field->matrix_stride = notes->values[NOTE_MATRIX_STRIDE];
    field->row_major =
        field->matrix_stride != 0 && spirv_has(notes, NOTE_ROW_MAJOR) != module->transposed;
    if (module->transposed)
        field->type = VTX_MAT(info.scalar, info.rows, info.columns);
    return true;
}

/* The struct as the element of an array with this stride. Mostly a struct has only one. */
static const vtx_struct_desc *with_stride(spirv_module *module, spirv_struct *inner,
                                          uint32_t stride) {
    for (uint32_t i = 0; i < MOST_STRIDES; i++, inner = inner->next_stride) {
        if (stride == 0 || inner->declared->stated_stride == stride)
            return &inner->declared->desc;
        if (inner->next_stride)
            continue;
        inner->next_stride = vtx_pool_allocate(module->scratch, 1, sizeof *inner, module->error);
        vtx_declared_struct *copy =
            inner->next_stride
                ? vtx_pool_allocate(&module->shader->pool, 1, sizeof *copy, module->error)
                : NULL;
        if (!copy)
            return NULL;
        *copy = *inner->declared;
        copy->stated_stride = stride;
        inner->next_stride->declared = copy;
    }
    vtx_report(module->error, VTX_ERROR_LIMIT, "arrays of one struct have more than %d strides",
               MOST_STRIDES);
    return NULL;
}

/* What a member lacks to be part of a block; NULL if nothing. */
static const char *missing_for_block(const spirv_notes *notes, const vtx_field *field) {
    const vtx_type_info info = vtx_type_describe(field->type);
    if (!spirv_has(notes, NOTE_OFFSET))
        return "the member has no Offset";
    if (info.scalar == VTX_BOOL)
        return "it is a bool, to which SPIR-V gives no size";
    if (info.columns > 1 && field->matrix_stride == 0)
        return "the matrix has no MatrixStride";
    for (uint32_t i = 0; i < vtx_array_rank(field->array); i++)
        if (field->array_stride[i] == 0)
            return "the array has no ArrayStride";
    return NULL;
}

/* The alignment that WGSL gives the field; 0 if the field does not keep to it. */
static uint32_t wgsl_align_of(const vtx_field *field, const spirv_struct *inner) {
    const vtx_type_info info = vtx_type_describe(field->type);
    const uint32_t components = field->row_major ? info.columns : info.rows;
    const uint32_t align = inner ? inner->wgsl_align
                                 : (components == 3 ? 4 : components) *
                                       vtx_scalar_size(field->type, VTX_RULES_EXPLICIT);
    uint32_t places = field->offset | field->matrix_stride;
    for (uint32_t i = 0; i < VTX_MAX_ARRAY_RANK; i++)
        places |= field->array_stride[i];
    return align != 0 && places % align == 0 ? align : 0;
}

/* Keeps the failure just reported, after "Struct.member: ". False if memory ran out. */
static bool keep_problem(spirv_module *module, const char *owner, const char *member,
                         spirv_problem *problem) {
    vtx_error *error = module->error;
    if (error->status == VTX_ERROR_MEMORY)
        return false;
    vtx_spirv_add_context(module, owner, member);
    const vtx_status status = error->status;
    char *reason = vtx_allocate_name(module->scratch, strlen(error->message), error);
    if (reason)
        *problem = (spirv_problem){status, memcpy(reason, error->message, strlen(error->message))};
    return reason != NULL;
}

/* *inner is the struct that the field holds, or NULL. */
static bool read_field(spirv_module *module, const spirv_definition *structure, uint32_t index,
                       vtx_field *field, spirv_struct **inner) {
    spirv_shape shape;
    if (!vtx_spirv_shape(module, vtx_spirv_follow(module, structure, 2 + index), &shape))
        return false;
    const spirv_notes *notes = &structure->structure->members[index];
    structure->structure->computed_length |= shape.computed_length;
    *inner = shape.matrix == NOT_WRAPPED ? shape.core->structure : NULL;
    if (!*inner && !read_plain(module, notes, &shape, field))
        return false;
    if (shape.rank > VTX_MAX_ARRAY_RANK)
        return vtx_spirv_refuse_rank(module);
    field->offset = notes->values[NOTE_OFFSET];
    memcpy(field->array, shape.array, shape.rank * sizeof *field->array);
    memcpy(field->array_stride, shape.array_stride, shape.rank * sizeof *field->array);
    if (*inner && !(*inner)->undescribed.reason)
        field->nested =
            with_stride(module, *inner, shape.rank > 0 ? shape.array_stride[shape.rank - 1] : 0);
    return !*inner || (*inner)->undescribed.reason || field->nested;
}

static bool add_spirv_field(spirv_module *module, const spirv_definition *structure,
                            uint32_t index) {
    spirv_struct *made = structure->structure;
    const char *owner = made->declared->desc.name;
    vtx_field field = {.name = member_name(module, &made->members[index], index)};
    spirv_struct *inner = NULL;
    if (!field.name || !read_field(module, structure, index, &field, &inner))
        return keep_problem(module, owner, field.name ? field.name : "", &made->undescribed);
    const char *missing = missing_for_block(&made->members[index], &field);
    if (missing && !made->unplaced.reason) {
        vtx_report(module->error, VTX_ERROR_UNSUPPORTED, "%s", missing);
        if (!keep_problem(module, owner, field.name, &made->unplaced))
            return false;
    }
    if (inner) {
        made->undescribed = inner->undescribed;
        made->computed_length |= inner->computed_length;
        if (!made->unplaced.reason)
            made->unplaced = inner->unplaced;
        if (inner->undescribed.reason || inner->declared->desc.field_count == 0)
            return true; /* HLSL allows a struct without members */
    }
    const uint32_t align = wgsl_align_of(&field, inner);
    made->wgsl_align = align != 0 && made->wgsl_align != 0 ? VTX_MAX(align, made->wgsl_align) : 0;
    vtx_struct_add_field(made->declared, &field, (vtx_origin){0});
    return true;
}

static int compare_name_pointers(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Names are only debug information, so ones that repeat are no reason to refuse a struct. It counts
 * as stripped. */
static bool drop_repeated_names(spirv_module *module, vtx_declared_struct *declared,
                                vtx_list *names) {
    const size_t count = declared->desc.field_count;
    names->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!vtx_list_push(names, module->scratch, &declared->fields[i].name, sizeof(const char *),
                           module->error))
            return false;
    vtx_list_sort(names, sizeof(const char *), compare_name_pointers);
    const char *const *sorted = names->items;
    bool repeated = false;
    for (size_t i = 1; i < count; i++)
        repeated |= strcmp(sorted[i - 1], sorted[i]) == 0;
    for (size_t i = 0; repeated && i < count; i++) {
        declared->fields[i].name = make_up_name(module, i);
        if (!declared->fields[i].name)
            return false;
    }
    return true;
}

static bool declare_spirv_struct(spirv_module *module, spirv_definition *structure,
                                 vtx_list *names) {
    spirv_struct *made = structure->structure;
    const char *name = vtx_spirv_keep_name(module, &structure->notes);
    if (!name)
        return keep_problem(module, "", "", &made->undescribed);
    made->declared = vtx_shader_begin_struct(module->shader, name, (vtx_origin){0},
                                             spirv_member_count(structure), module->error);
    if (!made->declared)
        return false;
    made->declared->stated_stride = made->stride;
    made->wgsl_align = 1;
    for (uint32_t i = 0; i < spirv_member_count(structure) && !made->undescribed.reason; i++)
        if (!add_spirv_field(module, structure, i))
            return false;
    return drop_repeated_names(module, made->declared, names);
}

/* SPIR-V states a struct's stride on an array of it, or on a buffer reference to it. */
static void note_struct_stride(const spirv_module *module, const spirv_definition *type) {
    const bool is_reference = type->instruction.opcode == OP_TYPE_POINTER &&
                              spirv_word_of(module, type, 2) == STORAGE_PHYSICAL_BUFFER;
    if (!is_reference && !spirv_is_array(type))
        return;
    const spirv_definition *element =
        vtx_spirv_find(module, spirv_word_of(module, type, is_reference ? 3 : 2));
    if (element && element->structure && element->structure->stride == 0)
        element->structure->stride = type->notes.values[NOTE_ARRAY_STRIDE];
}

bool vtx_spirv_declare_structs(spirv_module *module) {
    for (size_t i = 0; i < module->definition_count; i++)
        note_struct_stride(module, &module->definitions[i]);
    vtx_list names = {0};
    for (size_t i = 0; i < module->definition_count; i++)
        if (module->definitions[i].structure &&
            !declare_spirv_struct(module, &module->definitions[i], &names))
            return false;
    return true;
}

/* Compilers declare a struct once for each layout of it, and once for local variables. Of those
 * with one name, the first that has offsets comes first: it also knows the order of its matrices.
 */
static int compare_struct_versions(const void *left, const void *right) {
    const spirv_definition *a = *(const spirv_definition *const *)left;
    const spirv_definition *b = *(const spirv_definition *const *)right;
    const int order = strcmp(a->notes.kept_name, b->notes.kept_name);
    if (order != 0)
        return order;
    const int a_lacks = a->structure->unplaced.reason || a->structure->undescribed.reason;
    const int b_lacks = b->structure->unplaced.reason || b->structure->undescribed.reason;
    return a_lacks != b_lacks ? a_lacks - b_lacks : (a > b) - (a < b);
}

static bool is_users_struct(const spirv_module *module, const spirv_definition *type) {
    return type->structure && type->notes.kept_name && *type->notes.kept_name &&
           !vtx_spirv_is_wrapper(module, type) &&
           !(spirv_member_count(type) > 0 && spirv_has(type->structure->members, NOTE_BUILT_IN));
}

static bool choose_struct_versions(spirv_module *module) {
    vtx_list named = {0};
    for (size_t i = 0; i < module->definition_count; i++) {
        const spirv_definition *type = &module->definitions[i];
        if (is_users_struct(module, type) &&
            !vtx_list_push(&named, module->scratch, &type, sizeof(spirv_definition *),
                           module->error))
            return false;
    }
    vtx_list_sort(&named, sizeof(spirv_definition *), compare_struct_versions);
    const spirv_definition *const *sorted = named.items;
    for (size_t i = 0; i < named.count; i++)
        sorted[i]->structure->is_listed =
            i == 0 || strcmp(sorted[i - 1]->notes.kept_name, sorted[i]->notes.kept_name) != 0;
    return true;
}

static void forget_offsets(vtx_declared_struct *declared) {
    for (size_t i = 0; i < declared->desc.field_count; i++) {
        vtx_field *field = &declared->fields[i];
        field->offset = field->matrix_stride = 0;
        memset(field->array_stride, 0, sizeof field->array_stride);
    }
}

static bool list_spirv_struct(spirv_module *module, const spirv_definition *type) {
    const spirv_struct *made = type->structure;
    if (made->undescribed.reason) {
        vtx_report(module->error, made->undescribed.status, "%s", made->undescribed.reason);
        return vtx_shader_omit_struct(module->shader, type->notes.kept_name, module->error);
    }
    return made->declared->desc.field_count == 0 ||
           vtx_shader_add_struct(module->shader, made->declared, module->error);
}

bool vtx_spirv_list_structs(spirv_module *module) {
    if (!choose_struct_versions(module))
        return false;
    for (size_t i = 0; i < module->definition_count; i++) {
        const spirv_definition *type = &module->definitions[i];
        if (!type->structure || !type->structure->declared)
            continue;
        forget_offsets(type->structure->declared);
        if (type->structure->is_listed && !list_spirv_struct(module, type))
            return false;
    }
    return true;
}
