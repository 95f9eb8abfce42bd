#include "formats/anvil_chunk.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "base/system.h"

enum {
    MAX_ATTEMPTS = 1000,
    RECENT_SECONDS = 3,
    WAIT_MS = 10,
    MAX_WAITS = 20, // For one opening of a region file, so that real damage costs little time.
};

typedef struct address {
    const bti_anvil *anvil;
    const bti_anvil_region *region;
    bti_region *file;
    uint32_t slot;
} address;

typedef struct border {
    address middle;
    bti_neighbour *neighbours;
    bool out_of_memory;
} border;

static bt_result read_external(const address *a, bti_bytes *packed, bt_error *error) {
    const int32_t position[2] = {bti_slot_x(a->region, a->slot), bti_slot_z(a->region, a->slot)};
    char name[BT_REGION_NAME_SIZE], newer[BT_PATH_SIZE + BT_REGION_NAME_SIZE];
    snprintf(name, sizeof name, "c.%d.%d.mcc", position[0], position[1]);
    const char *path = bti_map_find(&a->anvil->external, position, sizeof position), *region = a->region->path;
    if (!path || a->region->of_entities) { // The game may have written it since the save was opened.
        snprintf(newer, sizeof newer, "%.*s%s", (int)(bti_path_name(region) - region), region, name);
        path = newer;
    }
    if (!bti_store_has_file(a->anvil->zip, path))
        return bti_fail(error, BT_ERROR_IO, "its file %s is missing", name);
    return bti_load_file(a->anvil->zip, path, BT_MAX_CHUNK_BYTES, packed, error);
}

static bt_result read_packed(const address *a, uint32_t entry, bti_bytes *packed, int *compression, bt_error *error) {
    bool external;
    BT_TRY(bti_region_read(a->file, entry, packed, compression, &external, error));
    return external ? read_external(a, packed, error) : BT_OK;
}

static uint64_t hash_packed(const bti_chunk_buffer *buffer, int compression) {
    return bti_hash(buffer->document.packed.items, buffer->document.packed.count) + compression;
}

static bt_result decode(const address *a, bti_chunk_buffer *buffer, int compression, bti_chunk *chunk,
                        bt_error *error) {
    if (buffer->refusal.code != BT_OK && buffer->refused_hash == hash_packed(buffer, compression))
        return bti_fail(error, BT_ERROR_LIMIT, "%s", buffer->refusal.message);
    const bti_tag *root = NULL;
    bt_error why;
    bt_result result = bti_document_parse(&buffer->document, compression, BT_MAX_CHUNK_BYTES, &root, &why);
    if (result == BT_ERROR_LIMIT) {
        buffer->refused_hash = hash_packed(buffer, compression);
        buffer->refusal = why;
    }
    if (result != BT_OK)
        return bti_fail(error, result, "%s", why.message);
    bti_arena_reset(&buffer->arena);
    if (!a->region->of_entities)
        return bti_chunk_decode(root, &buffer->arena, chunk, error);
    bti_chunk_decode_entities(root, chunk);
    return BT_OK;
}

// Only the place within the region counts, since the file may have been renamed.
static bool belongs_in(const bti_chunk *chunk, uint32_t slot) {
    return !chunk->placed || (uint32_t)((chunk->column.z & 31) * 32 + (chunk->column.x & 31)) == slot;
}

// Games before 1.15 overwrite a chunk in place, or point the table at sectors before they fill them.
static bool wait_for_writer(const address *a) {
    if (!a->anvil->has_lock_file || llabs(time(NULL) - bti_modified_time(a->region->path)) > RECENT_SECONDS ||
        a->file->waits++ >= MAX_WAITS)
        return false;
    bti_sleep_ms(WAIT_MS);
    return true;
}

