// Streams a dimension's chunks through all threads. They share an open region chunk by chunk, and a thread that finds
// none to take opens the next region, so memory depends on the threads and not on the save.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/anvil_entities.h"

typedef struct open_region {
    struct open_region *next;
    const bti_anvil_region *region;
    bti_region file;
    uint16_t slots[BT_REGION_SLOTS]; // The wanted ones.
    uint32_t count, taken, finished;
    uint32_t damaged, first_damaged_slot;
    bt_error first_damage;
    bti_entity_region entities;
} open_region;

// Guarded by the reading's lock.
typedef struct region_queue {
    const bti_anvil *anvil;
    bti_reading *reading;
    bti_anvil_regions regions; // The wanted ones.
    bti_arena paths;
    size_t next_region;
    open_region *open;
    uint32_t opening; // Threads that are about to add to `open`.
    pthread_cond_t opened;
} region_queue;

static bool wants_slot(const bti_reading *reading, const bti_anvil_region *region, uint32_t slot) {
    return bti_reading_wants(reading, bti_slot_x(region, slot), bti_slot_z(region, slot));
}

static uint32_t count_wanted(const bti_reading *reading, const bti_anvil_region *region) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
        count += bti_slot_stored(region, slot) && wants_slot(reading, region, slot);
    return count;
}

static const char *chunks_word(uint64_t count) {
    return count == 1 ? "chunk" : "chunks";
}

// Reads the table afresh, since a running game moves chunks. Gives NULL when there is nothing to read.
static bt_result load_region(const region_queue *q, const bti_anvil_region *region, open_region **out,
                             bt_error *error) {
    open_region *open = calloc(1, sizeof *open);
    if (!open)
        return bti_out_of_memory(error);
    open->region = region;
    bt_result result = bti_region_open(q->anvil->zip, region->path, false, &open->file, error);
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
        if (open->file.slots[slot] && wants_slot(q->reading, region, slot))
            open->slots[open->count++] = slot;
    if (open->count) {
        if (q->reading->store)
            bti_entity_region_open(q->anvil, region, q->reading->listener, &open->entities);
        *out = open;
        return BT_OK;
    }
    bti_region_close(&open->file);
    free(open);
    return result;
}

// This and the functions down to `work` are entered and left with the lock held.
static void open_next_region(region_queue *q) {
    const bti_anvil_region *region = &q->regions.items[q->next_region++];
    open_region *open = NULL;
    bt_error why;
    q->opening++;
    pthread_mutex_unlock(&q->reading->lock);
    bt_result result = load_region(q, region, &open, &why);
    pthread_mutex_lock(&q->reading->lock);
    q->opening--;
    pthread_cond_broadcast(&q->opened);

    if (open) {
        open->next = q->open;
        q->open = open;
    } else if (result == BT_ERROR_MEMORY) {
        bti_reading_fail(q->reading, result, &why);
    } else if (result != BT_OK && count_wanted(q->reading, region)) {
        uint32_t count = count_wanted(q->reading, region);
        bti_warn(q->reading->listener, "%s: skipped %u %s: %s", region->path, count, chunks_word(count), why.message);
        bti_reading_count(q->reading, BT_CHUNK_DAMAGED, count);
    }
}

static void close_region(region_queue *q, open_region *open) {
    const bti_anvil_region *region = open->region;
    if (open->damaged)
        bti_warn(q->reading->listener, "%s: skipped %u damaged %s%s chunk %d, %d: %s", region->path, open->damaged,
                 chunks_word(open->damaged), open->damaged > 1 ? ", starting with" : ",",
                 bti_slot_x(region, open->first_damaged_slot), bti_slot_z(region, open->first_damaged_slot),
                 open->first_damage.message);
    bti_entity_region_close(&open->entities, region, q->reading->listener);
    open_region **link = &q->open;
    while (*link != open)
        link = &(*link)->next;
    *link = open->next;
    bti_region_close(&open->file);
    free(open);
}

static void read_next_chunk(region_queue *q, open_region *open, bti_chunk_decoder *decoder,
                            bti_entity_decoder *entities, uint32_t worker) {
    const bt_read_params *params = q->reading->params;
    uint32_t slot = open->slots[open->taken++];
    pthread_mutex_unlock(&q->reading->lock);

    bti_chunk chunk;
    bt_error why = {0};
    bt_result result = bti_anvil_chunk(q->anvil, open->region, &open->file, slot, decoder, &chunk, &why);
    const bti_chunk_kind kind = result == BT_OK ? chunk.kind : BT_CHUNK_DAMAGED;
    if (result != BT_OK) {
        result = result == BT_ERROR_MEMORY ? result : BT_OK;
    } else if (kind == BT_CHUNK_FULL && params->column) {
        // Like the game, trust the slot over the chunk's own coordinates.
        chunk.column.x = bti_slot_x(open->region, slot);
        chunk.column.z = bti_slot_z(open->region, slot);
        chunk.column.worker = worker;
        if (q->reading->store)
            result = bti_anvil_entities(q->anvil, &open->entities, slot, q->reading->store, entities, &chunk, &why);
        if (result == BT_OK)
            result = params->column(params->user, &chunk.column, &why);
    }

    pthread_mutex_lock(&q->reading->lock);
    if (result != BT_OK)
        bti_reading_fail(q->reading, result, &why);
    if (kind == BT_CHUNK_DAMAGED && (open->damaged++ == 0 || slot < open->first_damaged_slot)) {
        open->first_damaged_slot = slot;
        open->first_damage = why;
    }
    bti_entity_region_count(&open->entities, entities);
    bti_reading_count(q->reading, kind, 1);
    if (++open->finished == open->count)
        close_region(q, open);
}

