// Streams a dimension's chunks through all threads. They share an open region chunk by chunk, and a thread that finds
// none to take opens the next region, so memory depends on the threads and not on the save.
#include <inttypes.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/anvil.h"

typedef struct open_region {
    struct open_region *next;
    const bt_anvil_region *region;
    bt_region file;
    uint16_t slots[BT_REGION_SLOTS]; // The wanted ones.
    uint32_t count, taken, finished;
    uint32_t damaged, first_damaged_slot;
    bt_error first_damage;
} open_region;

// Guarded by the reading's lock.
typedef struct queue {
    const bt_anvil *anvil;
    bt_reading *reading;
    size_t next_region;
    open_region *open;
    uint32_t opening; // Threads that are about to add to `open`.
    pthread_cond_t opened;
} queue;

static uint64_t hash_chunk(const bt_document *document, int compression) {
    return bt_hash(document->packed.items, document->packed.count) + compression;
}

static bt_result parse_chunk(bt_chunk_decoder *decoder, int compression, const bt_tag **root, bt_error *error) {
    if (decoder->refusal.code != BT_OK && decoder->refused_hash == hash_chunk(&decoder->document, compression))
        return bt_fail(error, BT_ERROR_LIMIT, "%s", decoder->refusal.message);
    bt_error why;
    bt_result result = bt_document_parse(&decoder->document, compression, BT_MAX_CHUNK_BYTES, root, &why);
    if (result == BT_ERROR_LIMIT) {
        decoder->refused_hash = hash_chunk(&decoder->document, compression);
        decoder->refusal = why;
    }
    return result == BT_OK ? BT_OK : bt_fail(error, result, "%s", why.message);
}

bt_result bt_anvil_chunk(const bt_anvil *anvil, const bt_anvil_region *region, const bt_region *file, uint32_t slot,
                         bt_chunk_decoder *decoder, bt_chunk_kind *kind, bt_source_column *column, bt_error *error) {
    int compression;
    bool external;
    BT_TRY(bt_region_read(file, slot, &decoder->document.packed, &compression, &external, error));
    if (external) {
        const int32_t position[2] = {bt_slot_x(region, slot), bt_slot_z(region, slot)};
        const char *path = bt_map_find(&anvil->external, position, sizeof position);
        if (!path)
            return bt_fail(error, BT_ERROR_IO, "its file c.%d.%d.mcc is missing", position[0], position[1]);
        BT_TRY(bt_load_file(anvil->zip, path, BT_MAX_CHUNK_BYTES, &decoder->document.packed, error));
    }
    const bt_tag *root = NULL;
    BT_TRY(parse_chunk(decoder, compression, &root, error));
    bt_arena_reset(&decoder->arena);
    return bt_chunk_decode(root, &decoder->arena, kind, column, error);
}

void bt_chunk_decoder_free(bt_chunk_decoder *decoder) {
    bt_document_free(&decoder->document);
    bt_arena_free(&decoder->arena);
}

static bool wants_slot(const bt_reading *reading, const bt_anvil_region *region, uint32_t slot) {
    return bt_reading_wants(reading, bt_slot_x(region, slot), bt_slot_z(region, slot));
}

static uint32_t count_wanted(const bt_reading *reading, const bt_anvil_region *region) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
        count += bt_slot_stored(region, slot) && wants_slot(reading, region, slot);
    return count;
}

static const char *chunks_word(uint64_t count) {
    return count == 1 ? "chunk" : "chunks";
}

// Reads the table afresh, since a running game moves chunks. Gives NULL when there is nothing to read.
static bt_result load_region(const queue *q, const bt_anvil_region *region, open_region **out, bt_error *error) {
    if (count_wanted(q->reading, region) == 0)
        return BT_OK;
    open_region *open = calloc(1, sizeof *open);
    if (!open)
        return bt_out_of_memory(error);
    open->region = region;
    bt_result result = bt_region_open(q->anvil->zip, region->path, false, &open->file, error);
    for (uint32_t slot = 0; slot < BT_REGION_SLOTS; slot++)
        if (open->file.slots[slot] && wants_slot(q->reading, region, slot))
            open->slots[open->count++] = slot;
    if (open->count) {
        *out = open;
        return BT_OK;
    }
    bt_region_close(&open->file);
    free(open);
    return result;
}

