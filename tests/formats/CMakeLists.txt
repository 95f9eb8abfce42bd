add_library(test_saves STATIC write_json.c write_legacy.c write_nbt.c write_saves.c write_schematics.c)
target_link_libraries(test_saves PUBLIC test_support bricktrace_base PRIVATE deps::deflate deps::jansson deps::lz4 deps::zip)

add_subdirectory(../fuzz fuzz)

set(libraries bricktrace_formats test_saves)
bricktrace_test(nbt cpu SOURCES test_nbt.c LIBRARIES ${libraries})
bricktrace_test(chunks cpu SOURCES test_chunks.c checks.c LIBRARIES ${libraries})
bricktrace_test(regions cpu SOURCES test_regions.c checks.c LIBRARIES ${libraries})
bricktrace_test(save_paths cpu SOURCES test_save_paths.c checks.c LIBRARIES ${libraries})
bricktrace_test(schematics cpu SOURCES test_schematics.c checks.c LIBRARIES ${libraries})
bricktrace_test(legacy cpu SOURCES test_legacy.c checks.c LIBRARIES ${libraries})
bricktrace_test(live_saves cpu SOURCES test_live_saves.c checks.c LIBRARIES ${libraries})
bricktrace_test(servers cpu SOURCES test_servers.c checks.c LIBRARIES ${libraries})
bricktrace_test(mutations cpu SOURCES test_mutations.c LIBRARIES fuzz_targets)
bricktrace_test(real_saves cpu SOURCES test_real_saves.c checks.c LIBRARIES ${libraries} deps::jansson)

add_executable(bench_read bench_read.c)
set_target_properties(bench_read PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(bench_read PRIVATE bricktrace_formats deps::deflate)
if(NOT BRICKTRACE_SANITIZE)
    slow_tests(mutations) # It runs under the sanitizers as it is.
endif()
