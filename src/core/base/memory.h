/* The caller's allocator, or malloc. */
#ifndef VTX_CORE_BASE_MEMORY_H
#define VTX_CORE_BASE_MEMORY_H

#include "vtxlayout/error.h"

/* Copies `given`, or the default for NULL, into *allocator, for the object to keep. */
bool vtx_allocator_choose(const vtx_allocator *given, vtx_allocator *allocator, vtx_error *error);

/* Uninitialised memory, or NULL and VTX_ERROR_MEMORY. The allocator is a chosen one. */
void *vtx_allocate(const vtx_allocator *allocator, size_t size, vtx_error *error);

/* memory may be NULL, and may hold *allocator itself. */
void vtx_release(const vtx_allocator *allocator, void *memory);

#endif