// This and the functions down to `work` are entered and left with the lock held.
static void open_next_region(queue *q) {
    const bt_anvil_region *region = &q->anvil->regions.items[q->next_region++];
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
        bt_reading_fail(q->reading, result, &why);
    } else if (result != BT_OK) {
        uint32_t count = count_wanted(q->reading, region);
        bt_warn(q->reading->listener, "%s: skipped %u %s: %s", region->path, count, chunks_word(count), why.message);
        bt_reading_count(q->reading, BT_CHUNK_DAMAGED, count);
    }
}

static void close_region(queue *q, open_region *open) {
    const bt_anvil_region *region = open->region;
    if (open->damaged)
        bt_warn(q->reading->listener, "%s: skipped %u damaged %s%s chunk %d, %d: %s", region->path, open->damaged,
                chunks_word(open->damaged), open->damaged > 1 ? ", starting with" : ",",
                bt_slot_x(region, open->first_damaged_slot), bt_slot_z(region, open->first_damaged_slot),
                open->first_damage.message);
    open_region **link = &q->open;
    while (*link != open)
        link = &(*link)->next;
    *link = open->next;
    bt_region_close(&open->file);
    free(open);
}

static void read_next_chunk(queue *q, open_region *open, bt_chunk_decoder *decoder, uint32_t worker) {
    const bt_read_params *params = q->reading->params;
    uint32_t slot = open->slots[open->taken++];
    pthread_mutex_unlock(&q->reading->lock);

    bt_chunk_kind kind;
    bt_source_column column;
    bt_error why = {0};
    bt_result result = bt_anvil_chunk(q->anvil, open->region, &open->file, slot, decoder, &kind, &column, &why);
    if (result != BT_OK) {
        kind = BT_CHUNK_DAMAGED;
        result = result == BT_ERROR_MEMORY ? result : BT_OK;
    } else if (kind == BT_CHUNK_FULL && params->column) {
        // Like the game, trust the slot over the chunk's own coordinates.
        column.x = bt_slot_x(open->region, slot);
        column.z = bt_slot_z(open->region, slot);
        column.worker = worker;
        result = params->column(params->user, &column, &why);
    }

    pthread_mutex_lock(&q->reading->lock);
    if (result != BT_OK)
        bt_reading_fail(q->reading, result, &why);
    if (kind == BT_CHUNK_DAMAGED && (open->damaged++ == 0 || slot < open->first_damaged_slot)) {
        open->first_damaged_slot = slot;
        open->first_damage = why;
    }
    bt_reading_count(q->reading, kind, 1);
    if (++open->finished == open->count)
        close_region(q, open);
}

static void work(void *user) {
    queue *q = user;
    bt_chunk_decoder decoder = {0};
    pthread_mutex_lock(&q->reading->lock);
    uint32_t worker = bt_reading_join(q->reading);
    while (q->reading->failure.code == BT_OK) {
        open_region *open = q->open;
        while (open && open->taken == open->count)
            open = open->next;
        if (open)
            read_next_chunk(q, open, &decoder, worker);
        else if (q->next_region < q->anvil->regions.count)
            open_next_region(q);
        else if (q->opening)
            pthread_cond_wait(&q->opened, &q->reading->lock);
        else
            break;
    }
    pthread_mutex_unlock(&q->reading->lock);
    bt_chunk_decoder_free(&decoder);
}

bt_result bt_anvil_read(const bt_anvil *anvil, bt_reading *reading, bt_error *error) {
    for (size_t i = 0; i < anvil->regions.count; i++)
        reading->total += count_wanted(reading, &anvil->regions.items[i]);
    queue q = {.anvil = anvil, .reading = reading};
    pthread_cond_init(&q.opened, NULL);
    bt_result result = bt_reading_run(reading, work, &q, error);
    pthread_cond_destroy(&q.opened);
    while (q.open)
        close_region(&q, q.open);
    uint64_t too_old = reading->counts[BT_CHUNK_TOO_OLD];
    if (result == BT_OK && too_old)
        bt_warn(reading->listener, "skipped %" PRIu64 " %s from before 1.13, which Optimize World in the game upgrades",
                too_old, chunks_word(too_old));
    return result;
}
