#include "suites.h"

static vtx_layout *kept[512];
static size_t kept_count;

const vtx_layout *laid_out(const vtx_struct_desc *desc, vtx_rules rules) {
    vtx_error error = {0};
    assert_true(kept_count < VTX_COUNTOF(kept));
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &error);
    assert_succeeds(layout, error);
    return kept[kept_count++] = layout;
}

vtx_member member_at(const vtx_layout *layout, const char *path) {
    vtx_error error = {0};
    vtx_member member = {0};
    assert_succeeds(vtx_layout_find(layout, path, &member, &error), error);
    return member;
}

int main(void) {
    const int failures = run_enum_tests() + run_type_tests() + run_case_tests() +
                         run_placement_tests() + run_host_tests() + run_refusal_tests() +
                         run_limit_tests() + run_path_tests() + run_match_tests() +
                         run_property_tests() + run_inspect_tests();
    while (kept_count > 0)
        vtx_layout_destroy(kept[--kept_count]);
    return failures != 0;
}
