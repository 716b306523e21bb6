#ifndef TESTS_SHADER_COMPILED_RESOURCES_H
#define TESTS_SHADER_COMPILED_RESOURCES_H

/* Gives the number of failures. */
int run_compiled_resource_tests(void);

#endif
