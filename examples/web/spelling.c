#include "spelling.h"

#include "cli/structs.h"
#include "language/language.h"
#include "print.h"

static bool has_scalar(vtx_language language, vtx_type scalar) {
    const vtx_scalar_word *known = vtx_language_facts_of(language)->scalars;
    while (known->word && known->scalar != scalar)
        known++;
    return known->word != NULL;
}

static void spell_element(vtx_text *text, const vtx_member *member, vtx_language language) {
    if (member->nested)
        vtx_put(text, "%s", *member->nested->name ? member->nested->name : "struct");
    else if (has_scalar(language, vtx_type_describe(member->type).scalar))
        vtx_put_type(text, language, member->type);
    else
        vtx_put(text, "%s", vtx_type_name(member->type));
}

static void spell(vtx_text *text, const vtx_member *member, vtx_language language) {
    const size_t rank = array_rank(member);
    const bool is_wgsl = language == VTX_LANGUAGE_WGSL;
    for (size_t i = 0; is_wgsl && i < rank; i++)
        vtx_put(text, "array<");
    spell_element(text, member, language);
    for (size_t i = 0; i < rank; i++) {
        const uint32_t length = member->array[is_wgsl ? rank - 1 - i : i];
        if (length == VTX_RUNTIME_SIZED)
            vtx_put(text, is_wgsl ? ">" : "[]");
        else
            vtx_put(text, is_wgsl ? ", %" PRIu32 ">" : "[%" PRIu32 "]", length);
    }
}

static void put_members(const vtx_layout *layout, vtx_language language, const char *separator) {
    for (size_t i = 0; i < layout->member_count; i++) {
        char type[VTX_MAX_NAME_LENGTH + 100];
        vtx_text text = VTX_TEXT_IN(type);
        spell(&text, &layout->members[i], language);
        put_text(i ? ", " : separator, type);
        if (layout->members[i].nested)
            put_members(layout->members[i].nested, language, ", ");
    }
}

void put_types(const vtx_layout *layout, vtx_language language) {
    fputs(", \"types\": [", stdout);
    put_members(layout, language == VTX_LANGUAGE_SPIRV ? VTX_LANGUAGE_GLSL : language, "");
    fputs("]", stdout);
}
