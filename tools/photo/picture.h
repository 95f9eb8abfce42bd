// One picture of a shot, from its tiles to strips that are ready to be written.
//
// A large picture is traced and developed tile by tile, with the exposure and bloom of a small overview. A small one is
// developed whole. It is traced whole too, unless it is made in parts, whose tiles give exactly the same values.
#pragma once

#include "photo/oidn.h"
#include "photo/photo.h"
#include "photo/tiles.h"

typedef struct picture_plan {
    const photo *camera;
    uint32_t width, height, samples;
    uint32_t tile_side; // 0: the default.
    float noise_limit;
    layer_set output;
    const struct json_t *effects;
    oidn *denoiser;      // NULL: our own.
    archive *checkpoint; // May be NULL.
    uint32_t part_count; // 0 unless it is made in parts.
    archive *parts;      // When they are being joined, all of them.
} picture_plan;

typedef struct picture_maker {
    picture_plan plan;
    double seconds;
    tile_layout traced, developed;
    layer_set traced_layers;
    bool develops; // Tracing does not give the displayed picture.
    layers overview, tile, strip;
    uint32_t next_tile; // To be developed.

    bool stopped;            // By the listener.
    uint32_t complete_tiles; // Traced ones.
    uint32_t resumed;        // The most samples that the checkpoint had for one.
    uint32_t samples;        // Of the tile that was stopped, or else of the last.
} picture_maker;

// End it even if this fails.
bt_result picture_begin(const picture_plan *plan, double seconds, picture_maker *out, bt_error *error);
void picture_end(picture_maker *self);

// An image_source's `next`. Once the listener has stopped it, the remaining tiles are what the checkpoint has of them,
// or else an enlargement of the overview. BT_ERROR_CANCELLED: it was stopped before there was anything to show.
bt_result picture_next_strip(void *user, const layers **strip, bt_error *error);
// All of them in one.
bt_result picture_gather(picture_maker *self, layers *out, bt_error *error);

// Traces those tiles of a part, counted from 0, that its file lacks. `count` gets how many it has in all.
bt_result picture_trace_part(picture_maker *self, uint32_t part, archive *file, uint32_t *count, bt_error *error);

// Layers as a record of an archive. `out` has been created with the same box and layers.
bt_result layers_store(const layers *self, archive *file, uint32_t number, uint32_t samples, bt_error *error);
bt_result layers_load(archive *file, uint32_t number, uint32_t samples, const layers *out, bt_error *error);
