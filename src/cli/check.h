/* `check`: whether shaders agree with each other, and with an API. */
#ifndef CLI_CHECK_H
#define CLI_CHECK_H

#include "files.h"
#include "options.h"

/* Reads all the inputs into `files`, and reports every fault. True if there is none. */
bool check_shaders(const cli_options *options, file_set *files);

#endif
