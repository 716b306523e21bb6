/* What is wrong with a shader that could be read. */
#ifndef WEB_WARNINGS_H
#define WEB_WARNINGS_H

#include "cli/report.h"

/* Prints the key "warnings": the blocks and structs that are left out, and the uniforms that need
 * more than core WGSL. */
void put_warnings(const shader_report *report);

#endif
