#include "assets/obj_model.h"

#include "assets/builtin/color.h"
#include "base/fail.h"
#include "base/names.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_COORDINATE = 64 // In blocks, and in textures.
};

#define SPACES " \t\v\f"

typedef struct obj_material {
    char texture[BT_NAME_SIZE];
    bt_color color;
    uint8_t light_level;
    int tint_index;
} obj_material;

typedef struct obj_point {
    float at[3];
} obj_point;

typedef BT_ARRAY(obj_point) point_list;

typedef struct obj_model_reader {
    const bti_packs *packs;
    const bti_obj_host *host;
    bti_face_list *mesh;
    const char *id; // Of the OBJ file.
    bool flip_v, culling, emissive, overridden;
    bool hidden_group, hidden_object, has_object;
    bool objects_in_groups; // Else groups lie in objects: whichever comes first is the outer one.
    size_t library_count;
    point_list positions, uvs;
    bti_map materials;      // By name.
    obj_material *defining; // In the MTL file.
    const obj_material *material;
} obj_model_reader;

typedef bt_result statement_reader(obj_model_reader *self, const char *keyword, char *rest, bt_error *error);

// Ends the first word of `*text` and moves past it. "" at the end.
static char *take_word(char **text) {
    char *word = *text + strspn(*text, SPACES), *end = word + strcspn(word, SPACES);
    *text = *end ? end + 1 : end;
    *end = 0;
    return word;
}

// Reads `needed` numbers, and up to three in all. The others are 0.
static bt_result take_numbers(char *text, int needed, float out[3], bt_error *error) {
    for (int i = 0; i < 3; i++) {
        char *word = take_word(&text), *point = strchr(word, '.'), *end;
        bool comma = strchr(word, ',');
        if (point) // The host may have set a locale.
            *point = *localeconv()->decimal_point;
        double number = strtod(word, &end);
        if (*end || comma || !isfinite(number) || (!*word && i < needed))
            return bti_fail(error, BT_ERROR_FORMAT, "it needs %s",
                            comma         ? "decimals with a point, not a comma"
                            : needed == 3 ? "three numbers"
                                          : "a number");
        out[i] = (float)BT_CLAMP(number, -MAX_COORDINATE, MAX_COORDINATE);
    }
    return BT_OK;
}

static bt_result read_statements(obj_model_reader *self, char *text, statement_reader *read, bt_error *error) {
    for (size_t number = 1; *text; number++) {
        char *line = text, *end = line + strcspn(line, "\r\n");
        // A backslash joins two lines.
        for (; *end && end > line && end[-1] == '\\'; end += strcspn(end, "\r\n"), number++)
            memset(end - 1, ' ', end[0] == '\r' && end[1] == '\n' ? 3 : 2);
        text = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != 0);
        while (end > line && strchr(SPACES, end[-1]))
            end--;
        *end = 0;
        const char *keyword = take_word(&line);
        bt_result result = read(self, keyword, line + strspn(line, SPACES), error);
        if (result != BT_OK)
            return bti_fail(error, result, "line %zu: %s", number, error->message);
    }
    return BT_OK;
}

static bt_result read_file(obj_model_reader *self, const char *id, statement_reader *read, bt_error *error) {
    char path[BT_PATH_SIZE];
    uint8_t *bytes = NULL;
    size_t layer = BT_ALL_LAYERS, size;
    if (bti_resource_path(path, id, "", ""))
        BT_TRY(bti_packs_read(self->packs, path, BT_MAX_OBJ_BYTES, &layer, &bytes, &size, error));
    if (!bytes)
        return bti_fail(error, BT_ERROR_FORMAT, "its file %s is missing", id);
    char *text = (char *)bytes;
    bt_result result = memchr(bytes, 0, size)
                           ? bti_fail(error, BT_ERROR_FORMAT, "it is not text, or is in UTF-16; save it as UTF-8")
                           : read_statements(self, text + (bti_skip_prefix(text, "\xef\xbb\xbf") - text), read, error);
    free(bytes);
    return result == BT_OK ? BT_OK : bti_fail(error, result, "%s, %s", id, error->message);
}

