#include "emit/names.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/path.h"
#include "language/language.h"
#include "language/marks.h"

#include <inttypes.h>
#include <string.h>

#define LETTERS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SUFFIX_ROOM 12 /* "_" and a number */

size_t vtx_identifier_length(const char *text) {
    return strspn(text, LETTERS) > 0 ? strspn(text, LETTERS "0123456789") : 0;
}

/* Why the language cannot have the name; NULL if it can. */
static const char *name_problem(vtx_language language, const char *name, bool is_global) {
    const size_t length = vtx_identifier_length(name);
    if (length == 0 || name[length] != '\0' || length > VTX_MAX_NAME_LENGTH)
        return "is not an identifier of ASCII letters, digits and _, as is needed to emit";
    return vtx_is_reserved(language, name, is_global) ? "is reserved in" : NULL;
}

static VTX_NOINLINE bool check_name(vtx_language language, const char *what, const char *name,
                                    bool is_global, const vtx_trail *trail, vtx_error *error) {
    const char *problem = name_problem(language, name, is_global);
    return !problem ||
           VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, trail, "the %s \"%s\" %s %s; rename it", what,
                       vtx_shorten(name, strlen(name)).text, problem, vtx_language_name(language));
}

/* ---- members ---- */

/* What may stand before a member's own name. The list is short, so that each can be looked up. */
static const char *const member_marks[] = {"", "@", "$", "__"};

const char *vtx_emitted_name(const char *name) {
    for (size_t i = 1; i < VTX_COUNTOF(member_marks); i++) {
        const size_t length = strlen(member_marks[i]);
        if (strncmp(name, member_marks[i], length) == 0 && vtx_source_name(name) == name + length)
            return name + length;
    }
    return name;
}

static VTX_NOINLINE size_t count_members_emitted_as(const vtx_layout *layout, const char *name) {
    char marked[VTX_MAX_NAME_LENGTH + sizeof "__"];
    const size_t length = strlen(name);
    size_t count = 0;
    for (size_t i = 0; length <= VTX_MAX_NAME_LENGTH && i < VTX_COUNTOF(member_marks); i++) {
        const size_t mark = strlen(member_marks[i]);
        memcpy(marked, member_marks[i], mark);
        memcpy(marked + mark, name, length + 1);
        count += vtx_member_named(layout, marked, mark + length) &&
                 vtx_emitted_name(marked) == marked + mark;
    }
    return count;
}

bool vtx_check_member_name(vtx_language language, const vtx_layout *layout, const vtx_trail *trail,
                           vtx_error *error) {
    const char *name = vtx_emitted_name(trail->name);
    if (name != trail->name && count_members_emitted_as(layout, name) > 1)
        return VTX_FAIL_AT(error, VTX_ERROR_UNSUPPORTED, trail,
                           "without its mark this is a duplicate name; rename the other member");
    return check_name(language, "name", name, false, trail, error);
}

/* ---- structs and variables ---- */

/* The name to emit, or "" if one is to be made up. A user cannot change a compiler's name, so one
 * that will not do is dropped: DXC's type.StructuredBuffer.uint is no struct called uint. */
static const char *global_name(vtx_language language, const char *name) {
    if (!vtx_is_compilers_name(name))
        return name;
    const char *clean = vtx_source_name(name);
    const bool is_a_type = vtx_read_type_word(VTX_LANGUAGE_HLSL, clean, strlen(clean)).scalar;
    return is_a_type || name_problem(language, clean, true) ? "" : clean;
}

bool vtx_check_struct_name(const vtx_plan *plan, const char *name, const vtx_trail *trail) {
    name = global_name(plan->language, name);
    return !*name || check_name(plan->language, "struct name", name, true, trail, plan->error);
}

bool vtx_check_variable_name(const vtx_plan *plan, const char *name) {
    const vtx_trail trail = {NULL, name, 0};
    name = global_name(plan->language, name);
    return !*name || check_name(plan->language, "variable name", name, true, &trail, plan->error);
}

typedef struct numbered_name {
    const char *base;
    uint32_t suffix;
} numbered_name;

static numbered_name struct_name(const vtx_planned *planned) {
    const char *made_up = planned->is_root ? "Block" : "Struct";
    return (numbered_name){planned->is_unnamed ? made_up : vtx_source_name(planned->layout->name),
                           planned->suffix};
}

static numbered_name variable_name(const vtx_planned *planned) {
    return (numbered_name){planned->variable_is_unnamed ? "block"
                                                        : vtx_source_name(planned->block->name),
                           planned->variable_suffix};
}

