// Players' skins: those that the user gives, then those that the launcher has cached. Never the network.
#include "assets/entities/drawers.h"

#include "formats/states.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    MAX_SKIN_BYTES = 16 << 20,
    MAX_PROFILE_BYTES = 8192,
    MAX_HASH_LENGTH = 128,
    LAUNCHER_DEPTH = 7, // Folders between a launcher's and its jars, at most.
};

#define DEFAULT_SKINS "alex|ari|efe|kai|makena|noor|steve|sunny|zuri"

typedef struct identity {
    char name[BT_WORD_SIZE], uuid[BT_UUID_SIZE], hash[MAX_HASH_LENGTH + 1];
    int slim; // Negative if the skin itself must tell.
} identity;

static bool is_skin_size(const bti_png *image) {
    return image->width % 64 == 0 && (image->height == image->width || image->height * 2 == image->width);
}

static bt_result read_skin_file(const char *path, bti_png *out, bt_error *error) {
    bti_bytes bytes = {0};
    bt_result result = bti_is_file(path) ? bti_load_file(NULL, path, MAX_SKIN_BYTES, &bytes, error)
                                         : bti_fail(error, BT_ERROR_IO, "no such file");
    if (result == BT_OK)
        result = bti_png_decode(bytes.items, bytes.count, out, error);
    free(bytes.items);
    if (result == BT_OK && (!is_skin_size(out) || out->width > BT_MAX_TEXTURE_SIDE)) {
        result = bti_fail(error, BT_ERROR_FORMAT, "it is %u x %u, and a skin is 64 x 64, 64 x 32 or a multiple",
                          out->width, out->height);
        free(out->rgba);
        out->rgba = NULL;
    }
    return result == BT_OK ? BT_OK : bti_fail(error, result, "the skin %s: %s", path, error->message);
}

// As in the game, the inner layer is opaque, and an old skin whose hat has no hole has no hat.
static void fix_alpha(bti_png *skin) {
    const uint32_t texel = skin->width / 64, count = skin->width * skin->height;
    bool solid_hat = skin->height < skin->width;
    for (uint32_t i = 0; i < count; i++)
        solid_hat &= i % skin->width < 32 * texel || i / skin->width >= 16 * texel || skin->rgba[i * 4 + 3] >= 128;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t x = i % skin->width / texel, y = i / skin->width / texel;
        if (y < 16 ? x < 32 : y < 32 || (y >= 48 && x >= 16 && x < 48))
            skin->rgba[i * 4 + 3] = 255;
        else if (solid_hat)
            skin->rgba[i * 4 + 3] = 0;
    }
}

static bti_player_skin load_skin(bti_drawing *d, const char *path) {
    bool added;
    bti_player_skin *skin = bti_cached(d, &d->cache->player_skins, path, sizeof *skin, &added);
    bti_png image = {0};
    bt_error why;
    bt_result result = added ? read_skin_file(path, &image, &why) : BT_OK;
    if (result != BT_OK && path == d->skin) {
        bti_drawing_fail(d, result, "%s", why.message);
        bti_map_remove(&d->cache->player_skins, skin);
        return (bti_player_skin){0};
    }
    if (added && bti_drawing_forgive(d, result, &why)) {
        const int texel = (int)image.width / 64;
        char key[BT_WORD_SIZE];
        snprintf(key, sizeof key, "skin %zu", d->cache->player_skins.count);
        skin->slim = !(bti_texel(&image, 54 * texel, 20 * texel) >> 24);
        fix_alpha(&image);
        skin->sheet = bti_keep_sheet(d, key, &image);
    }
    return skin ? *skin : (bti_player_skin){0};
}

// The profile's textures are JSON in Base64, of which only the end of the skin's address is needed.
static void read_textures(bti_text encoded, identity *who) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char json[MAX_PROFILE_BYTES + 1];
    size_t length = 0;
    for (uint32_t i = 0, bits = 0, held = 0; i < encoded.length && length < MAX_PROFILE_BYTES; i++) {
        const char *digit = memchr(digits, encoded.chars[i], sizeof digits - 1);
        bits = digit ? (bits & 0xffff) << 6 | (uint32_t)(digit - digits) : bits;
        held += digit ? 6 : 0;
        if (held >= 8)
            json[length++] = (char)(bits >> (held -= 8));
    }
    json_t *root = json_loadb(json, length, 0, NULL);
    const json_t *skin = json_object_get(json_object_get(root, "textures"), "SKIN");
    const char *url = json_string_value(json_object_get(skin, "url"));
    const char *hash = url ? bti_path_name(url) : "";
    if (*hash && !hash[strspn(hash, "0123456789abcdef")]) {
        snprintf(who->hash, sizeof who->hash, "%s", hash);
        who->slim = json_is_string(json_object_get(json_object_get(skin, "metadata"), "model"));
    }
    json_decref(root);
}

