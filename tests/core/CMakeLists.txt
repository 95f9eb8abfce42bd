add_library(test_rig STATIC EXCLUDE_FROM_ALL rig.c)
target_link_libraries(test_rig PUBLIC test_support bricktrace)

# A test that traces rays runs once for each backend.
function(traced_test name)
    bricktrace_test(${name} gpu SOURCES test_${name}.c LIBRARIES test_rig ${ARGN})
    if(TARGET test_${name})
        add_test(NAME ${name}_compute COMMAND test_${name} compute)
        set_tests_properties(${name}_compute PROPERTIES LABELS gpu SKIP_RETURN_CODE 77 TIMEOUT 900)
    endif()
endfunction()

traced_test(geometry)
