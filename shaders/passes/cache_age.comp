#version 460
#extension GL_GOOGLE_include_directive : require
// Lets the radiance cache forget: gradually, a part of it in each frame; and at once near an edit.
// One invocation is one entry, counted from `push.first_row`.
#include "paths/cache.glsl"

// Blocks. An edit that lets light in or shuts it out changes the light of a whole room.
const float EDIT_REACH = 16;

void main() {
    uint entry = LAUNCH_INDEX + push.first_row;
    if (Uvec4sOut(frame.cache_sums).at[entry].w == 0u)
        return;
    uvec4 sums = Uvec4sOut(frame.cache_sums).at[entry];
    // `push.index` is the number of frames that it has aged by.
    float kept = exp(-float(push.index) / min(frame.history_limit, 64));
    uint weight = uint(float(sums.w) * kept);
    vec3 position = tagged_position(Words(frame.cache_tags).at[entry]);
    bool far = max3(abs(position - frame.camera.eye)) > CACHE_REACH;
    if (float(weight) < SAMPLE_WEIGHT / 4 || far || edited_near(position, EDIT_REACH)) {
        weight = 0u;
        WordsOut(frame.cache_tags).at[entry] = 0u;
    }
    Uvec4sOut(frame.cache_sums).at[entry] = uvec4(vec3(sums.rgb) * (float(weight) / float(sums.w)) + 0.5, weight);
}
