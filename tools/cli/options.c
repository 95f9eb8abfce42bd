#include "cli/options.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/console.h"

enum {
    HELP_INDENT = 26,
    HELP_WIDTH = 100,
    MAX_VALUES = 6,
};

int options_refuse(const command_line *line, const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    console_write_line(line->program, message);
    fprintf(stderr, "Try '%s --help'.\n", line->command);
    return EXIT_USAGE;
}

static void print_entry(const char *label, const char *help) {
    int column = printf("  %s", label);
    while (*help) {
        int word = (int)strcspn(help, " ");
        if (column >= HELP_INDENT - 1) {
            putchar('\n');
            column = 0;
        }
        printf("%*s", HELP_INDENT - 1 - column, "");
        for (column = HELP_INDENT - 1; *help && column + 1 + word <= HELP_WIDTH; word = (int)strcspn(help, " ")) {
            column += printf(" %.*s", word, help);
            help += word + (help[word] == ' ');
        }
    }
    putchar('\n');
}

static void print_help(const command_line *line) {
    printf("Usage: %s %s\n\n%s\n", line->command, line->usage, line->about);
    for (const option_group *group = line->groups; group->options; group++) {
        if (group->title)
            printf("\n%s:\n", group->title);
        for (const option *entry = group->options; entry->name; entry++) {
            char label[128];
            snprintf(label, sizeof label, "%s%s%s%s%s", entry->alias ? entry->alias : "", entry->alias ? ", " : "",
                     entry->name, entry->values ? " " : "", entry->values ? entry->values : "");
            print_entry(label, entry->help);
        }
    }
    putchar('\n');
    print_entry("-h, --help", "Show this help");
    print_entry("--version", "Show the version");
}

typedef struct match {
    const option *entry; // The nearest by name.
    void *target;
    size_t distance;
} match;

static match find_option(const command_line *line, const char *name, size_t length) {
    match best = {.distance = SIZE_MAX};
    for (const option_group *group = line->groups; group->options; group++) {
        for (const option *entry = group->options; entry->name; entry++) {
            bool aliased = entry->alias && !bti_edit_distance(name, length, entry->alias);
            size_t distance = aliased ? 0 : bti_edit_distance(name, length, entry->name);
            if (distance < best.distance)
                best = (match){entry, (char *)group->target + entry->offset, distance};
        }
    }
    return best;
}

// Reads a number that `stop` follows.
static bool read_number(const option *entry, const char *text, char stop, double *out) {
    char *end;
    *out = entry->type == OPTION_NUMBER ? strtod(text, &end) : (double)strtoll(text, &end, 10);
    return end != text && *end == stop && *out >= entry->low && *out <= entry->high;
}

bool options_read_number(const char *text, double low, double high, double *out) {
    return read_number(&(option){.type = OPTION_NUMBER, .low = low, .high = high}, text, 0, out);
}

static int store_parsed(const command_line *line, const option *entry, const char **values, size_t count,
                        void *target) {
    if (entry->parse(values, target))
        return OPTIONS_PROCEED;
    char typed[256] = "";
    for (size_t i = 0; i < count; i++)
        snprintf(typed + strlen(typed), sizeof typed - strlen(typed), "%s%s", i ? " " : "", values[i]);
    return options_refuse(line, "%s needs %s, not '%s'", entry->name, entry->needs, typed);
}

static int store_size(const command_line *line, const option *entry, const char *text, int64_t size[2]) {
    const char *cross = strpbrk(text, "xX");
    double width, height;
    if (!cross || !read_number(entry, text, *cross, &width) || !read_number(entry, cross + 1, 0, &height))
        return options_refuse(line, "%s needs a size such as 1920x1080, with sides from %.10g to %.10g, not '%s'",
                              entry->name, entry->low, entry->high, text);
    size[0] = (int64_t)width;
    size[1] = (int64_t)height;
    return OPTIONS_PROCEED;
}

static int out_of_memory(const command_line *line) {
    fprintf(stderr, "%s: out of memory\n", line->program);
    return EXIT_FAILURE;
}

static int store_numbers(const command_line *line, const option *entry, const char **values, size_t count,
                         void *target) {
    for (size_t i = 0; i < count; i++) {
        double value;
        if (!read_number(entry, values[i], 0, &value))
            return options_refuse(line, "%s %s needs %s%snumber%s from %.10g to %.10g, not '%s'", entry->name,
                                  entry->values, count > 1 ? "" : "a ", entry->type == OPTION_NUMBER ? "" : "whole ",
                                  count > 1 ? "s" : "", entry->low, entry->high, values[i]);
        if (entry->type == OPTION_NUMBER)
            ((double *)target)[i] = value;
        else
            ((int64_t *)target)[i] = (int64_t)value;
    }
    return OPTIONS_PROCEED;
}

