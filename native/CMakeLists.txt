add_library(bricktrace_base STATIC base/array.c base/fail.c base/map.c base/system.c)
target_include_directories(bricktrace_base PUBLIC include .)
target_compile_definitions(bricktrace_base PRIVATE BT_VERSION="${PROJECT_VERSION}")
target_link_libraries(bricktrace_base PUBLIC Threads::Threads m)

add_library(bricktrace STATIC
    world/blocks.c world/catalog.c world/encode.c world/faces.c world/fluid.c world/glow.c world/heap.c world/queue.c
    world/shape.c world/texture.c world/tints.c world/variety.c world/world.c)
target_include_directories(bricktrace PRIVATE ../shaders)
target_link_libraries(bricktrace PUBLIC bricktrace_base deps::vulkan)

add_subdirectory(jni)
if(BRICKTRACE_PROGRAMS)
    add_subdirectory(blocks)
    add_subdirectory(formats)
    add_subdirectory(assets)
endif()
