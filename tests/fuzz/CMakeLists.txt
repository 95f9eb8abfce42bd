add_library(fuzz_targets STATIC
    entity_targets.c harness.c mutate_json.c mutate_lines.c pack_targets.c save_seeds.c save_targets.c
    shot_targets.c targets.c)
target_link_libraries(fuzz_targets PUBLIC bricktrace_render test_saves PRIVATE deps::stb)

# scripts/fuzz builds these two with Clang.
add_executable(fuzz_write_seeds EXCLUDE_FROM_ALL write_seeds.c)
target_link_libraries(fuzz_write_seeds PRIVATE fuzz_targets)
add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.c)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
