/* cmocka, and the assertions that the suites share. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <vtxlayout.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Runs a group and gives its number of failures. TEST_FILTER in the environment picks cases by
 * name, and may hold * and ?. */
#define RUN_NAMED_TESTS(name, tests, setup, teardown)                                              \
    (cmocka_set_test_filter(getenv("TEST_FILTER")),                                                \
     cmocka_run_group_tests_name(name, tests, setup, teardown))
#define RUN_TESTS(tests, setup, teardown) RUN_NAMED_TESTS(#tests, tests, setup, teardown)

/* `call` returned true or a pointer. Shows the message of `error` otherwise. */
#define assert_succeeds(call, error)                                                               \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s: %s", vtx_status_name((error).status), (error).message);                  \
    } while (0)

/* `call` failed with `expected`, and the message holds each of the strings that follow. */
#define assert_fails(call, error, expected, ...)                                                   \
    do {                                                                                           \
        (error) = (vtx_error){0};                                                                  \
        assert_false(call);                                                                        \
        check_error(&(error), expected, (const char *const[]){__VA_ARGS__, NULL}, __FILE__,        \
                    __LINE__);                                                                     \
    } while (0)

static inline void check_error(const vtx_error *error, vtx_status expected,
                               const char *const *words, const char *file, int line) {
    bool right = error->status == expected;
    for (; *words; words++)
        if (!strstr(error->message, *words)) {
            print_error("the message lacks \"%s\"\n", *words);
            right = false;
        }
    if (right)
        return;
    print_error("expected %s, got %s: %s\n", vtx_status_name(expected),
                vtx_status_name(error->status), error->message);
    _fail(file, line);
}

#endif
