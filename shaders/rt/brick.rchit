#version 460
#extension GL_GOOGLE_include_directive : require
#include "rt/instance.glsl"

hitAttributeEXT gpu_hit attributes;
layout(location = 0) rayPayloadInEXT Hit payload;

void main() {
    payload = Hit(attributes, gl_HitTEXT);
}
