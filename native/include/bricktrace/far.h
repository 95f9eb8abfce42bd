// Far terrain: what lies beyond a world's columns, in cells of 2 to 32 blocks. Needs no GPU.
// A renderer shows it if it was created with `far_terrain`. Every call but destroy is safe from any thread.
//
// It fills in wherever the world has no finished column. While it exists, a finished column that the host removes
// stays in the world until bt_far_work or bt_far_settle has put far terrain in its place, so that no hole opens.
#pragma once

#include <bricktrace/world.h>

BT_BEGIN_DECLS

typedef struct bt_far_terrain bt_far_terrain;

enum {
    BT_MAX_FAR_RADIUS = 1024,    // Chunks.
    BT_MAX_FAR_DISTANCE = 24576, // Blocks that a ray travels in a renderer with far terrain.
    BT_MAX_FAR_LEVEL = 5,        // A cell of level L is 2 to the L blocks wide.
    BT_REGION_CHUNKS = 32,       // Along each side. Terrain is read, cached and shown by regions.
};

// A chunk whose blocks are fetched on demand, since most of its sections lie underground and are never looked at.
typedef struct bt_far_column {
    int32_t x, z;
    const int32_t *section_ys; // Of the sections that may hold a block, lowest first.
    uint32_t section_count;
    // Fills all of both arrays, as in bt_section_desc, for the section at `section_ys[index]`.
    bt_result (*fetch)(void *user, uint32_t index, bt_material blocks[BT_SECTION_BLOCKS],
                       bt_biome_colors biomes[BT_SECTION_BIOME_CELLS], bt_error *error);
    void *user;
} bt_far_column;

// A region that is being read.
typedef struct bt_far_region bt_far_region;

// Reduces a chunk of that region. Safe from several threads, for different chunks.
bt_result bt_far_region_add(bt_far_region *region, const bt_far_column *column, bt_error *error);

// Where terrain comes from, by region coordinates. Both are called from several threads at once.
typedef struct bt_far_source {
    // A number that changes whenever the region's blocks or their looks do; 0 if there is no such region.
    uint64_t (*stamp)(void *user, int32_t x, int32_t z);
    // Calls bt_far_region_add for each of the region's chunks.
    bt_result (*read)(void *user, int32_t x, int32_t z, bt_far_region *region, bt_error *error);
    void *user;
} bt_far_source;

typedef struct bt_far_params {
    // Without one, the terrain remembers the world's own finished columns, as they were when they were removed or when
    // the terrain was destroyed.
    bt_far_source source;
    // The folder that keeps reduced regions between runs; it is created. Default: they are kept in memory alone.
    // A file that is damaged or of another version counts as missing. If none can be written, there is one warning.
    const char *cache;
    const char *name;     // Any text that tells this world and dimension from others in that folder.
    uint64_t cache_limit; // Bytes, of the whole folder. The files that were used longest ago go. Default 2 GiB.
    bool keep_caves;      // For a dimension that is seen from under a roof or from below: the Nether, the End.
    bt_listener listener;
} bt_far_params;

// A world has one far terrain at a time, and must outlive it.
bt_result bt_far_create(bt_world *world, const bt_far_params *params, bt_far_terrain **out, bt_error *error);
// Writes what the cache still lacks, and takes the terrain out of the world. It may take a second.
void bt_far_destroy(bt_far_terrain **handle);

typedef struct bt_far_view {
    double position[3];
    uint32_t radius; // Chunks from the camera's, as a square, up to BT_MAX_FAR_RADIUS. 0 shows nothing.
    // Chunks from the camera at which cells of 2 blocks are fine enough. Their size doubles with the distance.
    // From 1 to 65,536. Default 32.
    double detail;
    // For a narrow field of view: within `spread` degrees to each side of `yaw`, the detail is `zoom` times as great.
    double zoom, yaw, spread;
    uint32_t level; // Unless 0, that of all terrain, whatever its distance: for an orthographic picture.
} bt_far_view;

// The detail at which a cell is one to two pixels, in a picture of that height and vertical field of view in degrees.
double bt_far_detail(double fov, uint32_t height);
// The level that the view wants for a chunk, or -1 past its radius. Those of level 0 are for the host to load in full;
// where it does not, they get level 1.
int bt_far_level(const bt_far_view *view, int32_t x, int32_t z);

// Only notes the view, so it can be called in every frame. Workers follow once it has moved by a chunk or so.
bt_result bt_far_set_view(bt_far_terrain *terrain, const bt_far_view *view, bt_error *error);

// Brings one region up to date, the nearest first. Call it from worker threads until `worked` is false, and again
// after each frame, or a few times a second.
bt_result bt_far_work(bt_far_terrain *terrain, bool *worked, bt_error *error);
// Does all that the view needs, on all cores. The result does not depend on earlier views. The listener gets the
// progress, and may stop it. A second renderer that is given the world needs this, or bt_far_work, again.
bt_result bt_far_settle(bt_far_terrain *terrain, const bt_far_view *view, bt_error *error);

// Without a source: remembers the columns that the world has now, and writes all that the cache lacks, as destroying
// does. Those that were removed are written within half a minute anyway. It takes a while, so call it on a worker.
bt_result bt_far_save(bt_far_terrain *terrain, bt_error *error);

typedef struct bt_far_stats {
    uint64_t chunks;          // Shown as far terrain.
    uint32_t waiting_regions; // For bt_far_work, or being worked on.
    uint64_t regions_read;    // From the source, so far.
    uint64_t regions_cached;  // Loads from the cache, so far.
} bt_far_stats;

void bt_far_get_stats(bt_far_terrain *terrain, bt_far_stats *out);

BT_END_DECLS
