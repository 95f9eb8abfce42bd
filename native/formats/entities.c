#include "formats/entities.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <bricktrace/world.h>

#include "base/fail.h"
#include "formats/states.h"

bool bti_tag_place(const bti_tag *tag, double out[3]) {
    bool good = bti_tag_count(tag) == 3;
    for (uint32_t axis = 0; good && axis < 3; axis++) {
        out[axis] = bt_tag_element(tag, axis, NAN);
        good = fabs(out[axis]) < BT_MAX_SECTION_XZ * 16.0;
    }
    return good;
}

static bt_source_entity *add(bti_entity_reader *reader, bti_entity_array *list, bti_text id, const bti_tag *tags,
                             const double *position) {
    bool named = id.length <= BT_MAX_ENTITY_ID_LENGTH && bti_is_identifier(id);
    const char *fault = bti_tag_is(tags, BT_NBT_END)         ? "is past the limits of NBT"
                        : !bti_tag_is(tags, BT_NBT_COMPOUND) ? "is not a compound"
                        : !named                             ? "has no valid id"
                        : !position                          ? "has no valid position"
                                                             : NULL;
    if (fault) {
        if (!reader->damage->count++)
            snprintf(reader->damage->first, sizeof reader->damage->first, "%.*s %s",
                     named ? (int)BT_MIN(id.length, 100) : 3, named ? id.chars : "one", fault);
        return NULL;
    }
    const bt_source_entity entity = {bti_arena_string(reader->ids, id.chars, id.length),
                                     {position[0], position[1], position[2]},
                                     reader->data_version,
                                     .tags = tags};
    if (entity.id && BT_PUSH(*list, entity))
        return &list->items[list->count - 1];
    reader->out_of_memory = true;
    return NULL;
}

bt_source_entity *bti_add_entity(bti_entity_reader *reader, bti_text id, const bti_tag *tags, const double *position) {
    return add(reader, &reader->out->entities, id, tags, position);
}

bt_source_entity *bti_add_block_entity(bti_entity_reader *reader, bti_text id, const bti_tag *tags,
                                       const int32_t *position) {
    double place[3] = {0};
    bool good = position;
    for (int axis = 0; good && axis < 3; axis++) {
        place[axis] = position[axis];
        good = fabs(place[axis]) < BT_MAX_SECTION_XZ * 16.0;
    }
    return add(reader, &reader->out->block_entities, id, tags, good ? place : NULL);
}

void bti_add_chunk_entities(bti_entity_reader *reader, const bti_tag *entities, const bti_tag *block_entities,
                            int32_t x, int32_t z) {
    BT_EACH_TAG (tags, entities) {
        double position[3];
        bool placed = bti_tag_place(bti_tag_get(tags, "Pos"), position);
        bti_add_entity(reader, bti_tag_text(bti_tag_get(tags, "id")), tags, placed ? position : NULL);
    }
    BT_EACH_TAG (tags, block_entities) {
        int32_t at[3] = {0};
        bool placed = bti_tag_position(tags, at);
        const int32_t within[3] = {x * 16 + (at[0] & 15), at[1], z * 16 + (at[2] & 15)};
        bti_add_block_entity(reader, bti_tag_text(bti_tag_get(tags, "id")), tags, placed ? within : NULL);
    }
}

static bool append(bti_entity_array *to, const bti_entity_array *from) {
    for (size_t i = 0; i < from->count; i++)
        if (!BT_PUSH(*to, from->items[i]))
            return false;
    return true;
}

bool bti_entity_lists_append(bti_entity_lists *to, const bti_entity_lists *from) {
    return !from || (append(&to->entities, &from->entities) && append(&to->block_entities, &from->block_entities));
}

void bti_entity_lists_give(const bti_entity_lists *lists, bt_source_column *column) {
    column->entities = lists->entities.items;
    column->entity_count = (uint32_t)lists->entities.count;
    column->block_entities = lists->block_entities.items;
    column->block_entity_count = (uint32_t)lists->block_entities.count;
}

void bti_entity_lists_free(bti_entity_lists *lists) {
    free(lists->entities.items);
    free(lists->block_entities.items);
    *lists = (bti_entity_lists){0};
}

void bti_entity_damage_add(bti_entity_damage *to, const bti_entity_damage *from) {
    if (!to->count)
        memcpy(to->first, from->first, sizeof to->first);
    to->count += from->count;
}

void bti_entity_damage_warn(const bti_entity_damage *damage, const char *file, const bt_listener *listener) {
    if (damage->count)
        bti_warn(listener, "%s%sskipped %" PRIu64 " damaged %s: %s", file ? file : "", file ? ": " : "", damage->count,
                 damage->count == 1 ? "entity" : "entities", damage->first);
}
