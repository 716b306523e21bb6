#include "suites.h"

int main(void) {
    int failures = run_wgsl_tests();
    failures += run_wgsl_error_tests();
    failures += run_spirv_tests();
    failures += run_spirv_error_tests();
    failures += run_query_tests();
    failures += run_input_tests();
    failures += run_writing_tests();
    failures += run_limit_tests();
    failures += run_comparing_tests();
    failures += run_pipeline_tests();
    failures += run_spirv_reflection_tests();
    failures += run_wgsl_reflection_tests();
    return failures != 0;
}
