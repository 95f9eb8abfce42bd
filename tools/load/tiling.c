#include "load/tiling.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/map.h"
#include "base/system.h"

enum {
    RADIUS = 16,
    SIDE = 2 * RADIUS + 1,
};

typedef struct cells {
    uint16_t blocks[BT_SECTION_BLOCKS];
    uint8_t biomes[BT_SECTION_BIOME_CELLS];
} cells;

struct tiling {
    int32_t corner[2];                    // The chunk of columns[0][0].
    bt_source_column columns[SIDE][SIDE]; // By x, then z. Without sections where none is finished.
    int32_t low[2], size[2];              // Of the rectangle, from the corner.
    uint64_t stamp;                       // Of its columns.
    pthread_mutex_t lock;                 // Guards the rest while the input is read.
    bti_map names;
    BT_ARRAY(void *) memory;
};

// Memory that lasts as long as the tiling, or NULL.
static void *keep(tiling *self, const void *bytes, size_t size) {
    void *copy = BT_RESERVE(self->memory, self->memory.count + 1) ? malloc(size + 1) : NULL;
    if (copy)
        self->memory.items[self->memory.count++] = size ? memcpy(copy, bytes, size) : copy;
    return copy;
}

static const char *const *keep_names(tiling *self, const char *const *names, uint32_t count) {
    const char **copy = keep(self, names, count * sizeof *names);
    for (uint32_t i = 0; copy && i < count; i++) {
        void *entry = bti_map_find(&self->names, names[i], strlen(names[i]));
        entry = entry ? entry : bti_map_add(&self->names, names[i], strlen(names[i]), 1);
        if (!entry)
            return NULL;
        copy[i] = bti_map_key(entry);
    }
    return copy;
}

static bool keep_section(tiling *self, bt_source_section *section) {
    bt_source_section given = *section;
    section->states = keep_names(self, given.states, given.state_count);
    section->biomes = keep_names(self, given.biomes, given.biome_count);
    section->blocks = given.blocks ? keep(self, given.blocks, BT_SECTION_BLOCKS * sizeof *given.blocks) : NULL;
    section->biome_cells = given.biome_cells ? keep(self, given.biome_cells, BT_SECTION_BIOME_CELLS) : NULL;
    return section->states && section->biomes && !section->blocks == !given.blocks &&
           !section->biome_cells == !given.biome_cells;
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    return bytes ? bti_hash((uint64_t[]){hash, bti_hash(bytes, size)}, 2 * sizeof hash) : hash;
}

static uint64_t hash_column(const bt_source_column *column) {
    uint64_t hash = mix(0, (int32_t[]){column->x, column->z, column->data_version}, 3 * sizeof(int32_t));
    for (const bt_source_section *one = column->sections; one < column->sections + column->section_count; one++) {
        hash = mix(hash + (uint32_t)one->y, one->blocks, BT_SECTION_BLOCKS * sizeof *one->blocks);
        hash = mix(hash, one->biome_cells, BT_SECTION_BIOME_CELLS);
        for (uint32_t i = 0; i < one->state_count; i++)
            hash = mix(hash, one->states[i], strlen(one->states[i]));
        for (uint32_t i = 0; i < one->biome_count; i++)
            hash = mix(hash, one->biomes[i], strlen(one->biomes[i]));
    }
    return hash;
}

static bt_result keep_column(void *user, const bt_source_column *column, bt_error *error) {
    tiling *self = user;
    pthread_mutex_lock(&self->lock);
    bt_source_section *sections = keep(self, column->sections, column->section_count * sizeof *sections);
    bool kept = sections != NULL;
    for (uint32_t i = 0; kept && i < column->section_count; i++)
        kept = keep_section(self, &sections[i]);
    bt_source_column *copy = &self->columns[column->x - self->corner[0]][column->z - self->corner[1]];
    *copy = *column;
    copy->sections = sections;
    pthread_mutex_unlock(&self->lock);
    return kept ? BT_OK : bti_out_of_memory(error);
}

// Tries the rectangles whose lowest corner is (x, z).
static void grow_rectangles(tiling *self, int32_t x, int32_t z) {
    bool anchored = self->columns[RADIUS][RADIUS].sections != NULL;
    for (int32_t width = 1, depth = SIDE - z; x + width <= SIDE && depth; width++) {
        int32_t run = 0;
        while (run < depth && self->columns[x + width - 1][z + run].sections)
            run++;
        depth = run;
        bool holds_anchor = x <= RADIUS && RADIUS < x + width && z <= RADIUS && RADIUS < z + depth;
        if ((holds_anchor || !anchored) && width * depth > self->size[0] * self->size[1]) {
            memcpy(self->low, (int32_t[]){x, z}, sizeof self->low);
            memcpy(self->size, (int32_t[]){width, depth}, sizeof self->size);
        }
    }
}

