bricktrace_test(roaming cpu SOURCES test_roaming.c LIBRARIES test_programs bricktrace_roaming)
bricktrace_test(view_command cpu SOURCES test_view_command.c LIBRARIES test_programs)
bricktrace_test(window gpu SOURCES test_window.c desktop.c LIBRARIES test_programs bricktrace_scene_file)
if(TARGET test_window)
    target_compile_definitions(test_window PRIVATE PROGRAM_FILE="$<TARGET_FILE:bricktrace_program>"
                               HAS_SDL3=$<AND:$<TARGET_EXISTS:deps::sdl3>,$<TARGET_EXISTS:deps::imgui>>)
endif()
