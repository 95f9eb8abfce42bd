// The options of art direction, for the commands that make pictures.
#pragma once

#include "cli/options.h"
#include "load/look.h"

option_group look_option_group(look_options *options);
