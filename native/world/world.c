// Sections and columns: arrivals, removals and edits.
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/fail.h"

bt_result bt_world_create(const bt_world_params *params, bt_world **out, bt_error *error) {
    if (!out)
        return bti_fail(error, BT_ERROR_ARGUMENT, "creating a world needs an output");
    bt_world *world = *out = calloc(1, sizeof *world);
    if (!world)
        return bti_out_of_memory(error);
    world->lock = world->catalog.lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    world->reach = BT_NO_REACH_LIMIT;
    if (params)
        world->listener = params->listener;
    bt_result result = bti_catalog_init(world, error);
    if (result != BT_OK)
        bt_world_destroy(out);
    return result;
}

void bt_world_destroy(bt_world **handle) {
    bt_world *world = handle ? *handle : NULL;
    if (!world)
        return;
    *handle = NULL;
    pthread_mutex_lock(&world->lock);
    bool shown = world->orphaned = world->attached;
    pthread_mutex_unlock(&world->lock);
    if (shown)
        return;
    size_t cursor = 0;
    for (bti_section *section; (section = bti_map_next(&world->sections, &cursor)) != NULL;) {
        bti_blocks_release(&section->blocks);
        bti_encoded_destroy(&section->encoded);
    }
    cursor = 0;
    for (bti_column *column; (column = bti_map_next(&world->columns, &cursor)) != NULL;)
        free((void *)column->by_height.items);
    bti_far_link_discard(&world->far_link);
    bti_map_free(&world->sections);
    bti_map_free(&world->columns);
    free(world->edited.nodes.items);
    free(world->changed.nodes.items);
    free(world->deferred.nodes.items);
    free(world->ready.nodes.items);
    bti_catalog_free(&world->catalog);
    pthread_mutex_destroy(&world->catalog.lock);
    pthread_mutex_destroy(&world->lock);
    free(world);
}

static bti_section *section_of(const bti_column *column, int32_t y) {
    return column && (size_t)((int64_t)y - column->lowest) < column->by_height.count
               ? column->by_height.items[y - column->lowest]
               : NULL;
}

bti_section *bti_world_find(bt_world *world, int32_t x, int32_t y, int32_t z) {
    return section_of(bti_world_find_column(world, x, z), y);
}

uint16_t bti_world_find_around(bt_world *world, const int32_t at[3], bti_section *out[27]) {
    unsigned empty = 0;
    for (int i = 0; i < 9; i++) {
        const bti_column *column = bti_world_find_column(world, at[0] + i % 3 - 1, at[2] + i / 3 - 1);
        for (int y = 0; y < 3; y++)
            out[y * 9 + i] = section_of(column, at[1] + y - 1);
        empty |= (unsigned)!(column && column->filled) << i;
    }
    return (uint16_t)empty;
}

bti_column *bti_world_find_column(bt_world *world, int32_t x, int32_t z) {
    return bti_map_find(&world->columns, (int32_t[]){x, z}, 2 * sizeof(int32_t));
}

static bti_column *make_column(bt_world *world, int32_t x, int32_t z) {
    bti_column *column = bti_world_find_column(world, x, z);
    return column ? column : bti_map_add(&world->columns, (int32_t[]){x, z}, 2 * sizeof(int32_t), sizeof *column);
}

void bti_world_drop_column_if_idle(bt_world *world, bti_column *column) {
    if (!column || column->sections || column->finished || column->noted)
        return;
    free((void *)column->by_height.items);
    bti_map_remove(&world->columns, column);
}

static bool make_room(bti_column *column, int32_t y) {
    size_t count = column->by_height.count;
    int32_t lowest = count ? BT_MIN(column->lowest, y) : y;
    size_t shift = count ? (size_t)(column->lowest - lowest) : 0,
           total = BT_MAX(count + shift, (size_t)(y - lowest) + 1);
    if (!BT_RESERVE(column->by_height, total))
        return false;
    bti_section **items = column->by_height.items;
    for (size_t i = total; i-- > (shift ? 0 : count);)
        items[i] = i >= shift && i - shift < count ? items[i - shift] : NULL;
    column->by_height.count = total;
    column->lowest = lowest;
    return true;
}

