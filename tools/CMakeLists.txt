# A target here can include the public API, native/base, its own folder, and the folders of the targets that it links.
# No source folder is on an include path. Each target gets a folder of headers that forward to its own instead.
function(expose_headers target scope folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(GET folder PARENT_PATH parent)
    set(forwarders ${PROJECT_BINARY_DIR}/include/${target})
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${parent} ${folder}/*.h)
    foreach(header IN LISTS headers)
        file(CONFIGURE OUTPUT ${forwarders}/${header} CONTENT "#include \"${parent}/${header}\"\n")
    endforeach()
    target_include_directories(${target} ${scope} ${forwarders})
endfunction()

# The library as the tools see it: linked whole, but without its private headers.
add_library(bricktrace_api INTERFACE)
target_include_directories(bricktrace_api INTERFACE ../native/include)
expose_headers(bricktrace_api INTERFACE ../native/base)
target_compile_definitions(bricktrace_api INTERFACE _FILE_OFFSET_BITS=64)
target_link_libraries(bricktrace_api INTERFACE
    $<LINK_ONLY:bricktrace_assets> $<LINK_ONLY:bricktrace_formats> $<LINK_ONLY:bricktrace_json> deps::vulkan
    Threads::Threads)

# tool_library(TARGET FOLDER [file...]): the files are in the folder. Default: all its C files but main.c.
function(tool_library target folder)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
    if(NOT sources)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
        list(FILTER sources EXCLUDE REGEX "/main\\.c$")
    endif()
    add_library(${target} STATIC ${sources})
    expose_headers(${target} PUBLIC ${folder})
    target_link_libraries(${target} PUBLIC bricktrace_api)
endfunction()

tool_library(bricktrace_demo demo)

# From a save, a schematic or the demo world to a filled bt_world and a camera.
tool_library(bricktrace_load load)
target_link_libraries(bricktrace_load PUBLIC bricktrace_demo)

# Options, messages and output files.
tool_library(bricktrace_cli cli)
# Its JPEG writer shifts bits out of a signed int.
set_source_files_properties(cli/stb_image_write.c PROPERTIES COMPILE_OPTIONS -fwrapv)
target_link_libraries(bricktrace_cli PUBLIC bricktrace_load deps::jansson
    PRIVATE deps::stb deps::png deps::openexr deps::webpmux ${CMAKE_DL_LIBS})

# Scene files and models. The published schema is built in, and is what checks them.
set(schema ${PROJECT_SOURCE_DIR}/docs/scenes/scene.schema.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} schema_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," schema_bytes ${schema_bytes})
configure_file(scene_file/schema_text.c.in schema_text.c @ONLY)
tool_library(bricktrace_scene_file scene_file)
target_sources(bricktrace_scene_file PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/schema_text.c)
# Its private copy of stb_image declares functions that it then leaves out.
set_source_files_properties(scene_file/palette.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function)
target_link_libraries(bricktrace_scene_file PUBLIC bricktrace_load deps::jansson PRIVATE deps::stb)

# From a shot to finished files, for `render` and the viewer.
tool_library(bricktrace_photo photo)
target_link_libraries(bricktrace_photo PUBLIC bricktrace_cli bricktrace_scene_file PRIVATE deps::deflate)

tool_library(bricktrace_bench rtbench)
target_link_libraries(bricktrace_bench PUBLIC bricktrace_cli)

add_executable(bricktrace_rtbench rtbench/main.c)
set_target_properties(bricktrace_rtbench PROPERTIES OUTPUT_NAME bricktrace-rtbench)
target_link_libraries(bricktrace_rtbench PRIVATE bricktrace_bench)

if(WIN32)
    enable_language(RC)
    target_sources(bricktrace_rtbench PRIVATE windows.rc)
endif()

add_subdirectory(bricktrace)

add_custom_target(programs DEPENDS bricktrace_program bricktrace_rtbench)