static void work(void *user) {
    region_queue *q = user;
    bti_chunk_decoder decoder = {0};
    bti_entity_decoder entities = {0};
    pthread_mutex_lock(&q->reading->lock);
    uint32_t worker = bti_reading_join(q->reading);
    while (q->reading->failure.code == BT_OK) {
        open_region *open = q->open;
        while (open && open->taken == open->count)
            open = open->next;
        if (open)
            read_next_chunk(q, open, &decoder, &entities, worker);
        else if (q->next_region < q->regions.count)
            open_next_region(q);
        else if (q->opening)
            pthread_cond_wait(&q->opened, &q->reading->lock);
        else
            break;
    }
    pthread_mutex_unlock(&q->reading->lock);
    bti_chunk_decoder_free(&decoder);
    bti_entity_decoder_free(&entities);
}

static bool wants_region(const bt_read_params *p, int32_t x, int32_t z) {
    return !p->bounded || (x >= p->chunk_min[0] >> 5 && x <= p->chunk_max[0] >> 5 && z >= p->chunk_min[1] >> 5 &&
                           z <= p->chunk_max[1] >> 5);
}

static bt_result add_new_region(void *user, const char *folder, const char *name, bt_error *error) {
    region_queue *q = user;
    int32_t at[2];
    // The game writes its names in lower case, and then no two are for one region.
    if (!bti_parse_region_name(name, at) || name[0] != 'r' || !strstr(name, ".mca") ||
        !wants_region(q->reading->params, at[0], at[1]) || bti_anvil_find_region(q->anvil, at[0], at[1]))
        return BT_OK;
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, folder, name, error));
    const bti_anvil_region region = {bti_arena_string(&q->paths, path, strlen(path)), at[0], at[1]};
    return region.path && BT_PUSH(q->regions, region) ? BT_OK : bti_out_of_memory(error);
}

// Adds those that the game may have made or filled since the save was opened. For a small area, trying their names is
// quicker than listing the folder.
static bt_result add_new_regions(region_queue *q, bt_error *error) {
    enum {
        SMALL_SIDE = 4
    };
    const bt_read_params *p = q->reading->params;
    const int32_t low[2] = {p->chunk_min[0] >> 5, p->chunk_min[1] >> 5};
    if (!p->bounded || (p->chunk_max[0] >> 5) - low[0] >= SMALL_SIDE || (p->chunk_max[1] >> 5) - low[1] >= SMALL_SIDE)
        return bti_list_folder(q->anvil->folder, add_new_region, q, error);
    for (int32_t z = low[1]; z <= p->chunk_max[1] >> 5; z++) {
        for (int32_t x = low[0]; x <= p->chunk_max[0] >> 5; x++) {
            char name[BT_REGION_NAME_SIZE];
            snprintf(name, sizeof name, "r.%d.%d.mca", x, z);
            BT_TRY(add_new_region(q, q->anvil->folder, name, error));
        }
    }
    return BT_OK;
}

static bt_result choose_regions(region_queue *q, bt_error *error) {
    for (size_t i = 0; i < q->anvil->regions.count; i++) {
        const bti_anvil_region *region = &q->anvil->regions.items[i];
        uint32_t count = wants_region(q->reading->params, region->x, region->z) ? count_wanted(q->reading, region) : 0;
        // On disk it may have gained chunks.
        bool wanted = count || (!q->anvil->zip && wants_region(q->reading->params, region->x, region->z));
        if (wanted && !BT_PUSH(q->regions, *region))
            return bti_out_of_memory(error);
        q->reading->total += count;
    }
    return q->anvil->folder ? add_new_regions(q, error) : BT_OK;
}

bt_result bti_anvil_read(const bti_anvil *anvil, bti_reading *reading, bt_error *error) {
    region_queue q = {.anvil = anvil, .reading = reading};
    pthread_cond_init(&q.opened, NULL);
    bt_result result = choose_regions(&q, error);
    if (result == BT_OK)
        result = bti_reading_run(reading, work, &q, error);
    pthread_cond_destroy(&q.opened);
    while (q.open)
        close_region(&q, q.open);
    free(q.regions.items);
    bti_arena_free(&q.paths);
    uint64_t too_old = reading->counts[BT_CHUNK_TOO_OLD];
    if (result == BT_OK && too_old)
        bti_warn(reading->listener, "skipped %" PRIu64 " %s from before 1.2. " BT_MCREGION_CURE, too_old,
                 chunks_word(too_old));
    return result;
}
