add_library(test_programs STATIC program.c samples.c stb_image.c views.c)
target_compile_definitions(test_programs PRIVATE PROGRAM_FOLDER="$<TARGET_FILE_DIR:bricktrace_program>"
                           PUBLIC REFERENCE="${PROJECT_SOURCE_DIR}/docs/reference")
target_link_libraries(test_programs PUBLIC test_saves bricktrace_bench PRIVATE deps::stb)
add_dependencies(test_programs programs)

foreach(name command_lines image_files inputs real_views scenes views)
    bricktrace_test(${name} cpu SOURCES test_${name}.c LIBRARIES test_programs)
endforeach()
bricktrace_test(check_command gpu SOURCES test_check_command.c LIBRARIES test_programs)
bricktrace_test(render_command gpu SOURCES test_render_command.c LIBRARIES test_programs)
bricktrace_test(rtbench gpu SOURCES test_rtbench.c LIBRARIES test_released_keys)

add_library(test_shots STATIC shots.c)
target_compile_definitions(test_shots PUBLIC DOCS="${PROJECT_SOURCE_DIR}/docs")
target_link_libraries(test_shots PUBLIC test_programs bricktrace_render)
foreach(name effects failed_writes hand_written messages models scene_files)
    bricktrace_test(${name} cpu SOURCES test_${name}.c LIBRARIES test_shots)
endforeach()
# Not labelled cpu, since a sanitizer cannot run under a limit on memory.
bricktrace_test(limits capped SOURCES test_limits.c LIBRARIES test_shots deps::zip)
bricktrace_test(photo_command gpu SOURCES test_photo_command.c LIBRARIES test_shots)
