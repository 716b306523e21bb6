#include "expecting.h"

#include <stdlib.h>

vtx_error failure;

vtx_layout *create(const vtx_struct_desc *desc, vtx_rules rules) {
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &failure);
    assert_succeeds(layout, failure);
    return layout;
}

void assert_holds(char *text, const char *const *pieces) {
    assert_succeeds(text, failure);
    for (; text && *pieces; pieces++)
        if (!strstr(text, *pieces))
            fail_msg("\"%s\" is not in:\n%s", *pieces, text);
    free(text);
}

void assert_emits(const vtx_struct_desc *desc, vtx_rules rules, vtx_language language,
                  const char *const *pieces) {
    vtx_layout *layout = create(desc, rules);
    assert_holds(emit_text(layout, language, &failure), pieces);
    vtx_layout_destroy(layout);
}

void assert_refuses(const vtx_struct_desc *desc, vtx_rules rules, vtx_language language,
                    const char *const *words) {
    vtx_layout *layout = create(desc, rules);
    char text[4096] = "untouched";
    size_t length = 7;
    assert_false(vtx_emit(layout, language, text, sizeof text, &length, NULL));
    assert_false(vtx_emit(layout, language, text, sizeof text, &length, &failure));
    check_error(&failure, VTX_ERROR_UNSUPPORTED, words, __FILE__, __LINE__);
    assert_string_equal(text, "untouched");
    assert_int_equal(length, 7);
    vtx_layout_destroy(layout);
}

const vtx_field vertex_fields[] = {
    {.name = "position", .type = VTX_VEC3F},
    {.name = "uv", .type = VTX_VEC2F},
    {.name = "color", .type = VTX_UNORM8X4},
};
const vtx_struct_desc vertex = {"Vertex", vertex_fields, 3, 0};
