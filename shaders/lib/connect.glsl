// A straight connection to a light, tinted by the water and glass on its way. The caller traces each stretch.
#ifndef CONNECT_GLSL
#define CONNECT_GLSL
#include "lib/trace.glsl"

#include "lib/medium.glsl"

struct Connection {
    vec3 passed;
    float t_min;
    uint medium;
    int layers;
    // The next ray must find the nearest hit. Hits that come in any order cannot be tinted, so a ray that meets
    // anything translucent starts again, in order.
    bool ordered;
    bool crossing; // The last hit is a layer for cross_layer.
};

// `to_surface`: the light is a surface that the ray must hit.
Connection start_connection(uint medium, bool to_surface) {
    return Connection(vec3(1), 0, medium, 0, to_surface || medium != AIR, false);
}

// Takes what a ray found; `arrived` if that is the light. Returns whether another ray must follow.
bool advance(inout Connection connection, Hit hit, bool arrived) {
    connection.crossing = connection.ordered;
    if (!missed(hit) && !arrived && (!lets_light_through(hit) || ++connection.layers > MAX_LAYERS)) {
        connection.passed = vec3(0);
        return false;
    }
    connection.passed *= transmittance(connection.medium, hit.t - connection.t_min);
    connection.ordered = true;
    return !missed(hit) && !arrived;
}

void cross_layer(inout Connection connection, Hit hit, Surface surface, vec3 direction) {
    Boundary boundary = boundary_at(hit.what, surface, connection.medium);
    float mirrored = unbent_reflectance(boundary, -dot(direction, surface.normal));
    connection.passed *= boundary.filter_ * (1 - boundary.film) * (1 - mirrored);
    connection.medium = boundary.behind;
    connection.t_min = just_after(hit.t);
}

#endif
