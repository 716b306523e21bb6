#include "suites.h"

static vtx_layout *current;

const vtx_layout *lay_out(vtx_rules rules, const vtx_struct_desc *desc) {
    vtx_error error = {0};
    vtx_layout_destroy(current);
    current = vtx_layout_create(desc, rules, NULL, &error);
    assert_succeeds(current, error);
    return current;
}

int main(void) {
    const int failures = run_vertex_check_tests() + run_uniform_check_tests() +
                         run_attribute_tests() + run_location_tests() + run_footprint_tests() +
                         run_copy_cases() + run_texture_format_tests();
    vtx_layout_destroy(current);
    return failures != 0;
}
