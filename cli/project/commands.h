/* The commands that set up a designer's files. */
#pragma once

#include "cli/command.h"

extern const struct command init_command, schema_command;
