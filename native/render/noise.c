#include "render/noise.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

#include "base/vector.h"

#define PLANE_DEVIATION 0.235f // Of the sum of the plane's octaves.

enum {
    COARSEST_CELL = 32,
    BILLOW_CELLS = 4, // Along each side of the volume, in its coarser octave.
};

static uint32_t scramble(int x, int y, int z) {
    uint32_t key = (uint32_t)x * 0x8da6b343u + (uint32_t)y * 0xd8163841u + (uint32_t)z * 0xcb1ab31fu;
    key = (key ^ key >> 16) * 0x21f0aaadu;
    key = (key ^ key >> 15) * 0x735a2d97u;
    return key ^ key >> 15;
}

static float fade(float t) {
    return t * t * (3 - 2 * t);
}

// Perlin's, with cells of `side`.
static float gradient_noise(int x, int y, int side) {
    int wrap = NOISE_PLANE_SIDE / side - 1;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int column = x / side + (corner & 1), row = y / side + (corner >> 1);
        float dx = (float)x / (float)side - (float)column, dy = (float)y / (float)side - (float)row;
        uint32_t key = scramble(column & wrap, row & wrap, side);
        sum += (dx * ((float)(key & 255) - 127.5f) + dy * ((float)(key >> 24) - 127.5f)) / 127.5f *
               fade(1 - fabsf(dx)) * fade(1 - fabsf(dy));
    }
    return sum;
}

float bti_noise_plane(int x, int y) {
    static const float weights[] = {0.8f, 1, 0.55f, 0.25f};
    float sum = 0;
    // Each octave is moved, or all would be 0 on the coarsest one's corners.
    for (int i = 0; i < 4; i++)
        sum += weights[i] * gradient_noise((x + 37 * i) & (NOISE_PLANE_SIDE - 1), (y + 91 * i) & (NOISE_PLANE_SIDE - 1),
                                           COARSEST_CELL >> i);
    return erfcf(-sum / (PLANE_DEVIATION * sqrtf(2))) / 2;
}

// Worley's, with a point in each of `count` cubed cells: 1 at the points, and falling with the distance from them.
static float billows(const int at[3], int count) {
    float nearest = 1;
    for (int i = 0; i < 8; i++) {
        int cell[3];
        vec3 offset;
        for (int axis = 0; axis < 3; axis++) {
            float place = (float)(at[axis] * count) / NOISE_VOLUME_SIDE;
            cell[axis] = (int)floorf(place - 0.5f) + (i >> axis & 1);
            offset.at[axis] = (float)cell[axis] - place;
        }
        uint32_t key = scramble(cell[0] & (count - 1), cell[1] & (count - 1), (cell[2] & (count - 1)) + count * 64);
        for (int axis = 0; axis < 3; axis++)
            offset.at[axis] += 0.15f + 0.7f * (float)(key >> axis * 8 & 255) / 255;
        nearest = fminf(nearest, vec3_dot(offset, offset));
    }
    return 1 - sqrtf(nearest);
}

// They take 30 ms to work out, so a process does that once.
static uint8_t plane[BT_NOISE_PLANE_CELLS][4], volume[BT_NOISE_VOLUME_CELLS][8];

static void make_tables(void) {
    for (int i = 0; i < BT_NOISE_PLANE_CELLS; i++) {
        int x = i % NOISE_PLANE_SIDE, y = i / NOISE_PLANE_SIDE;
        const int wrap = NOISE_PLANE_SIDE - 1;
        uint8_t value = (uint8_t)lroundf(255 * bti_noise_plane(x, y));
        for (int corner = 0; corner < 4; corner++)
            plane[((y - (corner >> 1)) & wrap) * NOISE_PLANE_SIDE + ((x - (corner & 1)) & wrap)][corner] = value;
    }
    const int side = NOISE_VOLUME_SIDE;
    for (int i = 0; i < BT_NOISE_VOLUME_CELLS; i++) {
        const int at[3] = {i % side, i / side % side, i / side / side};
        float value =
            0.5f + 1.25f * (billows(at, BILLOW_CELLS) - 0.48f) + 0.6f * (billows(at, 2 * BILLOW_CELLS) - 0.48f);
        for (int corner = 0; corner < 8; corner++) {
            int cell = 0;
            for (int axis = 2; axis >= 0; axis--)
                cell = cell * side + ((at[axis] - (corner >> axis & 1)) & (side - 1));
            volume[cell][corner] = (uint8_t)lroundf(255 * fminf(fmaxf(value, 0), 1));
        }
    }
}

void bti_noise_fill(uint8_t out[BT_NOISE_BYTES]) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_tables);
    memcpy(out, plane, sizeof plane);
    memcpy(out + sizeof plane, volume, sizeof volume);
}
