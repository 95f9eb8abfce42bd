// A straight connection to a light, tinted by the water and glass on its way.
#ifndef CONNECT_GLSL
#define CONNECT_GLSL
#include "lib/trace.glsl"

#include "lib/medium.glsl"

// With `to_surface`, gives what gets through as far as the first opaque surface, which is left in `last`;
// otherwise what gets through to `t_max`.
//
// Hits that come in any order cannot be tinted, so a ray that meets anything translucent starts again, in order.
vec3 connect(vec3 origin, vec3 direction, float t_max, uint medium, bool to_surface, out Hit last) {
    vec3 passed = vec3(1);
    float t_min = 0;
    bool ordered = to_surface || medium != AIR;
    for (int layer = 0; layer <= MAX_LAYERS; layer++) {
        last = trace(origin, direction, t_min, t_max, !ordered);
        if (missed(last))
            return passed * transmittance(medium, t_max - t_min);
        if (!lets_light_through(last))
            return to_surface ? passed * transmittance(medium, last.t - t_min) : vec3(0);
        if (!ordered) {
            ordered = true;
            continue;
        }
        passed *= transmittance(medium, last.t - t_min);
        // A light may itself be translucent, as a portal is.
        if (to_surface && Shapes(frame.shapes).at[last.what.entry & ENTRY_SHAPE_MASK].light.w > 0)
            return passed;
        Surface surface = locate(last, origin, direction, 0);
        Boundary boundary = boundary_at(last.what, surface, medium);
        passed *= boundary.filter_ * (1 - boundary.film) * (1 - unbent_reflectance(boundary, -dot(direction, surface.normal)));
        medium = boundary.behind;
        t_min = just_after(last.t);
    }
    return vec3(0);
}

#endif
