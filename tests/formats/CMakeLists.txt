bricktrace_test(real_saves cpu SOURCES test_real_saves.c LIBRARIES bricktrace_formats deps::jansson)
