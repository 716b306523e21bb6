#define _DEFAULT_SOURCE
#include "guard.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

static size_t page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

static void *reserve_pages(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_NOACCESS);
}

static bool open_pages(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

void guarded_destroy(guarded buffer) {
    VirtualFree(buffer.mapping, 0, MEM_RELEASE);
}
#elif defined(__wasm__)
#include <string.h>

/* WebAssembly cannot protect a page. The guards are painted instead, which shows a stray write but
 * not a stray read. */
#define PAINT 0xa7

static size_t page_size(void) {
    return 256;
}

static void *reserve_pages(size_t size) {
    void *pages = aligned_alloc(page_size(), size);
    return pages ? memset(pages, PAINT, size) : NULL;
}

static bool open_pages(void *start, size_t size) {
    return memset(start, 0, size);
}

void guarded_destroy(guarded buffer) {
    const uint8_t *pages = buffer.mapping;
    for (size_t i = 0; pages && i < page_size(); i++)
        if (pages[i] != PAINT || pages[buffer.mapping_size - 1 - i] != PAINT)
            abort();
    free(buffer.mapping);
}
#else
#include <sys/mman.h>
#include <unistd.h>

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void *reserve_pages(size_t size) {
    void *pages = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages != MAP_FAILED ? pages : NULL;
}

static bool open_pages(void *start, size_t size) {
    return mprotect(start, size, PROT_READ | PROT_WRITE) == 0;
}

void guarded_destroy(guarded buffer) {
    munmap(buffer.mapping, buffer.mapping_size);
}
#endif

guarded guarded_create(size_t size, guard_side side) {
    const size_t page = page_size();
    const size_t usable = (size / page + 1) * page;
    const size_t mapping_size = usable + 2 * page;
    uint8_t *mapping = reserve_pages(mapping_size);
    if (!mapping || !open_pages(mapping + page, usable))
        abort();
    uint8_t *data = mapping + page + (side == GUARD_AFTER ? usable - size : 0);
    return (guarded){data, size, mapping, mapping_size};
}
