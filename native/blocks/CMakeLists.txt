add_library(bricktrace_blocks STATIC blocks.c legacy.c)
target_link_libraries(bricktrace_blocks PUBLIC bricktrace_base)