static int store_facing(const command_line *line, const option *entry, const char **values, double facing[2]) {
    option pitch = {.type = OPTION_NUMBER, .low = -90, .high = 90}, yaw = *entry;
    yaw.type = OPTION_NUMBER;
    if (!read_number(&yaw, values[0], 0, &facing[0]))
        return options_refuse(line, "%s needs a YAW from %.10g to %.10g, not '%s'", entry->name, yaw.low, yaw.high,
                              values[0]);
    if (!read_number(&pitch, values[1], 0, &facing[1]))
        return options_refuse(line, "%s needs a PITCH from -90 to 90, not '%s'", entry->name, values[1]);
    return OPTIONS_PROCEED;
}

static int append_integers(const command_line *line, const option *entry, const char **values, size_t count,
                           integer_list *list) {
    if (!BT_RESERVE(*list, list->count + count))
        return out_of_memory(line);
    list->count += count;
    return store_numbers(line, entry, values, count, list->items + list->count - count);
}

static int append_text(const command_line *line, const char *text, text_list *list) {
    if (!BT_RESERVE(*list, list->count + 1))
        return out_of_memory(line);
    list->items[list->count++] = text;
    return OPTIONS_PROCEED;
}

static int store(const command_line *line, const option *entry, const char **values, size_t count, void *target) {
    if (!count) {
        *(bool *)target = true;
        return OPTIONS_PROCEED;
    }
    switch (entry->type) {
    case OPTION_TEXT:
        *(const char **)target = values[0];
        return OPTIONS_PROCEED;
    case OPTION_TEXT_LIST:
        return append_text(line, values[0], target);
    case OPTION_INTEGER_LIST:
        return append_integers(line, entry, values, count, target);
    case OPTION_CHOICE:
        *(int *)target = bti_find_choice(entry->values, values[0], strlen(values[0]));
        if (*(int *)target == OPTION_UNSET)
            return options_refuse(line, "%s needs one of %s, not '%s'", entry->name, entry->values, values[0]);
        return OPTIONS_PROCEED;
    case OPTION_FACING:
        return store_facing(line, entry, values, target);
    case OPTION_PARSED:
        return store_parsed(line, entry, values, count, target);
    case OPTION_SIZE:
        return store_size(line, entry, values[0], target);
    default:
        return store_numbers(line, entry, values, count, target);
    }
}

static size_t value_count(const option *entry) {
    size_t count = 0;
    for (const char *space = entry->values; space; space = strchr(space + 1, ' '))
        count++;
    return BT_MIN(count, MAX_VALUES);
}

// Takes the option at `**cursor` and its values, and leaves the cursor on the last of them.
static int parse_option(const command_line *line, char ***cursor) {
    const char *text = **cursor;
    int length = (int)strcspn(text, "=");
    match found = find_option(line, text, length);
    if (!found.entry || found.distance > 2 || (found.distance && length <= 3))
        return options_refuse(line, "unknown option '%.*s'", length, text);
    if (found.distance)
        return options_refuse(line, "unknown option '%.*s'; did you mean %s?", length, text, found.entry->name);

    const char *values[MAX_VALUES] = {"", ""};
    size_t count = 0, wanted = value_count(found.entry);
    if (text[length] && !wanted)
        return options_refuse(line, "%s takes no value", found.entry->name);
    if (text[length])
        values[count++] = text + length + 1;
    while (count < wanted && (*cursor)[1] && strncmp((*cursor)[1], "--", 2) != 0)
        values[count++] = *++*cursor;
    if (count < wanted || (count && !values[0][0]))
        return options_refuse(line, "%.*s needs %s", length, text, found.entry->values);
    int status = store(line, found.entry, values, count, found.target);
    if (status == OPTIONS_PROCEED && line->seen)
        line->seen(line->user, found.entry->name, values, count);
    return status;
}

int options_parse(const command_line *line, char **arguments) {
    bool options_ended = false;
    for (char **cursor = arguments; *cursor; cursor++) {
        const char *text = *cursor;
        if (options_ended || text[0] != '-' || !text[1]) {
            if (!line->operand || *line->operand)
                return options_refuse(line, "unexpected argument '%s'", text);
            *line->operand = text;
        } else if (!strcmp(text, "--")) {
            options_ended = true;
        } else if (!strcmp(text, "--help") || !strcmp(text, "-h")) {
            print_help(line);
            return console_flush_output(line->program) ? EXIT_SUCCESS : EXIT_FAILURE;
        } else if (!strcmp(text, "--version")) {
            printf("%s %s\n", line->program, bt_version());
            return console_flush_output(line->program) ? EXIT_SUCCESS : EXIT_FAILURE;
        } else {
            int status = parse_option(line, &cursor);
            if (status != OPTIONS_PROCEED)
                return status;
        }
    }
    return OPTIONS_PROCEED;
}
