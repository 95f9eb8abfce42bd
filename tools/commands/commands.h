// The commands of `bricktrace`. Each takes the arguments after its name, ended by NULL, and returns the exit status.
#pragma once

#define PROGRAM "bricktrace"

int command_info(char **arguments);
int command_devices(char **arguments);
int command_render(char **arguments);
int command_view(char **arguments);
