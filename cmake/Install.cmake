# What `cmake --install` gives. Every path in it is relative, so the result can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS bricktrace_shared EXPORT BrickTrace INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${public_headers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/bricktrace)
if(BRICKTRACE_PROGRAMS)
    install(TARGETS bricktrace_program bricktrace_rtbench)
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/BrickTrace)
install(EXPORT BrickTrace NAMESPACE BrickTrace:: FILE BrickTraceTargets.cmake DESTINATION ${config_folder})
configure_package_config_file(cmake/BrickTraceConfig.cmake.in library/BrickTraceConfig.cmake
                              INSTALL_DESTINATION ${config_folder} NO_SET_AND_CHECK_MACRO)
# What was written against one version builds against every later one.
write_basic_package_version_file(library/BrickTraceConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/library/BrickTraceConfig.cmake
              ${PROJECT_BINARY_DIR}/library/BrickTraceConfigVersion.cmake DESTINATION ${config_folder})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/bricktrace.pc.in library/bricktrace.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/library/bricktrace.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# Not CMAKE_INSTALL_DOCDIR, which may be named after a parent project.
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/bricktrace)
install(FILES LICENSE README.md DESTINATION ${doc_folder})
install(DIRECTORY docs ${PROJECT_BINARY_DIR}/licenses DESTINATION ${doc_folder})