bt_result tiling_create(const input *from, const double anchor[2], tiling **out, bt_error *error) {
    tiling *self = *out = calloc(1, sizeof *self);
    if (!self)
        return bti_out_of_memory(error);
    self->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    for (int axis = 0; axis < 2; axis++)
        self->corner[axis] = (int32_t)floor(anchor[axis] / 16) - RADIUS;
    bt_read_report report;
    bt_result result =
        input_read(from, &(chunk_area){{anchor[0], anchor[1]}, RADIUS}, keep_column, self, &report, error);
    for (int32_t i = 0; result == BT_OK && i < SIDE * SIDE; i++)
        grow_rectangles(self, i / SIDE, i % SIDE);
    for (int32_t i = 0; i < self->size[0] * self->size[1]; i++)
        self->stamp += hash_column(&self->columns[self->low[0] + i / self->size[1]][self->low[1] + i % self->size[1]]);
    if (result != BT_OK)
        tiling_destroy(out);
    return result;
}

void tiling_destroy(tiling **handle) {
    tiling *self = *handle;
    if (!self)
        return;
    while (self->memory.count)
        free(self->memory.items[--self->memory.count]);
    free(self->memory.items);
    bti_map_free(&self->names);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *handle = NULL;
}

const int32_t *tiling_size(const tiling *self) {
    return self->size;
}

uint64_t tiling_stamp(const tiling *self) {
    return self->stamp | 1;
}

// The place in `columns` that a chunk coordinate copies.
static int32_t fold(const tiling *self, int axis, int32_t chunk, bool *mirrored) {
    int32_t size = self->size[axis], along = (chunk - self->corner[axis] - self->low[axis]) % (2 * size);
    along += along < 0 ? 2 * size : 0;
    *mirrored = along >= size;
    return self->low[axis] + (*mirrored ? 2 * size - 1 - along : along);
}

// Four blocks at a time.
static void mirror_blocks(const uint16_t *from, const bool mirrored[2], uint16_t *to) {
    for (size_t i = 0; i < BT_SECTION_BLOCKS; i += 4) {
        uint64_t four;
        memcpy(&four, from + (i ^ (size_t)(mirrored[0] * 12 | mirrored[1] * 15 << 4)), sizeof four);
        if (mirrored[0])
            four = four << 48 | (four & 0xffff0000) << 16 | (four >> 16 & 0xffff0000) | four >> 48;
        memcpy(to + i, &four, sizeof four);
    }
}

// Only places are mirrored. Stairs and the like keep their facing, which costs a ray the same.
static bt_source_section mirror(bt_source_section section, const bool mirrored[2], cells *storage) {
    if (!mirrored[0] && !mirrored[1])
        return section;
    if (section.blocks)
        mirror_blocks(section.blocks, mirrored, storage->blocks);
    for (int i = 0; section.biome_cells && i < BT_SECTION_BIOME_CELLS; i++)
        storage->biomes[i] = section.biome_cells[i ^ (mirrored[0] * 3 | mirrored[1] * 3 << 2)];
    section.blocks = section.blocks ? storage->blocks : NULL;
    section.biome_cells = section.biome_cells ? storage->biomes : NULL;
    return section;
}

typedef struct tile_read {
    const tiling *tiles;
    const bt_read_params *params;
    int64_t width;
} tile_read;

static bt_result read_column(void *user, int64_t index, uint32_t worker, bt_error *error) {
    const tile_read *work = user;
    int32_t x = work->params->chunk_min[0] + (int32_t)(index % work->width);
    int32_t z = work->params->chunk_min[1] + (int32_t)(index / work->width);
    bool mirrored[2];
    bt_source_column column =
        work->tiles->columns[fold(work->tiles, 0, x, &mirrored[0])][fold(work->tiles, 1, z, &mirrored[1])];
    bt_source_section *sections = malloc((column.section_count + 1) * (sizeof *sections + sizeof(cells)));
    if (!sections)
        return bti_out_of_memory(error);
    cells *storage = (cells *)(sections + column.section_count);
    for (uint32_t i = 0; i < column.section_count; i++)
        sections[i] = mirror(column.sections[i], mirrored, &storage[i]);
    column = (bt_source_column){x, z, column.data_version, sections, column.section_count, worker};
    bt_result result = work->params->column(work->params->user, &column, error);
    free(sections);
    return result;
}

bt_result tiling_read(const tiling *self, const bt_read_params *params, bt_read_report *report, bt_error *error) {
    tile_read work = {
        .tiles = self, .params = params, .width = (int64_t)params->chunk_max[0] - params->chunk_min[0] + 1};
    int64_t count = work.width * ((int64_t)params->chunk_max[1] - params->chunk_min[1] + 1);
    BT_TRY(bti_run_items(params->threads, count, read_column, &work, error));
    *report = (bt_read_report){.full_chunks = (uint64_t)count};
    return BT_OK;
}
