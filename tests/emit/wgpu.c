/* Hands emitted WGSL to wgpu. */
#define _POSIX_C_SOURCE 200809L

#include "gpu/driver.h"
#include "gpu/wgpu_device.h"
#include "samples.h"

#include <stdlib.h>

static wgpu_device gpu;

static void assert_compiles(const char *text) {
    wgpuShaderModuleRelease(wgpu_device_compile(&gpu, text));
    const char *message = wgpu_device_take_error(&gpu);
    if (message)
        fail_msg("%s", message);
}

/* What came from WGSL's uniform rules must still be a valid uniform. */
TEST(random_layouts_compile_and_read_back) {
    const samples all = samples_create(VTX_LANGUAGE_WGSL, 100, 0);
    for (size_t i = 0; i < all.count; i++) {
        const sample *item = &all.items[i];
        static char text[65536];
        snprintf(text, sizeof text, "%s@group(0) @binding(0) var<%s> data: %s;\n", item->text,
                 item->layout->rules == VTX_RULES_WGSL_UNIFORM ? "uniform" : "storage",
                 item->layout->name);
        assert_compiles(text);
        vtx_error error;
        vtx_shader *shader = vtx_shader_from_wgsl(text, strlen(text), NULL, &error);
        assert_succeeds(shader, error);
        const vtx_layout *read = vtx_shader_layout(shader, "data", NULL);
        assert_reads_back(item, read);
        if (read->members[read->member_count - 1].array[0] != VTX_RUNTIME_SIZED)
            assert_int_equal(read->stride != item->layout->stride,
                             strstr(text, "An array of these") != NULL);
        vtx_shader_destroy(shader);
    }
    samples_destroy(all);
}

TEST(names_that_are_not_refused_compile) {
    char *text;
    size_t size;
    FILE *source = open_memstream(&text, &size);
    write_awkward_names(source, VTX_LANGUAGE_WGSL);
    fclose(source);
    assert_compiles(text);
    free(text);
}

int main(void) {
    if (!wgpu_device_open(&gpu))
        return driver_absent();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_layouts_compile_and_read_back),
        cmocka_unit_test(names_that_are_not_refused_compile),
    };
    const int failures = RUN_TESTS(tests, NULL, NULL);
    wgpu_device_close(&gpu);
    return failures;
}
