/* What must hold for every shader reader, whatever it is given. */
#ifndef TESTS_FUZZ_READER_H
#define TESTS_FUZZ_READER_H

#include <vtxlayout.h>

typedef vtx_shader *shader_reader(const void *source, size_t size, const vtx_allocator *allocator,
                                  vtx_error *error);

/* Aborts on a broken promise. Gives the reader's error, or one with VTX_OK. */
vtx_error check_reader(shader_reader *read, const uint8_t *data, size_t size);

/* vtx_shader_create, with values for some of the constants that the samples have. */
vtx_shader *read_specialized(vtx_language language, const void *code, size_t size,
                             const vtx_allocator *allocator, vtx_error *error);

/* The same for a language with macros, where each token that they may yield counts as input. */
vtx_error check_expanding_reader(shader_reader *read, const uint8_t *data, size_t size);

void require(bool promise, const char *what);

#endif
