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

add_library(bricktrace STATIC
    world/blocks.c world/boxes.c world/catalog.c world/encode.c world/faces.c world/finish.c world/fluid.c world/glow.c world/heap.c
    world/queue.c world/reach.c world/shape.c world/surfaces.c
    world/texture.c world/tints.c world/variety.c world/world.c
    gpu/adapter.c gpu/batch.c gpu/device.c gpu/instance.c gpu/memory.c gpu/mirror.c gpu/reserve.c
    gpu/vma.cpp gpu/volk.c
    check/check.c check/geometry.c check/lab.c check/landscape.c check/light.c
    render/camera.c render/constants.c render/draw.c render/offscreen.c render/pipelines.c
    render/renderer.c render/shader_stats.c render/shaders.c render/still.c
    render/passes/antialias.c render/passes/bloom.c render/passes/converge.c render/passes/denoise.c
    render/passes/depth.c render/passes/display.c render/passes/exposure.c render/passes/ggx.c render/passes/passes.c
    render/passes/cache.c render/passes/haze.c render/passes/paths.c
    render/passes/light_grid.c render/passes/ray_count.c render/passes/sky.c render/passes/trace.c
    render/gpu_world/accel.c render/gpu_world/budget.c render/gpu_world/bvh.c render/gpu_world/gpu_world.c
    render/gpu_world/grid.c render/gpu_world/idle.c render/gpu_world/instances.c render/gpu_world/meshes.c
    render/gpu_world/primitives.c render/gpu_world/residents.c render/gpu_world/tables.c render/gpu_world/tlas.c
    render/gpu_world/baselines.c
    $<TARGET_OBJECTS:bricktrace_shaders>)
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
