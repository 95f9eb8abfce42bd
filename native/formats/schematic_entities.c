// The entities of the four formats of schematic, moved to where the blocks are.
#include <math.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/entity_store.h"

typedef struct gathering {
    bti_entity_reader reader;
    const bti_volume *volume;
    const bt_source_info *info;
} gathering;

// Sponge 3 keeps the game's own tags apart from its own.
static const bti_tag *inner_tags(const bti_tag *tags) {
    const bti_tag *data = bti_tag_get(tags, "Data");
    return bti_tag_get(tags, "Id") && bti_tag_is(data, BT_NBT_COMPOUND) ? data : tags;
}

static bti_text id_of(const bti_tag *tags) {
    const bti_tag *id = bti_tag_get(tags, "Id");
    return bti_tag_text(id ? id : bti_tag_get(tags, "id"));
}

static void add_entity(gathering *g, const bti_tag *tags, const bti_tag *place, const double shift[3]) {
    double position[3] = {0};
    bool placed = bti_tag_place(place, position);
    for (int axis = 0; axis < 3; axis++)
        position[axis] += shift[axis];
    bt_source_entity *added = bti_add_entity(&g->reader, id_of(tags), inner_tags(tags), placed ? position : NULL);
    if (added)
        added->moved = true;
}

// Litematica leaves the id out, and then the block's name stands for it.
static void add_block_entity(gathering *g, const bti_tag *tags, const bti_tag *place, const int32_t shift[3]) {
    int32_t at[3] = {0};
    bool placed = bti_tag_position(place, at);
    for (int axis = 0; axis < 3; axis++)
        placed &= !__builtin_add_overflow(at[axis], shift[axis], &at[axis]);
    bti_text id = id_of(tags);
    if (!id.chars) {
        id.chars = g->volume->states.texts.items[bti_volume_block(g->volume, at[0], at[1], at[2])];
        id.length = strcspn(id.chars, "[");
    }
    bt_source_entity *added = bti_add_block_entity(&g->reader, id, inner_tags(tags), placed ? at : NULL);
    if (added)
        added->moved = true;
}

static size_t count_inside(const bti_tag *entities, const double shift[3], const bt_source_info *info) {
    size_t count = 0;
    BT_EACH_TAG (tags, entities) {
        double at[3] = {0};
        bool inside = bti_tag_place(bti_tag_get(tags, "Pos"), at);
        for (int axis = 0; axis < 3; axis++)
            inside &= at[axis] + shift[axis] >= -0.5 && at[axis] + shift[axis] <= info->box_max[axis] + 1.5;
        count += inside;
    }
    return count;
}

static void gather_sponge_or_mcedit(gathering *g, const bti_tag *root) {
    static const char *const origins[] = {"WEOriginX", "WEOriginY", "WEOriginZ"};
    const bti_tag *entities = bti_tag_get(root, "Entities"), *container = bti_tag_get(root, "Blocks");
    // Before Sponge 3, WorldEdit writes the places that entities had in the world, and other tools those in the box.
    const double none[3] = {0};
    double from_world[3];
    for (uint32_t axis = 0; axis < 3; axis++)
        from_world[axis] =
            -bt_tag_element(bti_tag_get(root, "Offset"), axis, bti_tag_int(bti_tag_get(root, origins[axis]), 0));
    bool in_world = bti_tag_int(bti_tag_get(root, "Version"), 0) < 3 &&
                    count_inside(entities, from_world, g->info) >= BT_MAX(count_inside(entities, none, g->info), 1);
    BT_EACH_TAG (tags, entities)
        add_entity(g, tags, bti_tag_get(tags, "Pos"), in_world ? from_world : none);

    const bti_tag *list = bti_tag_get(bti_tag_is(container, BT_NBT_COMPOUND) ? container : root, "BlockEntities");
    list = list ? list : bti_tag_get(root, "TileEntities");
    BT_EACH_TAG (tags, list)
        add_block_entity(g, tags, bti_tag_get(tags, "Pos") ? bti_tag_get(tags, "Pos") : tags, (int32_t[3]){0});
}

// Entities count from a region's position, and block entities from its lowest corner.
static void gather_litematic(gathering *g, const bti_tag *regions) {
    BT_EACH_TAG (region, regions) {
        int32_t position[3] = {0}, size[3] = {0}, low[3];
        bti_tag_position(bti_tag_get(region, "Position"), position);
        bti_tag_position(bti_tag_get(region, "Size"), size);
        for (int axis = 0; axis < 3; axis++)
            low[axis] = (int32_t)(position[axis] + (size[axis] < 0 ? (int64_t)size[axis] + 1 : 0));
        const bti_tag *entities = bti_tag_get(region, "Entities"), *others = bti_tag_get(region, "TileEntities");
        BT_EACH_TAG (tags, entities)
            add_entity(g, tags, bti_tag_get(tags, "Pos"), (double[3]){position[0], position[1], position[2]});
        BT_EACH_TAG (tags, others)
            add_block_entity(g, tags, tags, low);
    }
}

static void gather_structure(gathering *g, const bti_tag *root) {
    const bti_tag *entities = bti_tag_get(root, "entities"), *blocks = bti_tag_get(root, "blocks");
    BT_EACH_TAG (entry, entities)
        add_entity(g, bti_tag_get(entry, "nbt"), bti_tag_get(entry, "pos"), (double[3]){0});
    BT_EACH_TAG (block, blocks)
        if (bti_tag_get(block, "nbt"))
            add_block_entity(g, bti_tag_get(block, "nbt"), bti_tag_get(block, "pos"), (int32_t[3]){0});
}

// `nearest` remembers the answer for each column.
static bool file_list(bti_entity_store *store, bool of_blocks, const bti_volume *volume, bti_map *nearest) {
    const bti_entity_array *list = of_blocks ? &store->all.block_entities : &store->all.entities;
    for (size_t i = 0; i < list->count; i++) {
        const double *at = list->items[i].position;
        const int32_t own[2] = {(int32_t)floor(at[0] / 16), (int32_t)floor(at[2] / 16)};
        int32_t *column = bti_map_find(nearest, own, sizeof own);
        if (!column && (column = bti_map_add(nearest, own, sizeof own, sizeof own)))
            bti_volume_near_column(volume, own, column);
        if (!column || !bti_entity_store_file(store, &list->items[i], of_blocks, column))
            return false;
    }
    return true;
}

bt_result bti_entity_store_add_schematic(bti_entity_store *store, bti_document *document, const bti_volume *volume,
                                         const bt_source_info *info, const bt_listener *listener, bt_error *error) {
    if (!BT_PUSH(store->documents, *document)) {
        bti_document_free(document);
        return bti_out_of_memory(error);
    }
    const bti_tag *root = document->tags.items, *wrapped = bti_tag_get(root, "Schematic");
    root = wrapped ? wrapped : root;
    bti_entity_damage damage = {0};
    gathering g = {{&store->all, &store->ids, &damage, volume->stored_version}, volume, info};
    if (bti_tag_get(root, "Width"))
        gather_sponge_or_mcedit(&g, root);
    else if (bti_tag_is(bti_tag_get(root, "Regions"), BT_NBT_COMPOUND))
        gather_litematic(&g, bti_tag_get(root, "Regions"));
    else
        gather_structure(&g, root);
    bti_entity_damage_warn(&damage, NULL, listener);
    bti_map nearest = {0};
    bool filed = file_list(store, false, volume, &nearest) && file_list(store, true, volume, &nearest);
    bti_map_free(&nearest);
    return filed && !g.reader.out_of_memory ? BT_OK : bti_out_of_memory(error);
}
