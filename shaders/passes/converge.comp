#version 460
#extension GL_GOOGLE_include_directive : require
// Adaptive sampling: stops each tile whose noise has fallen far enough. One invocation is one tile.
// A tile is judged as a whole, since a single pixel may not have met its rare bright paths yet, and since a GPU saves
// nothing until all the lanes of a wave have stopped.
#include "lib/pixels.glsl"

// Of one sample, as displayed. A tile this noisy stops exactly at the limit; a calmer one below it, a noisier one
// above.
const float USUAL_DEVIATION = 0.12;

void process_pixel(ivec2 tile, uint index) {
    ColorsOut progress = ColorsOut(frame.progress);
    float exposure = current_exposure();
    ivec2 low = tile * ivec2(TILE_WIDTH, TILE_HEIGHT),
          high = min(low + ivec2(TILE_WIDTH, TILE_HEIGHT), ivec2(frame.size));
    float sum = 0, samples = progress.at[pixel_index(low, frame.size)].z;
    for (int y = low.y; y < high.y; y++) {
        for (int x = low.x; x < high.x; x++) {
            vec4 pixel = progress.at[pixel_index(ivec2(x, y), frame.size)];
            // The slope of (v / (1 + v))^(1 / 2.2), which stands for the display's curve.
            float value = pixel.x * exposure + 0.005,
                  slope = exposure * pow(value / (1 + value), 1 / 2.2) / (2.2 * value * (1 + value));
            sum += max(pixel.y - square(pixel.x), 0) * square(slope);
        }
    }
    // The picture's error is least when each tile's samples are in proportion to its deviation, not to its variance.
    float deviation = sqrt(sum / float((high.x - low.x) * (high.y - low.y)));
    if (deviation * USUAL_DEVIATION > square(frame.noise_limit) * samples)
        return;
    for (int y = low.y; y < high.y; y++)
        for (int x = low.x; x < high.x; x++)
            progress.at[pixel_index(ivec2(x, y), frame.size)].w = 1;
}
