#include "emit/names.h"

#include "core/base/arithmetic.h"
#include "core/layout/field.h"
#include "core/layout/path.h"
#include "language/language.h"

#include <inttypes.h>
#include <string.h>

#define LETTERS "_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SUFFIX_ROOM 12 /* "_" and a number */

static bool is_identifier(const char *name) {
    return strspn(name, LETTERS) > 0 && name[strspn(name, LETTERS "0123456789")] == '\0' &&
           strlen(name) <= VTX_MAX_NAME_LENGTH;
}

static VTX_NOINLINE bool check_name(const vtx_plan *plan, const char *what, const char *name,
                                    bool is_global, const vtx_trail *trail) {
    const char *problem = "is reserved in";
    if (!is_identifier(name))
        problem = "is not an identifier of ASCII letters, digits and _, as is needed to emit";
    else if (!vtx_is_reserved(plan->language, name, is_global))
        return true;
    return VTX_FAIL_AT(plan->error, VTX_ERROR_UNSUPPORTED, trail, "the %s \"%s\" %s %s; rename it",
                       what, vtx_shorten(name, strlen(name)).text, problem,
                       vtx_language_name(plan->language));
}

bool vtx_check_member_name(const vtx_plan *plan, const vtx_trail *trail) {
    return check_name(plan, "name", trail->name, false, trail);
}

bool vtx_check_struct_name(const vtx_plan *plan, const char *name, const vtx_trail *trail) {
    return !*name || check_name(plan, "struct name", name, true, trail);
}

bool vtx_check_variable_name(const vtx_plan *plan, const char *name) {
    return !*name || check_name(plan, "variable name", name, true, &(vtx_trail){NULL, name, 0});
}

typedef struct numbered_name {
    const char *base;
    uint32_t suffix;
} numbered_name;

static numbered_name struct_name(const vtx_planned *planned) {
    const char *made_up = planned->is_root ? "Block" : "Struct";
    return (numbered_name){*planned->layout->name ? planned->layout->name : made_up,
                           planned->suffix};
}

static numbered_name variable_name(const vtx_planned *planned) {
    return (numbered_name){*planned->block->name ? planned->block->name : "block",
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
    return vtx_member_named(planned->layout, name, strlen(name)) != NULL;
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
        if (*other->block->name && has_member(planned, other->block->name))
            return false;
        for (size_t j = 0; !*other->block->name && j < other->layout->member_count; j++)
            if (has_member(planned, other->layout->members[j].name))
                return false;
    }
    return !has_member(planned, "main");
}

void vtx_choose_names(vtx_plan *plan) {
    progress named = {0, 0};
    for (; named.variables < plan->count; named.variables++) {
        vtx_planned *planned = &plan->structs[named.variables];
        const vtx_block *block = planned->block;
        planned->has_variable = block && block->kind != VTX_BLOCK_REFERENCE &&
                                (*block->name || block->count > 1 || !can_be_global(plan, planned));
        if (planned->has_variable)
            planned->variable_suffix =
                free_suffix(plan, named, variable_name(planned).base, !*block->name);
    }
    /* In these two, a member's name can hide a type's. */
    const bool by_members =
        plan->language == VTX_LANGUAGE_GLSL || plan->language == VTX_LANGUAGE_HLSL;
    for (; named.structs < plan->count; named.structs++) {
        vtx_planned *planned = &plan->structs[named.structs];
        planned->suffix = free_suffix(plan, named, struct_name(planned).base, by_members);
    }
}