static identity identify(const bti_drawing *d, const bti_tag *profile, bool of_player) {
    identity who = {.slim = -1};
    const bti_tag *own = of_player && !profile ? d->entity.tags : NULL;
    const bti_tag *name = bti_tag_is(profile, BT_NBT_STRING) ? profile
                          : own                              ? bti_tag_get(bti_tag_get(own, "bukkit"), "lastKnownName")
                                                             : bti_field(profile, "name|Name");
    const bti_text text = bti_tag_text(name);
    if (text.chars && bti_is_identifier(text) && text.length < sizeof who.name &&
        !memchr(text.chars, '/', text.length) && !memchr(text.chars, '\\', text.length))
        memcpy(who.name, text.chars, text.length);
    bti_tag_uuid(own ? own : profile, own ? "UUID" : bti_tag_get(profile, "id") ? "id" : "Id", who.uuid);
    if (who.uuid[strspn(who.uuid, "0123456789abcdefABCDEF-")])
        *who.uuid = 0;
    const bti_tag *properties = bti_field(profile, "properties|Properties");
    const bti_tag *textures = bti_element(bti_tag_get(properties, "textures"), 0);
    BT_EACH_TAG (property, properties)
        textures = bti_text_is(bti_tag_text(bti_tag_get(property, "name")), "textures") ? property : textures;
    read_textures(bti_tag_text(bti_tag_is(textures, BT_NBT_STRING) ? textures : bti_field(textures, "value|Value")),
                  &who);
    return who;
}

// SHA-1 of a text as UTF-16, by which the game names its cached files.
static void hash_name(const char *text, char out[41]) {
    uint8_t message[2 * MAX_HASH_LENGTH + 64] = {0};
    const size_t length = 2 * strlen(text), padded = (length + 8) / 64 * 64 + 64;
    for (size_t i = 0; i < length; i += 2)
        message[i] = (uint8_t)text[i / 2];
    message[length] = 0x80;
    message[padded - 2] = (uint8_t)(length >> 5);
    message[padded - 1] = (uint8_t)(length << 3);
    uint32_t sum[5] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
    for (size_t block = 0; block < padded; block += 64) {
        uint32_t words[80], v[5];
        memcpy(v, sum, sizeof v);
        for (int i = 0; i < 80; i++) {
            uint32_t mixed = i < 16 ? 0 : words[i - 3] ^ words[i - 8] ^ words[i - 14] ^ words[i - 16];
            words[i] = i < 16 ? bti_big32(message + block + 4 * i) : mixed << 1 | mixed >> 31;
            uint32_t round = i < 20   ? ((v[1] & v[2]) | (~v[1] & v[3])) + 0x5a827999
                             : i < 40 ? (v[1] ^ v[2] ^ v[3]) + 0x6ed9eba1
                             : i < 60 ? ((v[1] & v[2]) | (v[1] & v[3]) | (v[2] & v[3])) + 0x8f1bbcdc
                                      : (v[1] ^ v[2] ^ v[3]) + 0xca62c1d6;
            const uint32_t next[5] = {(v[0] << 5 | v[0] >> 27) + round + v[4] + words[i], v[0], v[1] << 30 | v[1] >> 2,
                                      v[2], v[3]};
            memcpy(v, next, sizeof v);
        }
        for (int i = 0; i < 5; i++)
            sum[i] += v[i];
    }
    snprintf(out, 41, "%08x%08x%08x%08x%08x", sum[0], sum[1], sum[2], sum[3], sum[4]);
}

static bool find_cached(const bti_entity_cache *cache, const identity *who, char path[BT_PATH_SIZE]) {
    char hashed[41], name[BT_NAME_SIZE];
    hash_name(who->hash, hashed);
    const char *const names[] = {hashed, who->hash}; // The second before 1.13.
    for (int i = 0; i < 2 && *cache->launcher && *who->hash; i++) {
        snprintf(name, sizeof name, "skins/%.2s/%s", names[i], names[i]);
        if (bti_path_join(path, cache->launcher, name, NULL) == BT_OK && bti_is_file(path))
            return true;
    }
    return false;
}

// The file of "NAME=FILE", or NULL for anything else.
static const char *file_after_name(const char *given) {
    const char *equals = strchr(given, '=');
    return equals && !bti_is_file(given) && !bti_is_folder(given) ? equals + 1 : NULL;
}

