// `bricktrace check`.
#pragma once

// Takes the arguments after the command's name, ended by NULL, and returns the exit status.
int command_check(char **arguments);
