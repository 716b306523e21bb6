/* The groups of tests that need no compiler. Each gives its number of failures. */
#ifndef TESTS_SHADER_SUITES_H
#define TESTS_SHADER_SUITES_H

int run_wgsl_tests(void);
int run_wgsl_error_tests(void);
int run_spirv_tests(void);
int run_spirv_error_tests(void);
int run_query_tests(void);
int run_input_tests(void);
int run_writing_tests(void);
int run_limit_tests(void);
int run_comparing_tests(void);
int run_pipeline_tests(void);
int run_spirv_reflection_tests(void);
int run_wgsl_reflection_tests(void);

#endif