static bool find_given(const bti_entity_cache *cache, const identity *who, char path[BT_PATH_SIZE]) {
    const char *const names[] = {who->name, who->uuid, who->hash};
    for (size_t i = 0; i < cache->skins.count * BT_COUNT(names); i++) {
        const char *given = cache->skins.items[i / BT_COUNT(names)], *name = names[i % BT_COUNT(names)];
        const char *file = *name ? file_after_name(given) : NULL;
        char own[BT_NAME_SIZE];
        snprintf(own, sizeof own, "%s.png", name);
        if (file ? (size_t)(file - 1 - given) == strlen(name) && !strncasecmp(given, name, strlen(name)) &&
                       bti_path_join(path, file, "", NULL) == BT_OK
                 : *name && bti_path_join(path, given, own, NULL) == BT_OK && bti_is_file(path))
            return true;
    }
    return false;
}

// The game chooses by the UUID.
static bti_player_skin default_skin(bti_drawing *d, const identity *who) {
    uint32_t hash = 0, word = 0, digits = 0;
    for (const char *at = who->uuid; *at; at++) {
        word =
            *at == '-' ? word : word << 4 | (uint32_t)(isdigit((unsigned char)*at) ? *at - '0' : (*at | 32) - 'a' + 10);
        hash ^= *at != '-' && ++digits % 8 == 0 ? word : 0;
    }
    const int32_t index = digits ? ((int32_t)hash % 18 + 18) % 18 : 15;
    const bti_layer layer =
        bti_layer_named(index < 9 ? "entity/player/slim/$|entity/alex" : "entity/player/wide/$|entity/steve",
                        bti_nth_word(DEFAULT_SKINS, index % 9).text);
    return (bti_player_skin){bti_find_sheet(d, layer.names), index < 9};
}

static bti_player_skin find_skin(bti_drawing *d, const identity *who, bool of_player) {
    char path[BT_PATH_SIZE];
    if (find_given(d->cache, who, path))
        return load_skin(d, path);
    if (find_cached(d->cache, who, path))
        return (bti_player_skin){load_skin(d, path).sheet, who->slim > 0};
    for (size_t i = 0; of_player && i < d->cache->skins.count; i++)
        if (bti_is_file(d->cache->skins.items[i]))
            return load_skin(d, d->cache->skins.items[i]);
    if (*who->name || *who->uuid || *who->hash)
        bti_drawing_omit(d, BT_MISSING_SKIN, *who->name ? who->name : *who->uuid ? who->uuid : who->hash);
    return (bti_player_skin){0};
}

bti_player_skin bti_find_player_skin(bti_drawing *d, const bti_tag *profile, bool of_player) {
    if (d->skin && of_player)
        return load_skin(d, d->skin);
    // Since 1.21.9 a profile can name a texture of a pack.
    const bti_word texture = bti_field_word(profile, "texture", "");
    const bti_sheet *sheet = *texture.text ? bti_find_sheet(d, texture.text) : NULL;
    if (sheet)
        return (bti_player_skin){sheet, !strcmp(bti_field_word(profile, "model", "").text, "slim")};
    const identity who = identify(d, profile, of_player);
    const bti_player_skin skin = find_skin(d, &who, of_player);
    return skin.sheet || !of_player ? skin : default_skin(d, &who);
}

// The "assets" folder of the launcher that a jar or a save lies in.
static bool find_launcher(const char *inside, char out[BT_PATH_SIZE]) {
    char folder[BT_PATH_SIZE], marker[BT_PATH_SIZE];
    for (int depth = 0; depth < LAUNCHER_DEPTH && (depth || (*inside && bti_path_absolute(inside, folder))); depth++) {
        folder[bti_path_folder_length(folder)] = 0;
        for (int i = 0; i < 2 && bti_path_join(out, folder, "assets", NULL) == BT_OK; i++)
            if (bti_path_join(marker, out, i ? "indexes" : "skins", NULL) == BT_OK && bti_is_folder(marker))
                return true;
    }
    *out = 0;
    return false;
}

bt_result bti_player_skins_open(bti_entity_cache *cache, const bt_entities_params *params, bt_error *error) {
    for (uint32_t i = 0; i < params->skin_count; i++) {
        const char *given = params->skins[i], *file = file_after_name(given);
        bti_png image = {0};
        bt_error why;
        if (!bti_is_folder(given) && read_skin_file(file ? file : given, &image, &why) != BT_OK)
            return bti_fail(error, why.code, "%s", why.message);
        free(image.rgba);
        const char *kept = bti_arena_string(&cache->strings, given, strlen(given));
        if (!kept || !BT_PUSH(cache->skins, kept))
            return bti_out_of_memory(error);
    }
    const bti_packs *packs = &cache->assets->packs;
    if (!find_launcher(packs->has_game ? packs->layers.items[0].label : "", cache->launcher))
        find_launcher(cache->assets->save, cache->launcher);
    return BT_OK;
}