// Also reserves the section's place in every queue, so that marking it dirty cannot fail.
static bti_section *make_section(bt_world *world, int32_t x, int32_t y, int32_t z) {
    bti_section *section = bti_world_find(world, x, y, z);
    if (section)
        return section;
    size_t total = world->sections.count + 1;
    bti_column *column = make_column(world, x, z);
    if (column && make_room(column, y) && BT_RESERVE(world->edited.nodes, total) &&
        BT_RESERVE(world->changed.nodes, total) && BT_RESERVE(world->deferred.nodes, total) &&
        BT_RESERVE(world->ready.nodes, total))
        section = bti_map_add(&world->sections, (int32_t[]){x, y, z}, 3 * sizeof(int32_t), sizeof *section);
    if (!section) {
        bti_world_drop_column_if_idle(world, column);
        return NULL;
    }
    *section = (bti_section){
        .next_in_column = column->sections, .position = {x, y, z}, .dirty.owner = section, .ready.owner = section};
    column->sections = column->by_height.items[y - column->lowest] = section;
    return section;
}

void bti_world_drop_if_idle(bt_world *world, bti_section *section) {
    if (section->blocks || section->shown || section->dropped || section->encoded || section->encoders ||
        section->dirty.heap)
        return;
    bti_column *column = bti_world_find_column(world, section->position[0], section->position[2]);
    bti_section **link = &column->sections;
    while (*link != section)
        link = &(*link)->next_in_column;
    *link = section->next_in_column;
    column->by_height.items[section->position[1] - column->lowest] = NULL;
    bti_map_remove(&world->sections, section);
    bti_world_drop_column_if_idle(world, column);
}

static bool in_range(int32_t x, int32_t y, int32_t z) {
    return x > -BT_MAX_SECTION_XZ && x < BT_MAX_SECTION_XZ && y > -BT_MAX_SECTION_Y && y < BT_MAX_SECTION_Y &&
           z > -BT_MAX_SECTION_XZ && z < BT_MAX_SECTION_XZ;
}

static bt_result check_section(const bt_world *world, int32_t x, int32_t y, int32_t z, bt_error *error) {
    if (!world)
        return bti_fail(error, BT_ERROR_ARGUMENT, "the world is NULL");
    if (!in_range(x, y, z))
        return bti_fail(error, BT_ERROR_LIMIT, "section %d %d %d is past the limits of %d sideways and %d in height", x,
                        y, z, BT_MAX_SECTION_XZ - 1, BT_MAX_SECTION_Y - 1);
    return BT_OK;
}

static bt_result check_material(const bt_world *world, bt_material material, bt_error *error) {
    if (material >= world->catalog.material_count)
        return bti_fail(error, BT_ERROR_ARGUMENT, "material %u was not added to this world", material);
    return BT_OK;
}

// The sections, by bti_neighbour_index, within `distance` blocks of a block in the directions of `faces`.
static uint32_t sections_near(int index, int distance, unsigned faces) {
    const int at[3] = {index & 15, index >> 8, index >> 4 & 15};
    static const int strides[3] = {1, 9, 3};
    uint32_t mask = 1u << bti_neighbour_index(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (at[axis] < distance && faces >> axis * 2 & 1)
            mask |= mask >> strides[axis];
        else if (at[axis] > 15 - distance && faces >> axis * 2 & 2)
            mask |= mask << strides[axis];
    }
    return mask;
}

static uint32_t spill_of(const bt_world *world, bt_material material, int index) {
    if (!(world->catalog.traits[material] & TRAIT_OVERHANGS))
        return 0;
    return sections_near(index, 1, world->catalog.materials[material]->reach);
}

static bool neighbours_finished(bt_world *world, int32_t x, int32_t z) {
    for (int i = 0; i < 9; i++) {
        const bti_column *column = bti_world_find_column(world, x + i % 3 - 1, z + i / 3 - 1);
        if (!column || !column->finished)
            return false;
    }
    return true;
}

// Creates the sections of `mask` around a position where there are none, so that overhangs have somewhere to be.
static bool make_sections(bt_world *world, const int32_t at[3], uint32_t mask, bool edited) {
    for (int i = 0; i < 27; i++) {
        int32_t x = at[0] + i % 3 - 1, y = at[1] + i / 9 - 1, z = at[2] + i / 3 % 3 - 1;
        if (!(mask >> i & 1) || bti_world_find(world, x, y, z))
            continue;
        bti_section *section = make_section(world, x, y, z);
        if (!section)
            return false;
        section->wants_blas = !edited;
        section->settled = edited || neighbours_finished(world, x, z);
        bti_world_mark_changed(world, section, edited);
    }
    return true;
}

static void mark_around(bt_world *world, const int32_t at[3], uint32_t mask, bool edited) {
    bti_section *around[27];
    bti_world_find_around(world, at, around);
    for (int i = 0; i < 27; i++)
        if (mask >> i & 1 && around[i])
            bti_world_mark_changed(world, around[i], edited);
}

static void count_blocks(bt_world *world, const bti_section *section, int sign) {
    if (!section->blocks)
        return;
    bti_world_find_column(world, section->position[0], section->position[2])->filled += (uint32_t)sign;
    world->section_bytes += (uint64_t)sign * section->blocks->bytes;
    world->filled_sections += (uint32_t)sign;
}

