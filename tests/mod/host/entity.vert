#version 450
// A square from -1 to 1 in X and Y, as a strip of two triangles.

layout(push_constant) uniform Entity {
    mat4 transform;
};

void main() {
    gl_Position = transform * vec4((gl_VertexIndex & 1) * 2 - 1, (gl_VertexIndex & 2) - 1, 0, 1);
}
