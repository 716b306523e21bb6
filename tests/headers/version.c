/* The version is written in meson.build and in vtxlayout.h. This keeps them the same. */
#include "support/test.h"

#include <stdio.h>

#if VTX_VERSION < VTX_MAKE_VERSION(0, 1, 0)
#error "VTX_VERSION must work in #if"
#endif

TEST(the_header_the_archive_and_the_build_agree) {
    char numbers[40];
    snprintf(numbers, sizeof numbers, "%d.%d.%d", VTX_VERSION_MAJOR, VTX_VERSION_MINOR,
             VTX_VERSION_PATCH);
    assert_string_equal(numbers, PROJECT_VERSION);
    assert_string_equal(VTX_VERSION_STRING, PROJECT_VERSION);
    assert_string_equal(vtx_version(), PROJECT_VERSION);
}

TEST(later_releases_compare_greater) {
    assert_true(VTX_MAKE_VERSION(0, 2, 0) > VTX_MAKE_VERSION(0, 1, 999));
    assert_true(VTX_MAKE_VERSION(1, 0, 0) > VTX_MAKE_VERSION(0, 999, 999));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_the_archive_and_the_build_agree),
        cmocka_unit_test(later_releases_compare_greater),
    };
    return RUN_TESTS(tests, NULL, NULL);
}