static void replace_blocks(bt_world *world, bti_section *section, bti_blocks *blocks) {
    count_blocks(world, section, -1);
    bti_blocks_release(&section->blocks);
    section->blocks = blocks;
    count_blocks(world, section, 1);
    section->wants_blas = true;
    section->settled = blocks && neighbours_finished(world, section->position[0], section->position[2]);
    mark_around(world, section->position, ~0u, false);
}

void bti_world_clear_column(bt_world *world, bti_column *column) {
    column->finished = column->leaving = false;
    for (bti_section *section = column->sections; section; section = section->next_in_column)
        if (section->blocks)
            replace_blocks(world, section, NULL);
    bti_world_drop_column_if_idle(world, column);
}

// To the host a leaving column is gone, so nothing of it may be left in one that it starts there.
static void clear_if_leaving(bt_world *world, int32_t x, int32_t z) {
    bti_column *column = world->far_link.attached ? bti_world_find_column(world, x, z) : NULL;
    if (column && column->leaving)
        bti_world_clear_column(world, column);
}

bt_result bt_world_set_section(bt_world *world, const bt_section_desc *desc, bt_error *error) {
    if (!desc || (desc->biome_count > 1 && desc->biome_count != BT_SECTION_BIOME_CELLS) ||
        (desc->biome_count && !desc->biomes))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a section needs a description, with 0, 1 or 64 biome cells");
    BT_TRY(check_section(world, desc->x, desc->y, desc->z, error));
    bti_blocks *blocks = bti_blocks_create(desc->blocks, desc->biomes, desc->biome_count);
    if (!blocks)
        return bti_out_of_memory(error);
    bt_result result = BT_OK;
    bool overhangs = false;
    for (uint32_t i = 0; i < blocks->palette_count && result == BT_OK; i++) {
        result = check_material(world, blocks->palette[i], error);
        overhangs |= result == BT_OK && (world->catalog.traits[blocks->palette[i]] & TRAIT_OVERHANGS);
    }
    for (int i = 0; result == BT_OK && overhangs && i < BT_SECTION_BLOCKS; i++)
        blocks->spill |= spill_of(world, bti_blocks_get(blocks, i), i);

    if (result == BT_OK) {
        pthread_mutex_lock(&world->lock);
        clear_if_leaving(world, desc->x, desc->z);
        if (make_sections(world, (int32_t[]){desc->x, desc->y, desc->z}, blocks->spill | sections_near(0, 0, 0), false))
            replace_blocks(world, bti_world_find(world, desc->x, desc->y, desc->z), blocks);
        else
            result = bti_out_of_memory(error);
        pthread_mutex_unlock(&world->lock);
    }
    if (result != BT_OK)
        bti_blocks_release(&blocks);
    return result;
}

void bt_world_remove_section(bt_world *world, int32_t x, int32_t y, int32_t z) {
    if (!world)
        return;
    pthread_mutex_lock(&world->lock);
    bti_section *section = bti_world_find(world, x, y, z);
    if (section && section->blocks)
        replace_blocks(world, section, NULL);
    pthread_mutex_unlock(&world->lock);
}

void bt_world_remove_column(bt_world *world, int32_t x, int32_t z) {
    if (!world)
        return;
    pthread_mutex_lock(&world->lock);
    bti_column *column = bti_world_find_column(world, x, z);
    if (column && column->finished && world->far_link.attached) {
        column->finished = false;
        column->leaving = true;
        bti_far_link_note(&world->far_link, column);
    } else if (column && !column->leaving) {
        bti_world_clear_column(world, column);
    }
    pthread_mutex_unlock(&world->lock);
}

static void settle(bt_world *world, bti_section *section) {
    if (!section->settled && section->wants_blas)
        bti_world_mark_changed(world, section, false);
    section->settled = true;
}

bt_result bt_world_finish_column(bt_world *world, int32_t x, int32_t z, bt_error *error) {
    BT_TRY(check_section(world, x, 0, z, error));
    pthread_mutex_lock(&world->lock);
    clear_if_leaving(world, x, z);
    bti_column *column = make_column(world, x, z);
    if (column) {
        column->finished = true;
        bti_far_link_note(&world->far_link, column);
    }
    for (int i = 0; column && i < 9; i++) {
        int32_t near_x = x + i % 3 - 1, near_z = z + i / 3 - 1;
        if (!neighbours_finished(world, near_x, near_z))
            continue;
        for (bti_section *section = bti_world_find_column(world, near_x, near_z)->sections; section;
             section = section->next_in_column)
            settle(world, section);
    }
    pthread_mutex_unlock(&world->lock);
    return column ? BT_OK : bti_out_of_memory(error);
}

