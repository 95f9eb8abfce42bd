// Reads saves and schematics as columns of named blocks and entities. Needs no GPU, and never writes or locks a file.
#pragma once

#include <bricktrace/result.h>

BT_BEGIN_DECLS

// Past one of these a chunk is skipped, and a schematic is refused with BT_ERROR_LIMIT.
enum {
    BT_MAX_NBT_DEPTH = 512,
    BT_MAX_NBT_TAGS = 1 << 24,
    BT_MAX_STATE_LENGTH = 1023,
    BT_MAX_SECTION_STATES = 4096,
    BT_MAX_CHUNK_BYTES = 64 << 20,       // Packed or unpacked; also for level.dat.
    BT_MAX_ZIP_ENTRY_BYTES = 256 << 20,  // A region file inside a zip, unpacked.
    BT_MAX_SCHEMATIC_BYTES = 512 << 20,  // Packed or unpacked.
    BT_MAX_SCHEMATIC_SECTIONS = 1 << 17, // That its boxes touch: 2^29 blocks.
    BT_MAX_SCHEMATIC_STATES = 65535,
    BT_MAX_READ_THREADS = 64,
};

// Past one of these, or an NBT limit above, only that entity is skipped.
enum {
    BT_MAX_ENTITY_ID_LENGTH = 255,
    BT_MAX_PLAYERS = 1024, // Files of a save.
};

#define BT_PLAYER_ID "minecraft:player"

typedef struct bt_source bt_source;

typedef struct bt_source_params {
    // A save folder, its zip, its level.dat, a region folder, one .mca file, a server's folder, or a schematic.
    const char *path;
    // Default: the one that `path` lies in, else the only one there is, else "overworld". Ignored for a schematic.
    const char *dimension;
    bt_listener listener;
} bt_source_params;

// Fails for a save that has no finished chunk in the dimension.
bt_result bt_source_open(const bt_source_params *params, bt_source **out, bt_error *error);
void bt_source_close(bt_source **source);

typedef struct bt_source_info {
    const char *format;                 // "anvil", "sponge", "mcedit", "litematic" or "structure".
    const char *dimension;              // With its namespace; NULL for a schematic.
    uint64_t chunks;                    // Stored, finished or not.
    int32_t chunk_min[2], chunk_max[2]; // X and Z of those, inclusive.
    // A block column in a finished chunk, for a start: the spawn point if it is in one, else near the middle of them.
    int32_t focus[2];
    int32_t data_version;           // Of the schematic, or of the column at `focus`; 0 when it gives none.
    int32_t box_min[3], box_max[3]; // A schematic's stated extent in blocks, inclusive; 0 for a save.
    // The folder of the save's level.dat, resources.zip and datapacks, or the zip that holds it. For the Nether and the
    // End of a Bukkit server it is the main world's. NULL for a schematic and for loose region files.
    const char *save;
    const char *save_prefix; // That folder inside the zip: "" at its top, else ending in '/'. NULL outside a zip.
    // Region files that cannot be read at all, so that their chunks are in no other count. Opening warns of them.
    uint64_t skipped_regions;
} bt_source_info;

const bt_source_info *bt_source_get_info(const bt_source *source);

// A number that changes whenever the region of 32 x 32 chunks at `x` and `z` does; 0 if it has no chunk. It unpacks
// nothing. Safe from any thread.
uint64_t bt_source_region_stamp(bt_source *source, int32_t x, int32_t z);

typedef struct bt_source_section {
    int32_t y;
    // Such as "minecraft:oak_log[axis=y]": the name as stored, properties sorted, omitted defaults filled in.
    const char *const *states;
    uint32_t state_count;
    const uint16_t *blocks; // 4096 indices into `states` at y * 256 + z * 16 + x; NULL when there is one state.
    const char *const *biomes;
    uint32_t biome_count;       // 0 when none is stored.
    const uint8_t *biome_cells; // 64 indices into `biomes` at y * 16 + z * 4 + x; NULL when there is one biome.
} bt_source_section;

// An NBT tag. These calls take NULL, or a tag of another type, as one that is not there, so they can be chained.
typedef struct bt_tag bt_tag;

const bt_tag *bt_tag_get(const bt_tag *compound, const char *name);
// The tags in a compound, or in a list of anything but numbers. The first follows NULL, and NULL follows the last.
const bt_tag *bt_tag_next(const bt_tag *parent, const bt_tag *previous);
// Both give Java's modified UTF-8, with no terminator.
const char *bt_tag_name(const bt_tag *tag, size_t *length);
const char *bt_tag_string(const bt_tag *tag, size_t *length);
double bt_tag_number(const bt_tag *tag, double fallback);
// Of a list or an array.
uint32_t bt_tag_length(const bt_tag *tag);
double bt_tag_element(const bt_tag *tag, uint32_t index, double fallback);

