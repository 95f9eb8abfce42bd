add_library(bricktrace_base STATIC
    base/array.c base/fail.c base/files.c base/map.c base/names.c base/output_file.c base/path.c base/system.c)
target_include_directories(bricktrace_base PUBLIC include .)
target_compile_definitions(bricktrace_base PRIVATE _FILE_OFFSET_BITS=64)
target_link_libraries(bricktrace_base PUBLIC Threads::Threads m)

# Apart from the rest of base, since the renderer alone needs no Jansson.
if(BRICKTRACE_READERS)
    add_library(bricktrace_json STATIC base/json_text.c)
    target_link_libraries(bricktrace_json PUBLIC bricktrace_base deps::jansson)
endif()

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS check/*.c gpu/*.c render/*.c world/*.c)
add_library(bricktrace STATIC ${sources} gpu/vma.cpp $<TARGET_OBJECTS:bricktrace_shaders>)
set_source_files_properties(gpu/vma.cpp PROPERTIES COMPILE_OPTIONS -g0)
target_compile_definitions(bricktrace PRIVATE VK_NO_PROTOTYPES)
target_include_directories(bricktrace PRIVATE ../shaders)
target_link_libraries(bricktrace PUBLIC bricktrace_base deps::vulkan PRIVATE deps::volk deps::vma ${CMAKE_DL_LIBS})

add_subdirectory(jni)
if(BRICKTRACE_PROGRAMS)
    add_subdirectory(blocks)
    add_subdirectory(formats)
    add_subdirectory(assets)
endif()
