#ifndef TESTS_SHADER_SOURCE_SUITES_H
#define TESTS_SHADER_SOURCE_SUITES_H

#include "reading.h"

int run_preprocessor_tests(void);
int run_constant_tests(void);
int run_glsl_tests(void);
int run_hlsl_tests(void);
int run_source_case_tests(void);
int run_source_limit_tests(void);

#endif
