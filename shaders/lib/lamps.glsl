// Point, spot and directional lights. They have no surface, so only light sampling finds them.
#ifndef LAMPS_GLSL
#define LAMPS_GLSL
#include "lib/sampler.glsl"

uint lamp_count() {
    return MESHES ? frame.lamp_count : 0u;
}

// The irradiance on a surface that faces the lamp, from the point `u` of its disc.
vec3 sample_lamp(uint index, vec3 position, vec2 u, out vec3 direction, out float t_max) {
    gpu_lamp lamp = Lamps(frame.lamps).at[index];
    bool directional = lamp.directional != 0u;
    vec3 offset = directional ? -lamp.direction : lamp.position - position;
    offset.y += float(dot(offset, offset) < 1e-12) * 1e-5; // A point on the lamp itself still needs a direction.
    float distance2 = dot(offset, offset);
    vec3 axis = offset * inversesqrt(distance2);
    offset += basis_around(axis) * vec3(sample_cosine(u).xy * lamp.radius, 0);
    direction = normalize(offset);
    t_max = directional ? MAX_DISTANCE : length(offset);
    float spot = smoothstep(lamp.dark_cosine, lamp.full_cosine, -dot(axis, lamp.direction));
    return lamp.intensity * spot / (directional ? 1 : max(distance2, square(lamp.radius)));
}

// One lamp, picked by what it would give without shadows; the irradiance is divided by that chance.
vec3 choose_lamp(vec3 position, vec2 u, out vec3 direction, out float t_max) {
    vec3 kept = vec3(0);
    float total = 0;
    direction = vec3(0, 1, 0);
    t_max = 0;
    for (uint i = 0u; i < lamp_count(); i++) {
        vec3 towards;
        float distance;
        vec3 irradiance = sample_lamp(i, position, u, towards, distance);
        total += max3(irradiance);
        if (max3(irradiance) > random() * total) {
            kept = irradiance / max3(irradiance);
            direction = towards;
            t_max = distance;
        }
    }
    return kept * total;
}

#endif
