#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the table of ggx_albedo, by integrating the very lobe that paths sample.
#include "lib/bsdf.glsl"
#include "lib/pixels.glsl"

void process_pixel(ivec2 pixel, uint index) {
    const uint SAMPLES = 1024u;
    float cosine = max(float(pixel.x) / (GGX_SIDE - 1), 0.01),
          alpha = max(square(float(pixel.y) / (GGX_SIDE - 1)), LEAST_ROUGHNESS);
    vec3 view = vec3(sqrt(max(1 - cosine * cosine, 0)), 0, cosine); // A GPU's 31.0 / 31 may be above 1.
    vec2 sum = vec2(0);
    for (uint i = 0u; i < SAMPLES; i++) {
        vec3 facet = ggx_sample_facet(view, alpha, vec2((float(i) + 0.5) / SAMPLES, to_unit(bitfieldReverse(i))));
        vec3 direction = reflect(-view, facet);
        float masking = 1 + ggx_lambda(view, alpha), edge = schlick_weight(dot(facet, view));
        if (direction.z > 1e-4)
            sum += vec2(1 - edge, edge) * masking / (masking + ggx_lambda(direction, alpha));
    }
    ColorsOut(push.target).at[index] = vec4(sum / SAMPLES, 0, 0);
}
