/* The groups of the core suite, and what they share. Each group gives its number of failures. */
#ifndef TESTS_CORE_LAYOUT_SUITES_H
#define TESTS_CORE_LAYOUT_SUITES_H

#include "support/test.h"

int run_case_tests(void);
int run_enum_tests(void);
int run_host_tests(void);
int run_inspect_tests(void);
int run_limit_tests(void);
int run_match_tests(void);
int run_path_tests(void);
int run_placement_tests(void);
int run_property_tests(void);
int run_refusal_tests(void);
int run_type_tests(void);

/* A field, and a pointer to a struct of fields that lasts to the end of the block. */
#define F(field_name, ...)                                                                         \
    { .name = field_name, __VA_ARGS__ }
#define STRIDED(bytes, ...)                                                                        \
    (&(const vtx_struct_desc){NULL, (const vtx_field[]){__VA_ARGS__},                              \
                              VTX_COUNTOF(((const vtx_field[]){__VA_ARGS__})), bytes})
#define STRUCT(...) STRIDED(0, __VA_ARGS__)

/* A layout that is freed when the suite ends. The test fails if it is refused. */
const vtx_layout *laid_out(const vtx_struct_desc *desc, vtx_rules rules);

/* The test fails if there is no such member. */
vtx_member member_at(const vtx_layout *layout, const char *path);

#define assert_refused(desc, rules, status, ...)                                                   \
    do {                                                                                           \
        vtx_error refusal;                                                                         \
        assert_fails(vtx_layout_create(desc, rules, NULL, &refusal), refusal, status,              \
                     __VA_ARGS__);                                                                 \
        assert_null(vtx_layout_create(desc, rules, NULL, NULL));                                   \
    } while (0)

#endif
