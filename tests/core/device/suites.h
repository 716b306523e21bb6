/* The groups of the graphics tests, and what they share. */
#ifndef TESTS_CORE_DEVICE_SUITES_H
#define TESTS_CORE_DEVICE_SUITES_H

#include "support/test.h"

int run_attribute_tests(void);
int run_copy_cases(void);
int run_footprint_tests(void);
int run_location_tests(void);
int run_texture_format_tests(void);
int run_uniform_check_tests(void);
int run_vertex_check_tests(void);

#define API_COUNT (VTX_API_WEBGL2 + 1)
#define NO_API ((vtx_api)API_COUNT)

/* A member that is 0 means the API's guarantee. */
#define LIMITS(...) (&(const vtx_limits){__VA_ARGS__})

#define STRUCT(record_stride, ...)                                                                 \
    (&(const vtx_struct_desc){NULL, (const vtx_field[]){__VA_ARGS__},                              \
                              VTX_COUNTOF(((const vtx_field[]){__VA_ARGS__})), record_stride})

/* A layout that lasts until the next call. */
const vtx_layout *lay_out(vtx_rules rules, const vtx_struct_desc *desc);

#endif
