// Stands between the library and malloc, through the linker's --wrap: it counts, and fails what the schedule says.
#pragma once

#include <stddef.h>
#include <stdint.h>

int64_t heap_blocks(void);
int64_t heap_bytes(void);

// Neither counted nor failed, for the mock's own needs.
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void __real_free(void *memory);
