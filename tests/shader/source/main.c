#include "suites.h"

int main(void) {
    const int failures = run_preprocessor_tests() + run_constant_tests() + run_glsl_tests() +
                         run_hlsl_tests() + run_source_case_tests() + run_source_limit_tests();
    return failures != 0;
}