void bt_world_finish_loading(bt_world *world) {
    if (!world)
        return;
    pthread_mutex_lock(&world->lock);
    size_t cursor = 0;
    for (bti_section *section; (section = bti_map_next(&world->sections, &cursor)) != NULL;)
        settle(world, section);
    pthread_mutex_unlock(&world->lock);
}

// Once the log is full, an edit widens the nearest area.
static void log_edit(bti_edit_log *log, const int32_t block[3], bool glows) {
    uint32_t chosen = log->count;
    int64_t nearest = log->count < BT_RECENT_EDITS ? 2 : INT64_MAX;
    for (uint32_t i = 0; i < log->count; i++) {
        int64_t distance = 0;
        for (int axis = 0; axis < 3; axis++)
            distance +=
                BT_MAX(BT_MAX(log->areas[i].low[axis] - block[axis], block[axis] - log->areas[i].high[axis]), 0);
        if (distance < nearest) {
            nearest = distance;
            chosen = i;
        }
    }
    bool fresh = chosen == log->count;
    log->count += fresh;
    for (int axis = 0; axis < 3; axis++) {
        log->areas[chosen].low[axis] = fresh ? block[axis] : BT_MIN(log->areas[chosen].low[axis], block[axis]);
        log->areas[chosen].high[axis] = fresh ? block[axis] : BT_MAX(log->areas[chosen].high[axis], block[axis]);
    }
    log->areas[chosen].glows = glows || (!fresh && log->areas[chosen].glows);
}

static bool edit(bt_world *world, const int32_t block[3], bt_material material) {
    const int32_t at[3] = {block[0] >> 4, block[1] >> 4, block[2] >> 4};
    int index = bti_block_index(block[0], block[1], block[2]);
    clear_if_leaving(world, at[0], at[2]);
    bti_section *section = bti_world_find(world, at[0], at[1], at[2]);
    bt_material old = bti_blocks_get(section ? section->blocks : NULL, index);
    if (old == material)
        return true;
    uint32_t spill = spill_of(world, material, index);
    if (!make_sections(world, at, spill | sections_near(0, 0, 0), true))
        return false;
    section = bti_world_find(world, at[0], at[1], at[2]);
    count_blocks(world, section, -1);
    bool stored = bti_blocks_set(&section->blocks, index, material);
    count_blocks(world, section, 1);
    if (!stored)
        return false;
    section->blocks->spill |= spill;
    log_edit(&world->edits, block, world->catalog.materials[old]->glows || world->catalog.materials[material]->glows);
    // Culling, fluid slopes and overhangs all look one block away, diagonals included.
    mark_around(world, at, sections_near(index, world->catalog.cull_overhangs ? 2 : 1, 63), true);
    return true;
}

bt_result bt_world_set_block(bt_world *world, int32_t x, int32_t y, int32_t z, bt_material material, bt_error *error) {
    BT_TRY(check_section(world, x >> 4, y >> 4, z >> 4, error));
    BT_TRY(check_material(world, material, error));
    pthread_mutex_lock(&world->lock);
    bool stored = edit(world, (int32_t[]){x, y, z}, material);
    pthread_mutex_unlock(&world->lock);
    return stored ? BT_OK : bti_out_of_memory(error);
}

bt_material bt_world_get_block(bt_world *world, int32_t x, int32_t y, int32_t z) {
    if (!world)
        return BT_MATERIAL_AIR;
    pthread_mutex_lock(&world->lock);
    const bti_section *section = bti_world_find(world, x >> 4, y >> 4, z >> 4);
    bt_material material = bti_blocks_get(section ? section->blocks : NULL, bti_block_index(x, y, z));
    pthread_mutex_unlock(&world->lock);
    return material;
}

void bt_world_get_stats(bt_world *world, bt_world_stats *out) {
    *out = (bt_world_stats){0};
    if (!world)
        return;
    pthread_mutex_lock(&world->catalog.lock);
    out->materials = world->catalog.material_count;
    out->textures = (uint32_t)world->catalog.textures.count;
    pthread_mutex_unlock(&world->catalog.lock);
    pthread_mutex_lock(&world->lock);
    out->sections = world->filled_sections;
    out->dirty_sections =
        (uint32_t)(world->edited.nodes.count + world->changed.nodes.count + world->deferred.nodes.count) +
        world->encoders;
    out->prepared_sections = (uint32_t)world->ready.nodes.count + world->far_link.count;
    out->section_bytes = world->section_bytes;
    pthread_mutex_unlock(&world->lock);
}
