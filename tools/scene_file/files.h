// The text files of a shot, and the paths that they give for one another.
#pragma once

#include "base/path.h"

// Fails unless it is a regular file: reading a pipe or a device might never end.
bt_result file_size(const char *path, size_t *out, bt_error *error);

// Reads a UTF-8 file whole, without its byte-order mark, and ends it with a zero byte. The caller frees it.
bt_result text_file_read(const char *path, size_t limit_mib, char **out, bt_error *error);
// Cuts the next line out of such a text, without the space around it. Returns NULL after the last.
// Lines end with LF, CRLF or CR, and a backslash at the end joins the next one on. `number` counts them.
char *text_next_line(char **cursor, size_t *number);
// Cuts the next word out of a line; "" after the last.
char *text_next_word(char **cursor);
// False unless the whole word is one number. It may have a decimal comma, and may not be finite.
bool text_read_number(char *word, double *out);

// The path that `name` means inside the file `owner`. Backslashes count as slashes, and it may be in quotes.
bt_result path_beside(const char *owner, const char *name, char out[BT_PATH_SIZE], bt_error *error);
// The same for a name from an exporter, which often writes paths of its own computer for files that then travel in one
// folder. Also looks beside `owner`, and for the file's name in another case. Fails if there is no such file.
bt_result path_find(const char *owner, const char *name, char out[BT_PATH_SIZE], bt_error *error);
// The reverse of path_beside: what to write in `owner`, whose folder must exist, for the file at `path`.
bt_result path_from(const char *owner, const char *path, char out[BT_PATH_SIZE], bt_error *error);
