# From a save, a schematic or the demo world to a filled bt_world and a camera.
add_library(bricktrace_scene STATIC
    demo/buildings.c demo/canvas.c demo/demo.c demo/land.c demo/plants.c demo/village.c
    scene/camera.c scene/framing.c scene/input.c scene/scene.c scene/survey.c scene/viewpoint.c)
target_include_directories(bricktrace_scene PUBLIC .)
target_link_libraries(bricktrace_scene PUBLIC bricktrace_formats bricktrace_assets bricktrace)

# What the programs share: options, messages and output files.
add_library(bricktrace_cli STATIC
    cli/console.c cli/device_options.c cli/image_file.c cli/json.c cli/options.c cli/output_file.c cli/scene_options.c
    cli/stb_image_write.c)
# Its JPEG writer shifts bits out of a signed int.
set_source_files_properties(cli/stb_image_write.c PROPERTIES COMPILE_OPTIONS -fwrapv)
target_link_libraries(bricktrace_cli PUBLIC bricktrace_scene deps::jansson PRIVATE deps::stb)

add_library(bricktrace_bench STATIC
    rtbench/convergence.c rtbench/edit_picker.c rtbench/edits.c rtbench/frames.c rtbench/options.c rtbench/report.c
    rtbench/rig.c rtbench/scenes.c rtbench/statistics.c)
target_link_libraries(bricktrace_bench PUBLIC bricktrace_cli)

add_executable(bricktrace_program commands/devices.c commands/info.c commands/main.c commands/render.c)
set_target_properties(bricktrace_program PROPERTIES OUTPUT_NAME bricktrace)
target_link_libraries(bricktrace_program PRIVATE bricktrace_cli)

add_executable(bricktrace_rtbench rtbench/main.c)
set_target_properties(bricktrace_rtbench PROPERTIES OUTPUT_NAME bricktrace-rtbench)
target_link_libraries(bricktrace_rtbench PRIVATE bricktrace_bench)

if(WIN32)
    enable_language(RC)
    target_sources(bricktrace_program PRIVATE windows.rc)
    target_sources(bricktrace_rtbench PRIVATE windows.rc)
endif()

include(view/CMakeLists.txt OPTIONAL)

add_custom_target(programs DEPENDS bricktrace_program bricktrace_rtbench)
