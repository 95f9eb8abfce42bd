traced_test(look gpu)
slow_tests(look)
bricktrace_test(look_options cpu SOURCES test_look_options.c LIBRARIES test_shots)
