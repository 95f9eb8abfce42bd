# Finds every packaged dependency and gives it a target named deps::NAME.

find_package(Threads REQUIRED)

# bricktrace_headers(NAME HEADER [SUFFIX...]): a dependency that is only headers. The Vulkan SDK comes first.
function(bricktrace_headers name header)
    find_path(${name}_INCLUDE_DIR ${header} HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES ${ARGN} REQUIRED)
    add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

# bricktrace_library(NAME HEADER LIBRARY)
function(bricktrace_library name header library)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${library} REQUIRED)
    add_library(deps::${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(deps::${name} INTERFACE ${${name}_INCLUDE_DIR})
    target_link_libraries(deps::${name} INTERFACE ${${name}_LIBRARY})
endfunction()

bricktrace_headers(vulkan vulkan/vulkan_core.h)
bricktrace_headers(volk volk.h volk Volk)
bricktrace_headers(vma vk_mem_alloc.h vma)
find_program(GLSLANG NAMES glslang glslangValidator HINTS $ENV{VULKAN_SDK}/bin REQUIRED)

if(BRICKTRACE_PROGRAMS)
    bricktrace_headers(stb stb_image.h stb)
    bricktrace_library(deflate libdeflate.h deflate)
    bricktrace_library(lz4 lz4.h lz4)
    bricktrace_library(zip zip.h zip)
    bricktrace_library(jansson jansson.h jansson)
    if(BRICKTRACE_TESTS)
        bricktrace_library(cmocka cmocka.h cmocka)
    endif()
endif()
