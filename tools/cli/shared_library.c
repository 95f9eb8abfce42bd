#include "cli/shared_library.h"

#ifdef _WIN32
#include <windows.h>

void *shared_library_open(const char *path) {
    return LoadLibraryA(path);
}

void *shared_library_find(void *library, const char *name) {
    return (void *)GetProcAddress(library, name);
}
#else
#include <dlfcn.h>

void *shared_library_open(const char *path) {
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void *shared_library_find(void *library, const char *name) {
    return dlsym(library, name);
}
#endif
