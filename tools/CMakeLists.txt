# From a save, a schematic or the demo world to a filled bt_world and a camera.
add_library(bricktrace_scene STATIC
    demo/buildings.c demo/canvas.c demo/demo.c demo/land.c demo/plants.c demo/village.c
    scene/camera.c scene/follow.c scene/framing.c scene/input.c scene/scene.c scene/survey.c scene/tiling.c
    scene/viewpoint.c)
target_include_directories(bricktrace_scene PUBLIC .)
target_link_libraries(bricktrace_scene PUBLIC bricktrace_formats bricktrace_assets bricktrace)

# What the programs share: options, messages and output files.
add_library(bricktrace_cli STATIC
    cli/console.c cli/device_options.c cli/image_file.c cli/json.c cli/options.c cli/scene_options.c
    cli/stb_image_write.c)
# Its JPEG writer shifts bits out of a signed int.
set_source_files_properties(cli/stb_image_write.c PROPERTIES COMPILE_OPTIONS -fwrapv)
target_link_libraries(bricktrace_cli PUBLIC bricktrace_scene deps::jansson PRIVATE deps::stb)

# Scene files and models. The published schema is built in, and is what checks them.
set(schema ${PROJECT_SOURCE_DIR}/docs/scenes/scene.schema.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} schema_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," schema_bytes ${schema_bytes})
configure_file(shot/schema_text.c.in schema_text.c @ONLY)
add_library(bricktrace_shot STATIC
    shot/files.c shot/geometry.c shot/model.c shot/mtl.c shot/mtl_maps.c shot/obj.c shot/objects.c shot/palette.c
    shot/save.c shot/schema.c shot/shapes.c shot/shot.c shot/stage.c shot/track.c shot/values.c shot/view.c
    ${CMAKE_CURRENT_BINARY_DIR}/schema_text.c)
# Its private copy of stb_image declares functions that it then leaves out.
set_source_files_properties(shot/palette.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
target_link_libraries(bricktrace_shot PUBLIC bricktrace_cli PRIVATE bricktrace_json deps::stb)

# Photo mode: from a shot to finished pictures.
add_library(bricktrace_photo STATIC
    photo/effects.c photo/frame_names.c photo/interrupt.c photo/job.c photo/photo.c)
target_link_libraries(bricktrace_photo PUBLIC bricktrace_shot)

add_library(bricktrace_bench STATIC
    rtbench/bench.c rtbench/chart.c rtbench/convergence.c rtbench/edit_picker.c rtbench/edits.c rtbench/flight.c
    rtbench/frames.c rtbench/heat_map.c rtbench/options.c rtbench/report.c rtbench/rig.c rtbench/scenes.c
    rtbench/statistics.c rtbench/targets.c rtbench/targets_report.c)
target_link_libraries(bricktrace_bench PUBLIC bricktrace_cli)

add_executable(bricktrace_program commands/devices.c commands/info.c commands/main.c commands/render.c)
set_target_properties(bricktrace_program PROPERTIES OUTPUT_NAME bricktrace)
target_link_libraries(bricktrace_program PRIVATE bricktrace_photo)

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
