/* What the writer's suites share. */
#ifndef TESTS_WRITER_SUITE_H
#define TESTS_WRITER_SUITE_H

#include "driver/machine.h"
#include "support/test.h"

/* Each returns the number of tests that failed. */
int test_bounds(void);
int test_buffer_size(void);
int test_conversions(void);
int test_converter(void);
int test_each_kernel(void);
int test_every_code(void);
int test_every_float(void);
int test_indices(void);
int test_kernels(void);
int test_limits(void);
int test_meshes(void);
int test_missing(void);
int test_pinned(void);
int test_pixels(void);
int test_prepared(void);
int test_properties(void);
int test_records(void);
int test_refusals(void);
int test_resources(void);
int test_strategy(void);
int test_rows(void);

/* True under --full: every float, and many more random cases. */
bool is_full_run(void);

/* How often to repeat a random test. */
static inline unsigned rounds(unsigned usually) {
    return is_full_run() ? 50 * usually : usually;
}

/* For tests that call the library themselves. A trial goes through the kernel sets on its own. */
#define RETURN_FAILURES_ON_EACH_KERNEL_SET(tests)                                                  \
    do {                                                                                           \
        int failures = 0;                                                                          \
        for (unsigned set = 0; select_kernel_set(set); set++) {                                    \
            print_message("%s kernels\n", vtx_kernel_name());                                      \
            failures += RUN_TESTS(tests, NULL, destroy_made);                                      \
        }                                                                                          \
        return failures;                                                                           \
    } while (0)

/* These fail the test on an error. What they make lasts until destroy_made, a group's teardown. */
const vtx_layout *make_layout(const vtx_struct_desc *desc, vtx_rules rules);
const vtx_converter *make_converter(const vtx_layout *to, const vtx_layout *from);
int destroy_made(void **state);

/* STRUCT({.name = "a", .type = VTX_F32}, ...), and the same laid out. */
#define FIELDS(...)                                                                                \
    .fields = (const vtx_field[]){__VA_ARGS__},                                                    \
    .field_count = sizeof((const vtx_field[]){__VA_ARGS__}) / sizeof(vtx_field)
#define STRUCT(...) (&(const vtx_struct_desc){FIELDS(__VA_ARGS__)})
#define LAYOUT(rules, ...) make_layout(STRUCT(__VA_ARGS__), rules)

/* A source or a target over the whole of a variable; more designators may follow the variable. */
#define OVER(member, value_type, variable)                                                         \
    .path = (member), .type = (value_type), .data = &(variable), .size = sizeof(variable)

#define COUNT(n) ((vtx_range){.count = (n)})

/* What a buffer holds before a call. In assert_bytes it is written "..". */
#define UNTOUCHED 0xcd
#define BUFFER(name, size)                                                                         \
    uint8_t name[size];                                                                            \
    memset(name, UNTOUCHED, sizeof(name))

/* `hex` has two digits for each of the bytes, in memory order; spaces mean nothing. */
#define assert_bytes(bytes, hex) check_bytes(bytes, sizeof(bytes), hex, __FILE__, __LINE__)
#define assert_first_bytes(bytes, size, hex) check_bytes(bytes, size, hex, __FILE__, __LINE__)
#define assert_untouched(bytes) check_untouched(bytes, sizeof(bytes), __FILE__, __LINE__)
void check_bytes(const void *bytes, size_t size, const char *hex, const char *file, int line);
void check_untouched(const void *bytes, size_t size, const char *file, int line);

/* A number as a word for assert_fails. It lasts to the end of the block. */
#define DECIMAL(value) decimal((char[24]){0}, value)
const char *decimal(char text[24], uint64_t value);

#endif
