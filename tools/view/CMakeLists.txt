# `bricktrace view`. Included by tools/CMakeLists.txt, so paths start from there.

# What needs neither a window nor a GPU.
add_library(bricktrace_roaming STATIC view/bakery.c view/flight.c view/hand.c view/stream.c)
target_link_libraries(bricktrace_roaming PUBLIC bricktrace_scene)

target_sources(bricktrace_program PRIVATE view/command.c)
if(TARGET deps::sdl3)
    add_library(bricktrace_viewer STATIC
        view/controls.c view/host.c view/overlay.c view/panel.c view/screen.c view/viewer.c view/window.c)
    # Only its headers: window.h says why the library is not linked. Its folder may hold other versions of the headers
    # that we use, so it is searched last.
    get_target_property(sdl3_headers deps::sdl3 INTERFACE_INCLUDE_DIRECTORIES)
    get_target_property(sdl3_file deps::sdl3 INTERFACE_LINK_LIBRARIES)
    # A package has its own copy, which cmake/Package.cmake installs.
    if(BRICKTRACE_BUNDLE AND WIN32)
        set(sdl3_file SDL3.dll)
    elseif(BRICKTRACE_BUNDLE)
        set(sdl3_file $ORIGIN/../lib/bricktrace/libSDL3.so.0)
    endif()
    target_compile_options(bricktrace_viewer PRIVATE "-idirafter${sdl3_headers}")
    target_compile_definitions(bricktrace_viewer PRIVATE VK_NO_PROTOTYPES SDL_BUILD_PATH="${sdl3_file}")
    target_link_libraries(bricktrace_viewer PRIVATE bricktrace_roaming bricktrace_shot ${CMAKE_DL_LIBS})
    target_link_libraries(bricktrace_program PRIVATE bricktrace_viewer)
else()
    target_sources(bricktrace_program PRIVATE view/absent.c)
endif()