// The game writes a chunk to free sectors, points the table at them, and then gives the old ones to other chunks. So
// what was read counts only if the table still points there. Even then the chunk may have moved away and back, so one
// that is damaged or is not the slot's own counts only when it reads the same twice.
static bt_result read_settled(const address *a, bti_chunk_buffer *buffer, bti_chunk *chunk, bt_error *error) {
    uint32_t entry = a->file->slots[a->slot];
    uint64_t doubted = 0;
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        int compression = 0;
        bt_result read = read_packed(a, entry, &buffer->document.packed, &compression, error);
        uint32_t now;
        if (bti_region_entry(a->file, a->slot, &now, NULL) == BT_OK && now != entry) {
            entry = now;
            if (entry)
                continue;
            *chunk = (bti_chunk){.kind = BT_CHUNK_UNFINISHED}; // Deleted, to be generated again.
            return BT_OK;
        }
        bt_result result = read == BT_OK ? decode(a, buffer, compression, chunk, error) : read;
        if ((result == BT_OK && belongs_in(chunk, a->slot)) || result == BT_ERROR_MEMORY || a->anvil->zip)
            return result;
        uint64_t seen = (read == BT_OK ? hash_packed(buffer, compression) : read) + entry;
        if (seen == doubted && !wait_for_writer(a))
            return result;
        doubted = seen;
    }
    return bti_fail(error, BT_ERROR_IO, "it keeps changing while it is read");
}

bt_result bti_anvil_stored_chunk(const bti_anvil *anvil, const bti_anvil_region *region, bti_region *file,
                                 uint32_t slot, bti_chunk_buffer *buffer, bti_chunk *chunk, bt_error *error) {
    return read_settled(&(address){anvil, region, file, slot}, buffer, chunk, error);
}

static bt_result read_neighbour(const address *middle, int32_t dx, int32_t dz, bti_neighbour *n) {
    int32_t x = bti_slot_x(middle->region, middle->slot) + dx, z = bti_slot_z(middle->region, middle->slot) + dz;
    address a = {middle->anvil, middle->region, middle->file, (z & 31) * 32 + (x & 31)};
    if (x >> 5 != a.region->x || z >> 5 != a.region->z) {
        a.region = bti_anvil_find_region(a.anvil, x >> 5, z >> 5);
        a.file = &n->file;
        if (!a.region)
            return BT_ERROR_IO;
        if (a.region != n->region) {
            bti_region_close(&n->file);
            n->region = a.region;
            BT_TRY(bti_region_open(a.anvil->zip, a.region->path, false, &n->file, NULL));
        }
    }
    return a.file->slots[a.slot] ? read_settled(&a, &n->buffer, &n->chunk, NULL) : BT_ERROR_IO;
}

// Few chunks have a block on their edge that looks across it, so a neighbour is read only then. One that is missing or
// damaged is air here, and is reported when its own turn comes.
static bti_legacy_block block_across_border(void *user, int32_t x, int32_t y, int32_t z) {
    border *b = user;
    int32_t dx = x >> 4, dz = z >> 4;
    bti_neighbour *n = &b->neighbours[dx ? dx > 0 : 2 + (dz > 0)];
    if (!n->sought) {
        bt_result result = read_neighbour(&b->middle, dx, dz, n);
        n->sought = true;
        n->found = result == BT_OK;
        b->out_of_memory |= result == BT_ERROR_MEMORY;
    }
    return n->found ? bti_chunk_legacy_block(&n->chunk, x & 15, y, z & 15) : 0;
}

bt_result bti_anvil_chunk(const bti_anvil *anvil, const bti_anvil_region *region, bti_region *file, uint32_t slot,
                          bti_chunk_decoder *decoder, bti_chunk *chunk, bt_error *error) {
    border b = {{anvil, region, file, slot}, decoder->neighbours};
    BT_TRY(read_settled(&b.middle, &decoder->own, chunk, error));
    for (size_t i = 0; i < BT_COUNT(decoder->neighbours); i++)
        decoder->neighbours[i].sought = false;
    BT_TRY(bti_chunk_flatten(chunk, &(bti_surroundings){block_across_border, &b, &anvil->mods}, &decoder->own.arena,
                             error));
    return b.out_of_memory ? bti_out_of_memory(error) : BT_OK;
}

void bti_chunk_buffer_free(bti_chunk_buffer *buffer) {
    bti_document_free(&buffer->document);
    bti_arena_free(&buffer->arena);
}

void bti_chunk_decoder_free(bti_chunk_decoder *decoder) {
    bti_chunk_buffer_free(&decoder->own);
    for (size_t i = 0; i < BT_COUNT(decoder->neighbours); i++) {
        bti_chunk_buffer_free(&decoder->neighbours[i].buffer);
        bti_region_close(&decoder->neighbours[i].file);
    }
}
