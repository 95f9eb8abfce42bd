# BrickTrace::bricktrace, the library that other projects link. It is shared and exports the public API alone, so its
# volk, VMA and C++ runtime cannot clash with a host's. Our own programs and tests link the static parts instead.

file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/native/include/bricktrace/*.h)
set(parts bricktrace)
if(BRICKTRACE_READERS)
    list(PREPEND parts bricktrace_formats bricktrace_assets)
else()
    list(FILTER public_headers EXCLUDE REGEX "/(source|assets|entities)\\.h$")
endif()

# A function's declaration starts in the first column, and its name stands before the first parenthesis.
set(exports "")
foreach(header IN LISTS public_headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\n[A-Za-z_][A-Za-z0-9_ *]*[ *\n]bt_[a-z0-9_]+\\(" declarations "${text}")
    list(FILTER declarations EXCLUDE REGEX "^\n(static|typedef) ")
    list(TRANSFORM declarations REPLACE ".*[ *\n](bt_[a-z0-9_]+)\\($" "\\1")
    list(APPEND exports ${declarations})
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})

# CMake wants a source, though all the code comes from the parts.
file(CONFIGURE OUTPUT library/empty.c CONTENT "#include <bricktrace/result.h>\n")
add_library(bricktrace_shared SHARED ${PROJECT_BINARY_DIR}/library/empty.c)
add_library(BrickTrace::bricktrace ALIAS bricktrace_shared)
target_include_directories(bricktrace_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/native/include>)
target_link_libraries(bricktrace_shared PRIVATE ${parts})
# Parameter structs gain fields, so each minor version is another ABI.
set_target_properties(bricktrace_shared PROPERTIES OUTPUT_NAME bricktrace EXPORT_NAME bricktrace
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(BRICKTRACE_SANITIZE)
    # The sanitizers' static runtimes are for programs.
    set_target_properties(bricktrace_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(WIN32)
    list(JOIN exports "\n    " names)
    file(CONFIGURE OUTPUT library/exports.def CONTENT "EXPORTS\n    ${names}\n")
    target_sources(bricktrace_shared PRIVATE ${PROJECT_BINARY_DIR}/library/exports.def)
    target_link_options(bricktrace_shared PRIVATE -static)
    set_target_properties(bricktrace_shared PROPERTIES PREFIX "")
else()
    set(script ${PROJECT_BINARY_DIR}/library/exports.map)
    file(CONFIGURE OUTPUT ${script} CONTENT "{ global: ${exports}; local: *; };\n")
    list(TRANSFORM exports PREPEND LINKER:--undefined= OUTPUT_VARIABLE wanted)
    target_link_options(bricktrace_shared PRIVATE ${wanted} LINKER:--version-script=${script}
                        LINKER:--no-undefined-version LINKER:--as-needed)
    set_target_properties(bricktrace_shared PROPERTIES LINK_DEPENDS ${script})
endif()