static bt_result start_material(obj_model_reader *self, const char *name, bt_error *error) {
    self->defining = bti_map_find(&self->materials, name, strlen(name));
    if (!self->defining && self->materials.count == BT_MAX_OBJ_MATERIALS)
        return bti_fail(error, BT_ERROR_LIMIT, "it has more materials than the limit of %d", BT_MAX_OBJ_MATERIALS);
    if (!self->defining)
        self->defining = bti_map_add(&self->materials, name, strlen(name), sizeof *self->defining);
    if (!self->defining)
        return bti_out_of_memory(error);
    *self->defining = (obj_material){.tint_index = -1};
    return BT_OK;
}

static bt_result read_mtl_statement(obj_model_reader *self, const char *keyword, char *rest, bt_error *error) {
    if (strcmp(keyword, "newmtl") == 0)
        return start_material(self, rest, error);
    obj_material *material = self->defining;
    if (material && strcmp(keyword, "map_Kd") == 0)
        while (*rest) // Options come before the name.
            snprintf(material->texture, sizeof material->texture, "%s", take_word(&rest));
    if (!material || !bti_matches(keyword, "Kd|Ka|forge_TintIndex|neoforge_TintIndex"))
        return BT_OK;
    bool grey = !rest[strcspn(rest, SPACES)];
    float value[3];
    BT_TRY(take_numbers(rest, 1, value, error));
    if (grey)
        value[1] = value[2] = value[0];
    if (strcmp(keyword, "Kd") == 0)
        material->color = bti_rgb(value[0] * 255, value[1] * 255, value[2] * 255);
    else if (strcmp(keyword, "Ka") == 0)
        material->light_level = self->emissive ? (uint8_t)BT_CLAMP((value[0] + value[1] + value[2]) * 5, 0, 15) : 0;
    else
        material->tint_index = (int)value[0];
    return BT_OK;
}

// A name without a namespace lies beside the OBJ file.
static bt_result read_library(obj_model_reader *self, const char *name, bt_error *error) {
    if (++self->library_count > BT_MAX_OBJ_LIBRARIES)
        return bti_fail(error, BT_ERROR_LIMIT, "it names more MTL files than the limit of %d", BT_MAX_OBJ_LIBRARIES);
    const char *last = strrchr(self->id, '/') ? strrchr(self->id, '/') : strchr(self->id, ':');
    char id[BT_PATH_SIZE];
    snprintf(id, sizeof id, "%.*s%s", last && !strchr(name, ':') ? (int)(last + 1 - self->id) : 0, self->id,
             bti_skip_prefix(name, "./"));
    return read_file(self, id, read_mtl_statement, error);
}

// Counts from 1, or back from the last one. Moves `*text` past the number.
static bt_result look_up(const point_list *points, char **text, const obj_point **out, bt_error *error) {
    long long index = strtoll(*text, text, 10), count = (long long)points->count;
    if (!index || index > count || index < -count || (**text && **text != '/'))
        return bti_fail(error, BT_ERROR_FORMAT, "a face names a corner that the file does not have");
    *out = &points->items[index > 0 ? index - 1 : count + index];
    return BT_OK;
}

static bt_result read_corner(const obj_model_reader *self, char *word, int corner, bt_quad *quad, bt_error *error) {
    const obj_point *position, *uv = &(obj_point){{corner >= 2, corner == 1 || corner == 2}};
    BT_TRY(look_up(&self->positions, &word, &position, error));
    if (*word == '/' && *++word && *word != '/' && self->uvs.count)
        BT_TRY(look_up(&self->uvs, &word, &uv, error));
    for (int k = 0; k < 3; k++)
        quad->position[corner][k] = position->at[k] * 16;
    quad->uv[corner][0] = uv->at[0] * 16;
    quad->uv[corner][1] = (self->flip_v ? 1 - uv->at[1] : uv->at[1]) * 16;
    return BT_OK;
}

static void copy_corner(bt_quad *quad, int from, int to) {
    memcpy(quad->position[to], quad->position[from], sizeof quad->position[to]);
    memcpy(quad->uv[to], quad->uv[from], sizeof quad->uv[to]);
}

// The side of the block on which a quad lies, looking outwards.
static bt_side border_side(const bt_quad *quad) {
    const float (*at)[3] = quad->position;
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        bool high = (at[2][u] - at[0][u]) * (at[3][v] - at[1][v]) > (at[2][v] - at[0][v]) * (at[3][u] - at[1][u]);
        bool on_border = true;
        for (int corner = 0; corner < 4; corner++)
            on_border &= fabsf(at[corner][axis] - (high ? 16.0f : 0)) < 1e-3f;
        if (on_border)
            return (bt_side)(BT_SIDE_WEST + 2 * axis + high);
    }
    return BT_SIDE_NONE;
}

