#include "formats/anvil_entities.h"

#include <stdio.h>
#include <strings.h>

#include "base/fail.h"

static bool find_path(const bti_anvil *anvil, const bti_anvil_region *terrain, char out[BT_PATH_SIZE]) {
    char folder[BT_PATH_SIZE], full[BT_PATH_SIZE], name[BT_REGION_NAME_SIZE + 16];
    snprintf(folder, sizeof folder, "%.*s", (int)bti_path_folder_length(terrain->path), terrain->path);
    if (strcasecmp(bti_path_name(folder), "region") != 0 && !anvil->zip &&
        bti_path_absolute(*folder ? folder : ".", full))
        memcpy(folder, full, sizeof folder);
    if (strcasecmp(bti_path_name(folder), "region") != 0)
        return false;
    folder[bti_path_folder_length(folder)] = 0;
    snprintf(name, sizeof name, "entities/r.%d.%d.mca", terrain->x, terrain->z);
    if (bti_path_join(out, folder, name, NULL) == BT_OK && bti_store_has_file(anvil->zip, out))
        return true;
    snprintf(name, sizeof name, "entities/%.*s", BT_REGION_NAME_SIZE, bti_path_name(terrain->path));
    return bti_path_join(out, folder, name, NULL) == BT_OK && bti_store_has_file(anvil->zip, out);
}

void bti_entity_region_open(const bti_anvil *anvil, const bti_anvil_region *terrain, const bt_listener *listener,
                            bti_entity_region *out) {
    out->region = (bti_anvil_region){out->path, terrain->x, terrain->z, .of_entities = true};
    bt_error why;
    if (find_path(anvil, terrain, out->path) &&
        bti_region_open(anvil->zip, out->path, false, &out->file, &why) != BT_OK)
        bti_warn(listener, "%s: skipped: %s", out->path, why.message);
}

void bti_entity_region_count(bti_entity_region *region, bti_entity_decoder *decoder) {
    bti_entity_losses *to = &region->losses, *from = &decoder->losses;
    if (!from->in_terrain.count && !from->apart.count && !from->chunks)
        return;
    bti_entity_damage_add(&to->in_terrain, &from->in_terrain);
    bti_entity_damage_add(&to->apart, &from->apart);
    if (!to->chunks)
        memcpy(to->first_chunk, from->first_chunk, sizeof to->first_chunk);
    to->chunks += from->chunks;
    *from = (bti_entity_losses){0};
}

void bti_entity_region_close(bti_entity_region *region, const bti_anvil_region *terrain, const bt_listener *listener) {
    const bti_entity_losses *losses = &region->losses;
    bti_entity_damage_warn(&losses->in_terrain, terrain->path, listener);
    bti_entity_damage_warn(&losses->apart, region->path, listener);
    if (losses->chunks)
        bti_warn(listener, "%s: skipped the entities of %u damaged %s %s", region->path, losses->chunks,
                 losses->chunks == 1 ? "chunk," : "chunks, among them", losses->first_chunk);
    bti_region_close(&region->file);
}

static const bti_tag *either(const bti_tag *level, const char *newer, const char *older) {
    const bti_tag *tag = bti_tag_get(level, newer);
    return tag ? tag : bti_tag_get(level, older);
}

bt_result bti_anvil_entities(const bti_anvil *anvil, bti_entity_region *region, uint32_t slot,
                             const bti_entity_store *players, bti_entity_decoder *decoder, bti_chunk *chunk,
                             bt_error *error) {
    bt_source_column *column = &chunk->column;
    decoder->lists.entities.count = decoder->lists.block_entities.count = 0;
    bti_arena_reset(&decoder->ids);
    bti_entity_reader reader = {&decoder->lists, &decoder->ids, &decoder->losses.in_terrain, chunk->stored_version};
    bti_add_chunk_entities(&reader, either(chunk->level, "entities", "Entities"),
                           either(chunk->level, "block_entities", "TileEntities"), column->x, column->z);
    bti_chunk apart = {0};
    bt_error why;
    bt_result result = region->file.slots[slot] ? bti_anvil_stored_chunk(anvil, &region->region, &region->file, slot,
                                                                         &decoder->buffer, &apart, &why)
                                                : BT_OK;
    if (result == BT_OK) {
        reader.damage = &decoder->losses.apart;
        reader.data_version = apart.stored_version;
        bti_add_chunk_entities(&reader, bti_tag_get(apart.level, "Entities"), NULL, column->x, column->z);
    } else {
        decoder->losses.chunks++;
        snprintf(decoder->losses.first_chunk, sizeof decoder->losses.first_chunk, "chunk %d, %d: %.160s", column->x,
                 column->z, why.message);
    }
    if (result == BT_ERROR_MEMORY || reader.out_of_memory ||
        !bti_entity_lists_append(&decoder->lists, bti_entity_store_find(players, column->x, column->z)))
        return bti_out_of_memory(error);
    bti_entity_lists_give(&decoder->lists, column);
    return BT_OK;
}

void bti_entity_decoder_free(bti_entity_decoder *decoder) {
    bti_chunk_buffer_free(&decoder->buffer);
    bti_arena_free(&decoder->ids);
    bti_entity_lists_free(&decoder->lists);
}
