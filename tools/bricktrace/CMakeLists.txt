# Each command is a folder and a library. None links another, so none can include another's headers.
add_compile_definitions(PROGRAM="bricktrace")

tool_library(bricktrace_check check)
tool_library(bricktrace_devices devices)
tool_library(bricktrace_info info)
tool_library(bricktrace_render render)
tool_library(bricktrace_view view command.c)
target_link_libraries(bricktrace_render PUBLIC bricktrace_photo)
target_link_libraries(bricktrace_view PUBLIC bricktrace_photo)

add_executable(bricktrace_program main.c)
set_target_properties(bricktrace_program PROPERTIES OUTPUT_NAME bricktrace)
foreach(command check devices info render view)
    target_link_libraries(bricktrace_${command} PUBLIC bricktrace_cli)
    target_link_libraries(bricktrace_program PRIVATE bricktrace_${command})
endforeach()
if(WIN32)
    target_sources(bricktrace_program PRIVATE ../windows.rc)
endif()

# The parts of the viewer that need neither a window nor a GPU.
tool_library(bricktrace_roaming view block_edit.c spectator.c stream.c)
target_link_libraries(bricktrace_roaming PUBLIC bricktrace_load)

# Built either way, so that it is always compiled and linted.
tool_library(bricktrace_no_viewer view absent.c)
target_link_libraries(bricktrace_no_viewer PRIVATE bricktrace_cli)

if(TARGET deps::sdl3 AND TARGET deps::imgui)
    target_sources(bricktrace_view PRIVATE
        view/controls.c view/film.c view/gui.cpp view/hud.c view/overlay.c view/render_task.c view/saving.c
        view/sidebar.c view/sidebar_output.c view/sidebar_view.c view/swapchain.c view/viewer.c view/vulkan_device.c
        view/window.c view/world_map.c)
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
    target_compile_options(bricktrace_view PRIVATE "-idirafter${sdl3_headers}")
    target_compile_definitions(bricktrace_view PRIVATE VK_NO_PROTOTYPES SDL_BUILD_PATH="${sdl3_file}")
    target_link_libraries(bricktrace_view PRIVATE bricktrace_roaming deps::imgui)
else()
    target_link_libraries(bricktrace_view PRIVATE bricktrace_no_viewer)
endif()