// A polygon becomes a fan of quads.
static bt_result read_face(obj_model_reader *self, char *rest, bt_error *error) {
    const obj_material *material = self->material ? self->material : &(obj_material){.tint_index = -1};
    bti_model_face face = {.quad = {.color = material->color, .light_level = material->light_level},
                           .tint_index = material->tint_index};
    BT_TRY(self->host->texture(self->host->user, *material->texture ? material->texture : NULL, &face.quad.texture,
                               error));
    rest[strcspn(rest, "#")] = 0;
    for (int corner = 0;; corner = 2) {
        for (char *word; corner < 4 && *(word = take_word(&rest)); corner++)
            BT_TRY(read_corner(self, word, corner, &face.quad, error));
        if (corner < 3)
            return BT_OK;
        if (corner == 3)
            copy_corner(&face.quad, 2, 3);
        face.quad.cull = self->culling ? border_side(&face.quad) : BT_SIDE_NONE;
        if (self->mesh->faces.count >= BT_MAX_QUADS)
            return bti_fail(error, BT_ERROR_LIMIT, "it has more faces than the limit of %d", BT_MAX_QUADS);
        if (!BT_PUSH(self->mesh->faces, face))
            return bti_out_of_memory(error);
        copy_corner(&face.quad, 3, 1);
    }
}

static bt_result read_obj_statement(obj_model_reader *self, const char *keyword, char *rest, bt_error *error) {
    if (bti_matches(keyword, "v|vt")) {
        obj_point point;
        point_list *points = keyword[1] ? &self->uvs : &self->positions;
        rest[strcspn(rest, "#")] = 0;
        BT_TRY(take_numbers(rest, keyword[1] ? 1 : 3, point.at, error));
        return BT_PUSH(*points, point) ? BT_OK : bti_out_of_memory(error);
    }
    if (strcmp(keyword, "f") == 0)
        return self->hidden_group || self->hidden_object ? BT_OK : read_face(self, rest, error);
    if (strcmp(keyword, "mtllib") == 0 && !self->overridden)
        return read_library(self, rest, error);
    if (strcmp(keyword, "usemtl") == 0)
        self->material = bti_map_find(&self->materials, rest, strlen(rest));
    if (strcmp(keyword, "o") == 0) {
        self->has_object = true;
        self->hidden_object = !self->host->is_visible(self->host->user, rest);
        self->hidden_group &= self->objects_in_groups;
    } else if (strcmp(keyword, "g") == 0) {
        self->objects_in_groups |= !self->has_object;
        self->hidden_group = !self->host->is_visible(self->host->user, rest);
        self->hidden_object &= !self->objects_in_groups;
    }
    return BT_OK;
}

// Forge renamed its options in 1.19.
static const json_t *option(const json_t *options, const char *name, const char *older) {
    return json_object_get(options, name) ? json_object_get(options, name) : json_object_get(options, older);
}

static bool flag(const json_t *value, bool fallback) {
    return value ? bti_json_flag(value) : fallback;
}

bt_result bti_obj_model_add(const bti_packs *packs, const json_t *options, const bti_obj_host *host,
                            bti_face_list *mesh, bt_error *error) {
    const char *library = json_string_value(option(options, "mtl_override", "materialLibraryOverride"));
    obj_model_reader self = {
        .packs = packs,
        .host = host,
        .mesh = mesh,
        .id = json_string_value(json_object_get(options, "model")),
        .flip_v = flag(option(options, "flip_v", "flip-v"), false),
        .culling = flag(option(options, "automatic_culling", "detectCullableFaces"), true),
        .emissive = flag(option(options, "emissive_ambient", "ambientToFullbright"), true),
        .overridden = library != NULL,
    };
    if (!self.id)
        return bti_fail(error, BT_ERROR_FORMAT, "it needs the name of an OBJ file in \"model\"");
    bt_result result = library ? read_library(&self, library, error) : BT_OK;
    if (result == BT_OK)
        result = read_file(&self, self.id, read_obj_statement, error);
    free(self.positions.items);
    free(self.uvs.items);
    bti_map_free(&self.materials);
    return result;
}
