# The stage takes the renderer's place, so that the tests can cast rays at what would be drawn.
add_library(entity_stage OBJECT stage.c)
target_link_libraries(entity_stage PUBLIC bricktrace_assets test_saves PRIVATE deps::stb bricktrace_cli)
target_link_options(entity_stage INTERFACE LINKER:--wrap=bt_world_add_texture,--wrap=bt_world_add_finish
                    LINKER:--wrap=bt_renderer_set_mesh,--wrap=bt_renderer_remove_mesh)

bricktrace_test(entity_reading cpu SOURCES test_reading.c LIBRARIES test_programs)
foreach(name decor text mobs)
    bricktrace_test(entity_${name} cpu SOURCES test_${name}.c LIBRARIES entity_stage)
endforeach()
bricktrace_test(entity_commands gpu SOURCES test_commands.c LIBRARIES test_programs)
bricktrace_test(crowd gpu SOURCES test_crowd.c LIBRARIES bricktrace)

if(NOT WIN32)
    add_executable(bench_entities EXCLUDE_FROM_ALL bench_entities.c)
    set_target_properties(bench_entities PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(bench_entities PRIVATE bricktrace_assets test_saves)
endif()
