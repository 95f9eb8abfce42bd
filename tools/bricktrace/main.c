#include <string.h>

#include "check/command.h"
#include "cli/console.h"
#include "cli/options.h"
#include "devices/command.h"
#include "info/command.h"
#include "render/command.h"
#include "view/command.h"

static const struct {
    const char *name;
    int (*run)(char **arguments);
} commands[] = {
    {"render", command_render},   {"view", command_view},   {"info", command_info},
    {"devices", command_devices}, {"check", command_check},
};

int main(int argc, char **argv) {
    console_hold_closed_streams();
    char *first = argc > 1 ? argv[1] : NULL;
    bool help = first && !strcmp(first, "help");
    const char *name = help ? argv[2] : first;
    for (size_t i = 0; name && i < BT_COUNT(commands); i++)
        if (!strcmp(name, commands[i].name))
            return commands[i].run(help ? (char *[]){"--help", NULL} : argv + 2);

    const char *unknown = NULL;
    command_line line = {
        .program = PROGRAM,
        .command = PROGRAM,
        .usage = "COMMAND [OPTIONS]",
        .about = "Ray traces Minecraft Java Edition worlds and schematics.\n\n"
                 "Commands:\n"
                 "  render [SOURCE] -o FILE Make a picture of a world, a schematic or the demo world\n"
                 "  view [SOURCE]           Fly through one in a window, and set up a shot\n"
                 "  info SOURCE             Count the chunks and blocks of a world or a schematic\n"
                 "  devices                 List the Vulkan devices\n"
                 "  check                   Test and time each backend on this device, and choose the best\n\n"
                 "'" PROGRAM " COMMAND --help' lists a command's options.",
        .groups = (option_group[]){{0}},
        .operand = &unknown,
    };
    int status = options_parse(&line, (char *[]){help ? "--help" : first, NULL});
    if (status != OPTIONS_PROCEED)
        return status;
    if (unknown)
        return options_refuse(&line, "unknown command '%s'; the commands are render, view, info, devices and check",
                              unknown);
    return options_refuse(&line, "give a command: render, view, info, devices or check");
}
