// Keeps the chunks around a moving camera in a world, and the edits made to them. Needs no GPU.
// Workers load chunks, nearest first, and prepare their sections. The calls below are for one thread.
#pragma once

#include <bricktrace/entities.h>

#include "load/horizon.h"

typedef struct stream stream;

typedef struct stream_edit {
    int32_t position[3];
    bt_material material;
} stream_edit;

typedef struct stream_params {
    const input *from; // NULL: there are no blocks but those that get placed.
    bt_world *world;
    bt_assets *assets;
    int32_t radius;           // In chunks; negative for everything.
    const stream_edit *edits; // Made earlier. They are copied. Those outside the input's crop are kept, but not shown.
    size_t edit_count;
    horizon_loader *horizon; // With one, its limits replace the radius, and the workers also load far terrain.
    bt_entities *entities;   // May be NULL.
} stream_params;

typedef struct stream_stats {
    uint32_t loaded;  // Chunks that the input has, and the world now holds, in full or as far terrain.
    uint32_t waiting; // Chunks that are still to be read or looked for, and regions of far terrain.
    uint32_t edits;   // Blocks that were changed.
} stream_stats;

// What the parameters point to must outlive the stream.
bt_result stream_create(const stream_params *params, stream **out, bt_error *error);
void stream_destroy(stream **handle);
// The same, and takes its chunks and edits out of the world.
void stream_withdraw(stream **handle);

// Call it for every frame. Fails if a worker has.
bt_result stream_follow(stream *self, const double position[3], bt_error *error);
// The same, for a picture of that size. Far terrain needs this one.
bt_result stream_follow_camera(stream *self, const bt_camera *camera, uint32_t width, uint32_t height, bt_error *error);
stream_stats stream_get_stats(stream *self);

// Changes a block now, and again whenever its chunk is loaded anew. Refuses a chunk that is still to be loaded.
bt_result stream_set_block(stream *self, const int32_t position[3], bt_material material, bt_error *error);
// `out` has room for the `edits` of the statistics. They come in no order.
void stream_list_edits(stream *self, stream_edit *out);
