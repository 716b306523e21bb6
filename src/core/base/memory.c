#include "core/base/memory.h"

#include "core/base/fail.h"

#include <stdlib.h>

static void *allocate_with_malloc(void *user, size_t size) {
    (void)user;
    return malloc(size);
}

static void release_with_free(void *user, void *memory) {
    (void)user;
    free(memory);
}

bool vtx_allocator_choose(const vtx_allocator *given, vtx_allocator *allocator, vtx_error *error) {
    if (given && !given->allocate)
        return VTX_FAIL(error, VTX_ERROR_ARGUMENT,
                        "allocator: allocate is NULL; pass a NULL allocator to use malloc");
    *allocator = given ? *given : (vtx_allocator){allocate_with_malloc, release_with_free, NULL};
    return true;
}

void *vtx_allocate(const vtx_allocator *allocator, size_t size, vtx_error *error) {
    void *memory = allocator->allocate(allocator->user, size);
    if (!memory)
        vtx_report(error, VTX_ERROR_MEMORY, "out of memory: %zu bytes were refused", size);
    return memory;
}

void vtx_release(const vtx_allocator *allocator, void *memory) {
    if (memory && allocator->release)
        allocator->release(allocator->user, memory);
}
