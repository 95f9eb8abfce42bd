#version 460
#extension GL_GOOGLE_include_directive : require
// Fills the sky's table: Rayleigh and Mie scattering with ozone, around a planet of the Earth's size.
// Light that scatters more than once is taken as even in all directions. Lengths are kilometres.
#include "lib/frame.glsl"

layout(local_size_x = GROUP_LANES) in;

const float GROUND = 6360, TOP = 6460;
const vec3 RAYLEIGH = vec3(5.8e-3, 13.5e-3, 33.1e-3), OZONE = vec3(0.65e-3, 1.88e-3, 0.085e-3);
const vec3 LIGHTNING = vec3(0.4, 0.45, 0.65);
const vec3 END_LIGHT = vec3(0.5, 0.41, 0.6);
const float MIE = 6e-3;

// White ground at noon comes to about 1. The sky and the moon are brighter than the real ones, so that shade and
// night stay readable without a local tone mapper.
const vec3 SUN = vec3(3.6, 3.4, 3.25), MOON = vec3(0.026, 0.036, 0.06), NIGHT_SKY = vec3(0.0016, 0.0026, 0.0058);
const float SKY_GAIN = 2.1;

// Air, haze and ozone.
vec3 densities(vec3 point) {
    float height = max(length(point) - GROUND, 0);
    return vec3(exp(-height / 8), exp(-height / 1.2), max(1 - abs(height - 25) / 15, 0));
}

vec3 extinction(vec3 amounts) {
    return RAYLEIGH * amounts.x + MIE * 1.1 * amounts.y + OZONE * amounts.z;
}

float distance_to_space(vec3 point, vec3 direction) {
    float along = dot(point, direction);
    return -along + sqrt(max(along * along - dot(point, point) + TOP * TOP, 0));
}

vec3 transmittance_to_space(vec3 point, vec3 direction) {
    const int STEPS = 8;
    float length_ = distance_to_space(point, direction);
    vec3 amounts = vec3(0);
    for (int i = 0; i < STEPS; i++) {
        float at = (i + 0.5) / STEPS;
        amounts += densities(point + direction * length_ * at * at) * (2 * at * length_ / STEPS);
    }
    // The planet's shadow, with a soft edge that stands for twilight.
    float radius = length(point), horizon = -sqrt(max(1 - square(GROUND / radius), 0));
    return exp(-extinction(amounts)) * smoothstep(-0.05, 0.02, dot(point, direction) / radius - horizon);
}

vec3 scattered(vec3 direction, vec3 light) {
    const int STEPS = 14;
    const float G = 0.78;
    vec3 eye = vec3(0, GROUND + 0.5, 0), sum = vec3(0), passed = vec3(1);
    float length_ = distance_to_space(eye, direction), cosine = dot(direction, light);
    float rayleigh = 3 / (16 * PI) * (1 + cosine * cosine),
          mie = (1 - G * G) / (4 * PI * pow(1 + G * G - 2 * G * cosine, 1.5));
    for (int i = 0; i < STEPS; i++) {
        float at = (i + 0.5) / STEPS;
        vec3 point = eye + direction * length_ * at * at, amounts = densities(point), lost = extinction(amounts);
        vec3 once = transmittance_to_space(point, light) * (RAYLEIGH * amounts.x * rayleigh + MIE * amounts.y * mie);
        vec3 again = transmittance_to_space(point + vec3(0, 18, 0), light) * vec3(0.006, 0.013, 0.03) *
                     (RAYLEIGH * amounts.x + MIE * amounts.y);
        vec3 kept = exp(-lost * (2 * at * length_ / STEPS));
        sum += passed * (once + again) * (1 - kept) / max(lost, 1e-9);
        passed *= kept;
    }
    return sum;
}

vec3 moonlight() {
    return MOON * (0.6 + 0.4 * cos(2 * PI * frame.env.moon_phase));
}

vec3 radiance(vec3 direction) {
    if (frame.env.kind != SKY_OVERWORLD)
        return frame.env.sky_radiance;
    vec3 sun = vec3(length(frame.env.sun.xz), frame.env.sun.y, 0);
    vec3 clear = scattered(direction, sun) * SUN * SKY_GAIN + NIGHT_SKY * (2 - direction.y) * (0.5 + moonlight().b * 8);
    float overcast = luminance(NIGHT_SKY) + 0.3 * smoothstep(-0.15, 0.7, frame.env.sun.y);
    float grey = max(frame.env.rain * 0.92, smoothstep(0.6, 1.3, frame.env.cloud_cover) * 0.8);
    return mix(clear, vec3(0.92, 1, 1.12) * overcast, grey) + LIGHTNING * frame.env.lightning;
}

vec3 irradiance(float height) {
    if (frame.env.kind != SKY_OVERWORLD)
        return frame.env.kind == SKY_END ? END_LIGHT * (1 + 2 * frame.env.lightning) : vec3(0);
    vec3 source = frame.env.light == frame.env.sun ? SUN : moonlight();
    return source * transmittance_to_space(vec3(0, GROUND + height, 0), frame.env.light);
}

vec3 entry(int index) {
    if (index == SKY_LIGHT)
        return irradiance(0.5) * smoothstep(-0.03, 0.03, frame.env.light.y) * square(1 - frame.env.rain);
    if (index == SKY_CLOUD_LIGHT)
        return irradiance(1.2) * (1 - 0.9 * frame.env.rain);
    vec3 sum = vec3(0);
    int count = index == SKY_AMBIENT ? 16 : 1;
    for (int i = 0; i < count; i++) {
        vec2 at = vec2(index % SKY_SIDE, index / SKY_SIDE) / (SKY_SIDE - 1);
        if (index == SKY_AMBIENT)
            at = vec2((i % 4 + 0.5) / 4, pow((i / 4 + 0.5) / 4, 0.25)); // Weighted by the cosine.
        float y = at.y * at.y, across = sqrt(max(1 - y * y, 0));
        sum += radiance(vec3(cos(at.x * PI) * across, y, sin(at.x * PI) * across));
    }
    return sum / count;
}

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (index < SKY_ENTRIES)
        ColorsOut(push.target).at[index] = vec4(entry(index), 0);
}
