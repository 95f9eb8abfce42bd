# What was released as 0.1.0 keeps working. The lists and files here record that release, so a change that one of these
# tests refuses is mended in the code. The mod's ReleasedTest and tests/package read some of them too.
add_library(test_released_keys STATIC keys.c)
target_compile_definitions(test_released_keys PUBLIC RELEASED="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_released_keys PUBLIC test_programs)

bricktrace_test(released_commands cpu SOURCES test_commands.c LIBRARIES test_released_keys)
bricktrace_test(released_scenes gpu SOURCES test_scenes.c LIBRARIES test_released_keys)

if(NOT BRICKTRACE_SANITIZE)
    find_program(PYTHON python3)
    if(PYTHON)
        add_test(NAME released_c_api COMMAND ${PYTHON} c_api.py ${PROJECT_SOURCE_DIR}/native/include c-api.txt
                 WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    else()
        add_test(NAME released_c_api COMMAND sh -c "echo 'Skipped: python3 is not installed'; exit 77")
    endif()
    set_tests_properties(released_c_api PROPERTIES SKIP_RETURN_CODE 77)
endif()
