# CPack's archive. scripts/package gives the build static libraries, and this adds SDL3, which is loaded at run time.

if(NOT TARGET deps::imgui OR NOT TARGET deps::sdl3 OR NOT CMAKE_INSTALL_LIBDIR STREQUAL lib)
    message(FATAL_ERROR "A package needs the programs, SDL3, Dear ImGui and CMAKE_INSTALL_LIBDIR=lib. Use scripts/package.")
endif()

cmake_path(GET sdl3_LIBRARY PARENT_PATH sdl3_folder)
if(WIN32)
    install(PROGRAMS ${sdl3_folder}/../bin/SDL3.dll TYPE BIN)
    set(CPACK_GENERATOR ZIP)
else()
    # conda-forge's SDL3 needs its libiconv, and looks for it in its own folder.
    foreach(name libSDL3.so.0 libiconv.so.2)
        file(REAL_PATH ${sdl3_folder}/${name} file)
        install(PROGRAMS ${file} DESTINATION lib/bricktrace RENAME ${name})
        install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
            COMMAND \"${CMAKE_STRIP}\" \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/bricktrace/${name}\")")
    endforeach()
    set(CPACK_GENERATOR TGZ)
endif()

string(REGEX REPLACE "x86_64|AMD64" x64 processor ${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER bricktrace-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${processor} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
include(CPack)
