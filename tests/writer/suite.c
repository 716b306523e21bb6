/* test_writer [--full] [SUITE...]: runs the named suites, or all. */
#include "suite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool full_run;

static struct {
    vtx_layout *layouts[1024];
    vtx_converter *converters[256];
    size_t layout_count, converter_count;
} made;

bool is_full_run(void) {
    return full_run;
}

const vtx_layout *make_layout(const vtx_struct_desc *desc, vtx_rules rules) {
    assert_true(made.layout_count < VTX_COUNTOF(made.layouts));
    vtx_error error;
    vtx_layout *layout = vtx_layout_create(desc, rules, NULL, &error);
    assert_succeeds(layout, error);
    return made.layouts[made.layout_count++] = layout;
}

const vtx_converter *make_converter(const vtx_layout *to, const vtx_layout *from) {
    assert_true(made.converter_count < VTX_COUNTOF(made.converters));
    vtx_error error;
    vtx_converter *converter = vtx_converter_create(to, from, NULL, &error);
    assert_succeeds(converter, error);
    return made.converters[made.converter_count++] = converter;
}

int destroy_made(void **state) {
    (void)state;
    while (made.layout_count > 0)
        vtx_layout_destroy(made.layouts[--made.layout_count]);
    while (made.converter_count > 0)
        vtx_converter_destroy(made.converters[--made.converter_count]);
    return 0;
}

static void fail_with_bytes(const uint8_t *bytes, size_t size, size_t at, const char *file,
                            int line) {
    print_error("byte %zu of %zu is wrong in", at, size);
    for (size_t i = 0; i < size && i < 512; i++)
        print_error("%s%02x", i % 32 == 0 ? "\n" : i % 4 == 0 ? " " : "", bytes[i]);
    print_error("\n");
    _fail(file, line);
}

void check_bytes(const void *bytes, size_t size, const char *hex, const char *file, int line) {
    size_t at = 0;
    for (hex += strspn(hex, " "); *hex && at < size; hex += 2 + strspn(hex + 2, " "), at++) {
        const char digits[] = {hex[0], hex[1], '\0'};
        if (((const uint8_t *)bytes)[at] != (*hex == '.' ? UNTOUCHED : strtoul(digits, NULL, 16)))
            break;
    }
    if (*hex || at < size)
        fail_with_bytes(bytes, size, at, file, line);
}

void check_untouched(const void *bytes, size_t size, const char *file, int line) {
    for (size_t at = 0; at < size; at++)
        if (((const uint8_t *)bytes)[at] != UNTOUCHED)
            fail_with_bytes(bytes, size, at, file, line);
}

const char *decimal(char text[24], uint64_t value) {
    snprintf(text, 24, "%" PRIu64, value);
    return text;
}

static const struct {
    const char *name;
    int (*run)(void);
} suites[] = {
    {"bounds", test_bounds},           {"buffer_size", test_buffer_size},
    {"conversions", test_conversions}, {"converter", test_converter},
    {"every_code", test_every_code},   {"every_float", test_every_float},
    {"indices", test_indices},         {"kernels", test_kernels},
    {"limits", test_limits},           {"pinned", test_pinned},
    {"properties", test_properties},   {"records", test_records},
    {"refusals", test_refusals},       {"resources", test_resources},
    {"each_kernel", test_each_kernel}, {"missing", test_missing},
    {"prepared", test_prepared},       {"strategy", test_strategy},
    {"pixels", test_pixels},           {"rows", test_rows},
    {"meshes", test_meshes},
};

static int run_suite(const char *name) {
    for (size_t i = 0; i < VTX_COUNTOF(suites); i++)
        if (strcmp(name, suites[i].name) == 0)
            return suites[i].run();
    fprintf(stderr, "there is no suite \"%s\"\n", name);
    return 1;
}

int main(int argc, char **argv) {
    full_run = argc > 1 && strcmp(argv[1], "--full") == 0;
    const int first = 1 + full_run;
    int failures = 0;
    for (int i = first; i < argc; i++)
        failures += run_suite(argv[i]);
    for (size_t i = 0; first == argc && i < VTX_COUNTOF(suites); i++)
        failures += suites[i].run();
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
