add_library(test_land STATIC EXCLUDE_FROM_ALL land.c)
target_link_libraries(test_land PUBLIC test_support bricktrace)

bricktrace_test(far_terrain cpu SOURCES test_terrain.c shown.c LIBRARIES test_land)
target_include_directories(test_far_terrain PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
bricktrace_test(far_loading cpu SOURCES test_loading.c LIBRARIES test_programs bricktrace_roaming)

bricktrace_test(far_commands gpu SOURCES test_commands.c LIBRARIES test_programs)
bricktrace_test(far_tracing gpu SOURCES test_tracing.c LIBRARIES test_land test_rig)
if(TARGET test_far_tracing)
    # Far terrain has pipelines of its own, and compiling them is what takes the time.
    add_test(NAME far_tracing_compute COMMAND test_far_tracing compute "*_seen_*")
    add_test(NAME far_tracing_query COMMAND test_far_tracing query "*_seen_*")
    add_test(NAME far_light_compute COMMAND test_far_tracing compute "*_lit_*")
    add_test(NAME far_rtbench COMMAND test_far_commands "test_rtbench_*")
    set_tests_properties(far_tracing_compute far_tracing_query far_light_compute far_rtbench
                         PROPERTIES LABELS gpu SKIP_RETURN_CODE 77 TIMEOUT 900)
    slow_tests(far_tracing far_tracing_query far_light_compute far_rtbench)
endif()
