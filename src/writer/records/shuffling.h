/* Finds the windows and picks that put a record's pieces together. */
#ifndef VTX_WRITER_RECORDS_SHUFFLING_H
#define VTX_WRITER_RECORDS_SHUFFLING_H

#include "writer/records/recipe.h"

/* Fills all of the program but its builders. False if it has no room for the recipe. */
bool vtx_assemble_shuffles(vtx_program *program, const vtx_recipe *recipe);

#endif
