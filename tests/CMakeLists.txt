option(BRICKTRACE_QUICK_TESTS "Do not build the tests that scripts/test runs only in its sanitized build" OFF)

# The tests' own code takes longer to optimise than to run.
add_compile_options(-Og -g1)
# There are over a hundred programs to link.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=mold has_mold)
add_link_options($<$<BOOL:${has_mold}>:-fuse-ld=mold>)

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data")
target_link_libraries(test_support PUBLIC bricktrace_base deps::cmocka)

# Compiling a shader takes lavapipe longer than most tests take to run it, so all of them share one cache.
file(CONFIGURE OUTPUT environment.cmake @ONLY CONTENT [[
if(NOT DEFINED ENV{MESA_SHADER_CACHE_DIR})
    set(ENV{MESA_SHADER_CACHE_DIR} "@PROJECT_BINARY_DIR@/shader-cache")
endif()
]])
set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${CMAKE_CURRENT_BINARY_DIR}/environment.cmake)

# bricktrace_test(NAME LABEL SOURCES file... LIBRARIES target...)
# LABEL is cpu (run under the sanitizers), gpu (needs a Vulkan device), or two joined by +. Exit status 77 is a skip.
function(bricktrace_test name label)
    cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
    if(BRICKTRACE_SANITIZE AND NOT label MATCHES cpu)
        return()
    endif()
    add_executable(test_${name} ${ARG_SOURCES})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(test_${name} PRIVATE test_support ${ARG_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS ${label} SKIP_RETURN_CODE 77 TIMEOUT 900)
    if(label STREQUAL cpu AND NOT BRICKTRACE_SANITIZE)
        slow_tests(${name}) # It runs under the sanitizers as it is.
        set_target_properties(test_${name} PROPERTIES EXCLUDE_FROM_ALL ${BRICKTRACE_QUICK_TESTS})
    endif()
endfunction()

# slow_tests(NAME...): only `scripts/test --all` runs them.
function(slow_tests)
    foreach(name IN LISTS ARGN)
        if(TEST ${name})
            set_property(TEST ${name} APPEND PROPERTY LABELS slow)
        endif()
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(formats)
add_subdirectory(assets)
add_subdirectory(tools)
add_subdirectory(view)
add_subdirectory(faults)
add_subdirectory(package)
add_subdirectory(released)
# The rest use the helpers of those above.
add_subdirectory(entities)
add_subdirectory(far)
add_subdirectory(look)
add_subdirectory(shots)
