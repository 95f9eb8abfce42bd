// Libraries that are loaded at run time. None is ever unloaded: drivers and threads keep pointers into them.
#pragma once

// Both return NULL for what is not there.
void *shared_library_open(const char *path);
void *shared_library_find(void *library, const char *name);