/* Two underscores in a row are reserved in most of the languages. */
static void put_name(vtx_text *text, numbered_name name) {
    if (name.suffix == 0) {
        vtx_put(text, "%s", name.base);
        return;
    }
    const size_t length = VTX_MIN(strlen(name.base), VTX_MAX_NAME_LENGTH - SUFFIX_ROOM);
    vtx_put(text, "%.*s%s%" PRIu32, (int)length, name.base, name.base[length - 1] == '_' ? "" : "_",
            name.suffix);
}

void vtx_put_struct_name(vtx_text *text, const vtx_planned *planned) {
    put_name(text, struct_name(planned));
}

void vtx_put_variable_name(vtx_text *text, const vtx_planned *planned) {
    put_name(text, variable_name(planned));
}

void vtx_put_lengths(vtx_text *text, const uint32_t array[VTX_MAX_ARRAY_RANK],
                     const char *runtime) {
    for (uint32_t i = 0; i < vtx_array_rank(array); i++) {
        if (array[i] == VTX_RUNTIME_SIZED)
            vtx_put(text, "[%s]", runtime);
        else
            vtx_put(text, "[%" PRIu32 "]", array[i]);
    }
}

static bool is_spelled(numbered_name name, const char *spelling) {
    if (name.suffix == 0 || name.base[0] != spelling[0])
        return strcmp(name.base, spelling) == 0;
    char own[VTX_MAX_NAME_LENGTH + 1];
    put_name(&(vtx_text){own, sizeof own, 0, NULL}, name);
    return strcmp(own, spelling) == 0;
}

static bool has_member(const vtx_planned *planned, const char *name) {
    return count_members_emitted_as(planned->layout, name) > 0;
}

/* Variables are named first, then structs; so many of each have their names. */
typedef struct progress {
    size_t variables, structs;
} progress;

static bool is_taken(const vtx_plan *plan, progress named, const char *spelling, bool by_members) {
    for (size_t i = 0; i < plan->count; i++) {
        const vtx_planned *other = &plan->structs[i];
        if ((i < named.variables && other->has_variable &&
             is_spelled(variable_name(other), spelling)) ||
            (i < named.structs && is_spelled(struct_name(other), spelling)) ||
            (by_members && has_member(other, spelling)))
            return true;
    }
    return false;
}

/* The first of "Name", "Name_2", "Name_3" that is free. */
static uint32_t free_suffix(const vtx_plan *plan, progress named, const char *base,
                            bool by_members) {
    numbered_name name = {base, 0};
    for (size_t i = 0; i < named.structs; i++) /* skips those that are sure to be taken */
        if (strcmp(struct_name(&plan->structs[i]).base, base) == 0)
            name.suffix = plan->structs[i].suffix;
    for (;; name.suffix = VTX_MAX(name.suffix + 1, 2)) {
        char spelling[VTX_MAX_NAME_LENGTH + 1];
        put_name(&(vtx_text){spelling, sizeof spelling, 0, NULL}, name);
        if (!is_taken(plan, named, spelling, by_members))
            return name.suffix;
    }
}

/* The members of a GLSL block that has no variable are global names. */
static bool can_be_global(const vtx_plan *plan, const vtx_planned *planned) {
    for (size_t i = 0; i < plan->count; i++) {
        const vtx_planned *other = &plan->structs[i];
        if (other == planned || !other->block || other->block->kind == VTX_BLOCK_REFERENCE)
            continue;
        if (*other->block->name && has_member(planned, variable_name(other).base))
            return false;
        for (size_t j = 0; !*other->block->name && j < other->layout->member_count; j++)
            if (has_member(planned, vtx_emitted_name(other->layout->members[j].name)))
                return false;
    }
    return !has_member(planned, "main");
}

void vtx_choose_names(vtx_plan *plan) {
    for (vtx_planned *planned = plan->structs; planned < plan->structs + plan->count; planned++) {
        planned->is_unnamed = !*global_name(plan->language, planned->layout->name);
        if (planned->block)
            planned->variable_is_unnamed = !*global_name(plan->language, planned->block->name);
    }
    progress named = {0, 0};
    for (; named.variables < plan->count; named.variables++) {
        vtx_planned *planned = &plan->structs[named.variables];
        const vtx_block *block = planned->block;
        planned->has_variable = block && block->kind != VTX_BLOCK_REFERENCE &&
                                (*block->name || block->count > 1 || !can_be_global(plan, planned));
        if (planned->has_variable)
            planned->variable_suffix = free_suffix(plan, named, variable_name(planned).base,
                                                   variable_name(planned).base != block->name);
    }
    /* In these two, a member's name can hide a type's. */
    const bool by_members =
        plan->language == VTX_LANGUAGE_GLSL || plan->language == VTX_LANGUAGE_HLSL;
    for (; named.structs < plan->count; named.structs++) {
        vtx_planned *planned = &plan->structs[named.structs];
        planned->suffix = free_suffix(plan, named, struct_name(planned).base, by_members);
    }
}
