# The mod's native library. It is built only where JAVA_HOME names a JDK, so the programs need no Java.
# A Linux JDK's headers also serve a cross-build: the JNI types are the same size on every 64-bit target.
set(jdk_include "$ENV{JAVA_HOME}/include")
file(GLOB jni_md "${jdk_include}/*/jni_md.h")
if(NOT jni_md OR BRICKTRACE_SANITIZE OR NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()
cmake_path(GET jni_md PARENT_PATH jni_md_directory)

add_library(bricktrace_jni MODULE bridge.c check_calls.c far_calls.c frame.c handles.c mesh_calls.c
            renderer_calls.c wire.c world_calls.c)
target_include_directories(bricktrace_jni SYSTEM PRIVATE ${jdk_include} ${jni_md_directory})
target_link_libraries(bricktrace_jni PRIVATE bricktrace bricktrace_base deps::vulkan)
if(WIN32)
    set_target_properties(bricktrace_jni PROPERTIES PREFIX "")
    target_sources(bricktrace_jni PRIVATE exports.def)
    target_link_options(bricktrace_jni PRIVATE -static)
else()
    target_link_options(bricktrace_jni PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                        LINKER:--no-undefined LINKER:--as-needed)
endif()
