add_library(test_rig STATIC EXCLUDE_FROM_ALL rig.c)
target_link_libraries(test_rig PUBLIC test_support bricktrace)

# A test that traces rays runs once for each backend. Those that give the renderer's own C code the most to do also run
# under the sanitizers.
function(traced_test name label)
    bricktrace_test(${name} ${label} SOURCES test_${name}.c LIBRARIES test_rig)
    if(TARGET test_${name})
        add_test(NAME ${name}_compute COMMAND test_${name} compute)
        set_tests_properties(${name}_compute PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900)
        # Drivers leak, and have been unloaded by the time that a report could name them.
        set_tests_properties(${name} ${name}_compute PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
    endif()
endfunction()

traced_test(geometry gpu)
traced_test(edits gpu+cpu)
traced_test(budget gpu+cpu)
traced_test(surfaces gpu)
traced_test(light gpu)
traced_test(realtime gpu)
traced_test(atmosphere gpu)
traced_test(meshes gpu+cpu)
traced_test(stills gpu+cpu)

# The query backend differs from rt only in how it finds a hit.
foreach(name geometry meshes)
    if(TARGET test_${name})
        add_test(NAME ${name}_query COMMAND test_${name} query)
        set_tests_properties(${name}_query PROPERTIES LABELS gpu SKIP_RETURN_CODE 77 TIMEOUT 900)
    endif()
endforeach()

if(BRICKTRACE_SANITIZE)
    # The mock's tests already take the C code of rt and query through the sanitizers.
    slow_tests(edits budget meshes stills meshes_query)
else()
    # These run under the sanitizers as they are.
    slow_tests(edits_compute budget_compute meshes_compute stills_compute)
    # A backend only finds hits, and check_command takes each through the known answers of light.
    slow_tests(light realtime atmosphere)
    # The mod's tests trace meshes on rt.
    slow_tests(meshes)
    # Compiling their pipelines takes lavapipe a minute.
    slow_tests(geometry_query meshes_query)
endif()

# Their references are worked out by brute force.
set_source_files_properties(test_geometry.c test_meshes.c PROPERTIES COMPILE_OPTIONS -O2)

bricktrace_test(world cpu SOURCES test_world.c LIBRARIES bricktrace)
target_include_directories(test_world PRIVATE ${PROJECT_SOURCE_DIR}/shaders)

bricktrace_test(boxes cpu SOURCES test_boxes.c LIBRARIES bricktrace)
target_include_directories(test_boxes PRIVATE ${PROJECT_SOURCE_DIR}/shaders)

bricktrace_test(cuboids cpu SOURCES test_cuboids.c LIBRARIES bricktrace)
target_include_directories(test_cuboids PRIVATE ${PROJECT_SOURCE_DIR}/shaders)

set(stand_in ${CMAKE_CURRENT_BINARY_DIR}/view.comp.spv)
add_custom_command(OUTPUT ${stand_in}
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 -S comp -I${PROJECT_SOURCE_DIR}/shaders
            ${CMAKE_CURRENT_SOURCE_DIR}/samplers.glsl -o ${stand_in} --depfile ${stand_in}.d
    DEPENDS samplers.glsl DEPFILE ${stand_in}.d VERBATIM)
bricktrace_test(samplers gpu SOURCES test_samplers.c ${stand_in} LIBRARIES test_rig)
set_source_files_properties(test_samplers.c PROPERTIES COMPILE_DEFINITIONS SHADERS="${CMAKE_CURRENT_BINARY_DIR}")

set(truncating "")
foreach(source paths/temporal.comp passes/filter.comp passes/antialias.comp)
    cmake_path(GET source FILENAME name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/truncating/${name}.spv)
    add_custom_command(OUTPUT ${output}
        COMMAND ${CMAKE_COMMAND} -E make_directory truncating
        COMMAND ${GLSLANG} --quiet --target-env vulkan1.2 -I${PROJECT_SOURCE_DIR}/shaders
                "-DpackHalf2x16(v)=packHalf2x16(uintBitsToFloat(floatBitsToUint(v) & ~0x1fffu))"
                ${PROJECT_SOURCE_DIR}/shaders/${source} -o ${output} --depfile ${output}.d
        DEPENDS ${PROJECT_SOURCE_DIR}/shaders/${source} DEPFILE ${output}.d VERBATIM)
    list(APPEND truncating ${output})
endforeach()
bricktrace_test(history gpu SOURCES test_history.c ${truncating} LIBRARIES test_rig)
set_source_files_properties(test_history.c PROPERTIES
    COMPILE_DEFINITIONS SHADERS="${CMAKE_CURRENT_BINARY_DIR}/truncating")
