/* libFuzzer target for the WGSL reader. */
#include "reader.h"

static vtx_shader *read_wgsl(const void *text, size_t size, const vtx_allocator *allocator,
                             vtx_error *error) {
    return read_specialized(VTX_LANGUAGE_WGSL, text, size, allocator, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const vtx_error error = check_reader(read_wgsl, data, size);
    require(error.status == VTX_OK || (error.line > 0 && error.column > 0),
            "an error has its line and column");
    return 0;
}
