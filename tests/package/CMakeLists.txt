# The installed library and the packages.
if(BRICKTRACE_SANITIZE OR NOT BRICKTRACE_INSTALL OR WIN32)
    return()
endif()

add_executable(package_write_save write_save.c)
target_link_libraries(package_write_save PRIVATE test_saves)
# The tests build these as other projects. Here they get our warnings and our linter.
add_executable(package_example ${PROJECT_SOURCE_DIR}/docs/example/pillar.c)
target_link_libraries(package_example PRIVATE BrickTrace::bricktrace)
add_executable(package_postcard ${PROJECT_SOURCE_DIR}/docs/example/postcard.c)
target_link_libraries(package_postcard PRIVATE BrickTrace::bricktrace)
add_executable(package_host host/host.cpp)
target_link_libraries(package_host PRIVATE BrickTrace::bricktrace)
set_target_properties(package_write_save package_example package_postcard package_host
                      PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

foreach(name archive fetched installed)
    add_test(NAME package_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(package_${name} PROPERTIES LABELS gpu SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
# Each builds the library again.
slow_tests(package_archive package_fetched)
