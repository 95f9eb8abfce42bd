cmake_minimum_required(VERSION 3.22)
project(BrickTrace VERSION 0.1.0 LANGUAGES C CXX)

option(BRICKTRACE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BRICKTRACE_PROGRAMS "Build the programs, and the save and pack readers that they need" ON)
option(BRICKTRACE_WERROR "Treat compiler warnings as errors" OFF)
set(BRICKTRACE_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<BOOL:${BRICKTRACE_WERROR}>:-Werror>)
# Vulkan drivers and layers may need a newer C++ runtime than the system's, so we must not load that one first.
add_link_options(-static-libstdc++ -static-libgcc)
if(BRICKTRACE_SANITIZE)
    add_compile_options(-fsanitize=${BRICKTRACE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1
                        $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
    add_link_options(-fsanitize=${BRICKTRACE_SANITIZE} $<$<C_COMPILER_ID:GNU>:-static-libasan>
                     $<$<C_COMPILER_ID:GNU>:-static-libubsan>)
endif()

include(cmake/Dependencies.cmake)
add_subdirectory(shaders)
add_subdirectory(native)
if(BRICKTRACE_PROGRAMS)
    add_subdirectory(tools)
    if(BRICKTRACE_TESTS)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
