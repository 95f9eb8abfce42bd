# Compiles the shaders and writes embedded_shaders.c. The same SPIR-V is left in this folder for --shaders.

set(arrays "")
set(entries "")
set(outputs "")

# shader(NAME SOURCE [DEFINE...]): the extension of NAME is the stage.
macro(shader name source)
    string(REGEX REPLACE ".*\\." "" stage ${name})
    string(MAKE_C_IDENTIFIER ${name} identifier)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
    set(compile ${GLSLANG} --quiet --target-env vulkan1.2 -S ${stage} -I${CMAKE_CURRENT_SOURCE_DIR}
        ${ARGN} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    add_custom_command(OUTPUT ${output}.spv ${output}.inc
        COMMAND ${compile} -o ${output}.spv --depfile ${output}.d
        COMMAND ${CMAKE_COMMAND} -DSHADER=${output} -P ${PROJECT_SOURCE_DIR}/cmake/SpirvToC.cmake
        DEPENDS ${source} ${PROJECT_SOURCE_DIR}/cmake/SpirvToC.cmake DEPFILE ${output}.d
        COMMENT "Compiling ${name}" VERBATIM)
    list(APPEND outputs ${output}.inc)
    string(APPEND arrays "static const uint32_t ${identifier}[] =\n#include \"${name}.inc\"\n;\n")
    string(APPEND entries "    {\"${name}\", ${identifier}, sizeof ${identifier} - sizeof(uint32_t)},\n")
endmacro()

foreach(source trace/catcher trace/cost trace/depth trace/direct trace/view paths/bounce paths/eye paths/shadow)
    cmake_path(GET source FILENAME program)
    shader(${program}.rgen ${source}.glsl -DBACKEND_RT)
    shader(${program}.query.comp ${source}.glsl -DBACKEND_QUERY)
    shader(${program}.comp ${source}.glsl)
endforeach()
shader(brick.rint rt/brick.rint)
shader(nonempty.rint rt/brick.rint -DNONEMPTY)
shader(brick.rchit rt/brick.rchit)
shader(face.rahit rt/face.glsl -DANY_HIT)
shader(face.rchit rt/face.glsl)
shader(piece.rint rt/primitive.glsl -DEXACT)
shader(piece.rahit rt/primitive.glsl -DANY_HIT)
shader(piece.rchit rt/primitive.glsl)
shader(sky.rmiss rt/sky.rmiss)
file(GLOB passes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS passes/* paths/*.comp)
foreach(source ${passes})
    cmake_path(GET source FILENAME name)
    shader(${name} ${source})
endforeach()

file(CONFIGURE OUTPUT embedded_shaders.c CONTENT [[
#include "render/shaders.h"
@arrays@
const bti_embedded_shader bti_embedded_shaders[] = {
@entries@    {0},
};
]] @ONLY)
add_library(bricktrace_shaders OBJECT ${CMAKE_CURRENT_BINARY_DIR}/embedded_shaders.c ${outputs})
target_include_directories(bricktrace_shaders PRIVATE ../native)