typedef struct bt_source_entity {
    const char *id;       // As stored: "minecraft:cow", or "Cow" before 1.11.
    double position[3];   // Where it stands among the source's blocks. For a block entity, its block's lowest corner.
    int32_t data_version; // That its tags are spelled in. 0 before 1.9, and where a schematic gives none.
    bool moved;           // It is in a schematic, so the positions in its tags may be those of another world.
    const bt_tag *tags;   // All that is stored of it, with its passengers.
} bt_source_entity;

typedef struct bt_source_column {
    int32_t x, z;                      // Chunk coordinates.
    int32_t data_version;              // That of 1.13.2 for older blocks, which are given its states.
    const bt_source_section *sections; // Lowest first.
    uint32_t section_count;
    uint32_t worker; // Below BT_MAX_READ_THREADS. Calls that run at the same time never share it.
    // Only if asked for. The players of a save are among the entities, as BT_PLAYER_ID. In a schematic, what stands
    // where there are no blocks comes with a column near it.
    const bt_source_entity *entities, *block_entities;
    uint32_t entity_count, block_entity_count;
    int64_t inhabited_ticks; // How long players have been near it.
} bt_source_column;

typedef struct bt_read_params {
    bool bounded; // Only the chunks from `chunk_min` to `chunk_max`, inclusive.
    int32_t chunk_min[2], chunk_max[2];
    uint32_t threads; // Default: one per core.
    // Called for each finished chunk, from several threads at once. The column is valid only during the call.
    // A failure ends the read with that error.
    bt_result (*column)(void *user, const bt_source_column *column, bt_error *error);
    void *user;
    bool entities; // Also read entities and block entities. Damaged ones are skipped, with one warning for each file.
    bool quiet;    // Reports no progress, for a read that is part of a larger job.
} bt_read_params;

typedef struct bt_read_report {
    uint64_t full_chunks;
    uint64_t skipped_chunks; // The sum of the three below.
    uint64_t unfinished_chunks, damaged_chunks;
    uint64_t too_old_chunks; // From before 1.2.
} bt_read_report;

// A bad chunk is skipped and never stops the others. Warnings give the reasons: one for each file with damaged chunks,
// and one for all that are too old. Unfinished chunks ring every save, so they are only counted. `report` may be NULL.
// A save is read as it is now, so with a game running there may be chunks that `bt_source_info` does not cover.
bt_result bt_source_read(bt_source *source, const bt_read_params *params, bt_read_report *report, bt_error *error);

typedef struct bt_source_player {
    double eye[3];
    double yaw, pitch;     // As in bt_camera.
    const char *dimension; // With its namespace. It may be another than the source's.
} bt_source_player;

// The owner of a single-player world, or else the player who was saved last. Fails if there is none.
bt_result bt_source_get_player(bt_source *source, bt_source_player *out, bt_error *error);

typedef struct bt_summary_params {
    const int32_t (*probes)[3]; // X, Y and Z of the blocks to look up.
    uint32_t probe_count;
    uint32_t threads; // Default: one per core.
    bool entities;    // Also count entities and block entities.
} bt_summary_params;

typedef struct bt_block_count {
    const char *name; // Without properties.
    uint64_t count;
} bt_block_count;

// Covers finished chunks only. Air is `air`, `cave_air` and `void_air`.
typedef struct bt_source_summary {
    bt_read_report report;
    int32_t full_chunk_min[2], full_chunk_max[2]; // X and Z, inclusive.
    uint64_t non_air_blocks;
    int32_t block_min[3], block_max[3]; // Of the non-air blocks, inclusive; 0 when there is none.
    const bt_block_count *names;        // All but air, commonest first, ties by name.
    uint32_t name_count;
    // One state per probe. Never NULL: where nothing is stored it is "minecraft:air".
    const char *const *probes;
    uint32_t probe_count;
    // By id as stored, in the order of `names`. Passengers and players are not counted.
    const bt_block_count *entities, *block_entities;
    uint32_t entity_kinds, block_entity_kinds;
} bt_source_summary;

// Reads the whole source, a few chunks at a time. `params` may be NULL.
bt_result bt_source_summarize(bt_source *source, const bt_summary_params *params, bt_source_summary **out,
                              bt_error *error);
void bt_source_summary_free(bt_source_summary **summary);

BT_END_DECLS
