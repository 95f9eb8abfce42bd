// A save's players: the one in level.dat, and those with a file of their own.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "formats/entity_store.h"
#include "formats/locate.h"
#include "formats/states.h"

#define EYE_HEIGHT 1.62

enum {
    MAX_PLAYER_BYTES = 8 << 20,
    MAX_ALL_PLAYER_BYTES = 256 << 20,
};

typedef struct roll_call {
    bti_entity_store *store;
    bti_zip *zip;
    const char *dimension;
    bti_entity_damage damage;
    char owner[BT_UUID_SIZE]; // Empty on a server.
    bool owner_read;
    int64_t rank; // Of the store's player.
    size_t files, bytes;
} roll_call;

static bti_text dimension_of(const bti_tag *player) {
    const bti_tag *stored = bti_tag_get(player, "Dimension");
    if (bti_is_identifier(bti_tag_text(stored)))
        return bti_tag_text(stored);
    int32_t number = bti_tag_int(stored, 0);
    const char *name = number == -1 ? "minecraft:the_nether" : number == 1 ? "minecraft:the_end" : BT_OVERWORLD;
    return (bti_text){name, strlen(name)};
}

// The one with the highest rank stays. False when memory runs out.
static bool nominate(roll_call *call, const bti_tag *player, int64_t rank) {
    bt_source_player *out = &call->store->player;
    double feet[3];
    if ((out->dimension && rank <= call->rank) || !bti_tag_place(bti_tag_get(player, "Pos"), feet))
        return true;
    const bti_tag *rotation = bti_tag_get(player, "Rotation");
    double yaw = bt_tag_element(rotation, 0, 0), pitch = bt_tag_element(rotation, 1, 0);
    bti_text dimension = dimension_of(player);
    call->rank = rank;
    *out = (bt_source_player){{feet[0], feet[1] + EYE_HEIGHT, feet[2]},
                              isfinite(yaw) ? remainder(yaw, 360) : 0,
                              isfinite(pitch) ? BT_CLAMP(pitch, -90, 90) : 0,
                              bti_arena_string(&call->store->ids, dimension.chars, dimension.length)};
    return out->dimension;
}

// Takes the document over.
static bt_result add_player(roll_call *call, bti_document *document, const bti_tag *player, int32_t data_version,
                            int64_t rank, bt_error *error) {
    bti_entity_store *store = call->store;
    bool nominated = nominate(call, player, rank);
    bool wanted = player && bti_text_is(dimension_of(player), call->dimension);
    if (!nominated || !wanted || !BT_PUSH(store->documents, *document)) {
        bti_document_free(document);
        return wanted || !nominated ? bti_out_of_memory(error) : BT_OK;
    }
    call->bytes += document->unpacked.capacity + document->tags.capacity * sizeof(bti_tag);
    bti_entity_reader reader = {&store->all, &store->ids, &call->damage, data_version};
    double at[3] = {0};
    bt_source_entity *added = bti_add_entity(&reader, (bti_text){BT_PLAYER_ID, strlen(BT_PLAYER_ID)}, player,
                                             bti_tag_place(bti_tag_get(player, "Pos"), at) ? at : NULL);
    if (!added)
        return reader.out_of_memory ? bti_out_of_memory(error) : BT_OK;
    const int32_t column[2] = {(int32_t)floor(at[0] / 16), (int32_t)floor(at[2] / 16)};
    return bti_entity_store_file(store, added, false, column) ? BT_OK : bti_out_of_memory(error);
}

static bt_result add_file(void *user, const char *folder, const char *name, bt_error *error) {
    roll_call *call = user;
    bool is_owner = *call->owner && !strncmp(name, call->owner, BT_UUID_SIZE - 1);
    if (strlen(name) != BT_UUID_SIZE - 1 + strlen(".dat") || !bti_path_ends_with(name, ".dat") ||
        (is_owner && call->owner_read))
        return BT_OK;
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, folder, name, error));
    bti_document document = {0};
    const bti_tag *root = NULL;
    bt_error why;
    bt_result result = is_owner || (call->files++ < BT_MAX_PLAYERS && call->bytes < MAX_ALL_PLAYER_BYTES)
                           ? bti_load_nbt_file(call->zip, path, MAX_PLAYER_BYTES, &document, &root, &why)
                           : bti_fail(&why, BT_ERROR_LIMIT, "the players are past the limit of %d, or of %d MiB",
                                      BT_MAX_PLAYERS, MAX_ALL_PLAYER_BYTES >> 20);
    if (result != BT_OK && !call->damage.count++)
        snprintf(call->damage.first, sizeof call->damage.first, "%.40s: %.110s", name, why.message);
    BT_TRY(add_player(call, &document, result == BT_OK ? root : NULL, bti_tag_int(bti_tag_get(root, "DataVersion"), 0),
                      is_owner    ? INT64_MAX
                      : call->zip ? 0
                                  : bti_modified_time(path),
                      error));
    return result == BT_ERROR_MEMORY ? bti_out_of_memory(error) : BT_OK;
}

static bt_result add_owner(roll_call *call, const char *save, bt_error *error) {
    char path[BT_PATH_SIZE];
    BT_TRY(bti_path_join(path, save, "level.dat", error));
    bti_document document = {0};
    const bti_tag *root = NULL;
    bt_result result = bti_load_nbt_file(call->zip, path, BT_MAX_CHUNK_BYTES, &document, &root, NULL);
    const bti_tag *data = result == BT_OK ? bti_tag_get(root, "Data") : NULL, *player = bti_tag_get(data, "Player");
    call->owner_read = player;
    bti_tag_uuid(player ? player : data, player ? "UUID" : "singleplayer_uuid", call->owner);
    BT_TRY(add_player(call, &document, player, bti_tag_int(bti_tag_get(data, "DataVersion"), 0), INT64_MAX, error));
    return result == BT_ERROR_MEMORY ? bti_out_of_memory(error) : BT_OK;
}

bt_result bti_entity_store_add_players(bti_entity_store *store, bti_zip *zip, const char *save, const char *dimension,
                                       const bt_listener *listener, bt_error *error) {
    roll_call call = {store, zip, dimension};
    BT_TRY(add_owner(&call, save, error));
    char folder[BT_PATH_SIZE];
    BT_TRY(bti_path_join(folder, save, "players/data", error));
    if (!bti_store_has_folder(zip, folder)) // Before 26.1.
        BT_TRY(bti_path_join(folder, save, "playerdata", error));
    bt_error why;
    bt_result result = bti_store_list(zip, folder, add_file, &call, &why);
    if (result == BT_ERROR_MEMORY)
        return bti_out_of_memory(error);
    if (result != BT_OK)
        bti_warn(listener, "skipped the players: %s", why.message);
    bti_entity_damage_warn(&call.damage, folder, listener);
    return BT_OK;
}
