bricktrace_test(exposure gpu SOURCES test_exposure.c LIBRARIES test_rig)
traced_test(cameras gpu)
slow_tests(cameras)
