/* Finds the fewest moves that put a record's pieces together, in the record's order. */
#ifndef VTX_WRITER_RECORDS_SPLICING_H
#define VTX_WRITER_RECORDS_SPLICING_H

#include "writer/records/recipe.h"

/* No piece may have a conversion. False if the program has no room for the recipe. */
bool vtx_assemble_splices(vtx_program *program, const vtx_recipe *recipe);

#endif
