// Command lines and their --help, both from one table of options.
#pragma once

#include <bricktrace/result.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/names.h"
#include "load/settings.h"

enum {
    EXIT_USAGE = 2,
    OPTIONS_PROCEED = -1, // Not an exit status: the command line was good, and asks for work.
};

// Each says what is stored. An option takes one argument for each word of its `values`.
typedef enum option_type {
    OPTION_FLAG,         // bool
    OPTION_TEXT,         // const char *
    OPTION_TEXT_LIST,    // text_list; repeatable
    OPTION_CHOICE,       // int: the index among `values`, which are written "a|b|c"
    OPTION_INTEGER,      // int64_t for each argument
    OPTION_INTEGER_LIST, // integer_list; repeatable
    OPTION_NUMBER,       // double for each argument
    OPTION_FACING,       // double[2]: a yaw within the range, and a pitch in degrees
    OPTION_SIZE,         // int64_t[2], from "WxH"
    OPTION_PARSED,       // Whatever its `parse` stores
} option_type;

// The caller frees its items.
typedef BT_ARRAY(int64_t) integer_list;

typedef struct option {
    const char *name;   // With its dashes. NULL ends a table.
    const char *values; // As --help shows them, such as "X Y Z". NULL for a flag.
    option_type type;
    size_t offset; // In the group's target.
    const char *help;
    double low, high; // Of integers, numbers and sizes, inclusive.
    const char *alias;
    // Of OPTION_PARSED: returns whether the arguments are good, and says what it needs, such as "a number or auto".
    bool (*parse)(const char *const *values, void *target);
    const char *needs;
} option;

typedef struct option_group {
    const char *title;
    const option *options;
    void *target;
} option_group;

typedef struct command_line {
    const char *program; // Such as "bricktrace".
    const char *command; // Such as "bricktrace render".
    const char *usage;   // What follows the command in the usage line.
    const char *about;
    const option_group *groups; // Ended by one without options.
    const char **operand;       // Gets the one argument that is not an option. NULL if there may be none.
    // Told of each option that has been stored. May be NULL.
    void (*seen)(void *user, const char *name, const char *const *values, size_t count);
    void *user;
} command_line;

// `arguments` ends with NULL. Returns OPTIONS_PROCEED, or the status to exit with once it has printed the help, the
// version, or what is wrong.
int options_parse(const command_line *line, char **arguments);

// For a `parse`: whether all of `text` is a number within the range.
bool options_read_number(const char *text, double low, double high, double *out);

// Prints a mistake in the command line and returns EXIT_USAGE.
int options_refuse(const command_line *line, const char *format, ...) BT_PRINTF(2, 3);
