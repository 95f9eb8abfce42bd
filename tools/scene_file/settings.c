// A scene file's "picture" and "animation".
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "scene_file/content.h"
#include "scene_file/values.h"

#define FIELD(name) offsetof(shot_settings, name)

typedef enum setting_type {
    SETTING_NUMBER,  // double
    SETTING_INTEGER, // int64_t
    SETTING_PAIR,    // int64_t[2]
    SETTING_CHOICE,  // int
    SETTING_OFF,     // int, which is 1 where the file has false
} setting_type;

typedef struct setting {
    const char *section, *key;
    setting_type type;
    size_t offset;
    const char *choices;
} setting;

static const setting settings[] = {
    {"picture", "size", SETTING_PAIR, FIELD(size)},
    {"picture", "preset", SETTING_CHOICE, FIELD(preset), PRESET_CHOICES},
    {"picture", "samples", SETTING_INTEGER, FIELD(samples)},
    {"picture", "bounces", SETTING_INTEGER, FIELD(bounces)},
    {"picture", "denoise", SETTING_OFF, FIELD(denoise_off)},
    {"picture", "denoiser", SETTING_CHOICE, FIELD(denoiser), DENOISER_CHOICES},
    {"picture", "exposure", SETTING_NUMBER, FIELD(exposure)},
    {"picture", "stops", SETTING_NUMBER, FIELD(stops)},
    {"picture", "local_tone", SETTING_OFF, FIELD(local_tone_off)},
    {"picture", "noise_limit", SETTING_NUMBER, FIELD(noise_limit)},
    {"picture", "background", SETTING_CHOICE, FIELD(background), BACKGROUND_CHOICES},
    {"picture", "shadow_level", SETTING_NUMBER, FIELD(shadow_level)},
    {"picture", "tile", SETTING_INTEGER, FIELD(tile)},
    {"picture", "part", SETTING_PAIR, FIELD(part)},
    {"animation", "turntable", SETTING_NUMBER, FIELD(turntable)},
    // These always have a value, so saving leaves them as the file has them.
    {"animation", "fps", SETTING_NUMBER, FIELD(fps)},
    {"animation", "shutter", SETTING_NUMBER, FIELD(shutter)},
};

enum {
    SAVED_SETTINGS = BT_COUNT(settings) - 2
};

int get_choice(const json_t *object, const char *key, const char *choices) {
    const char *text = get_text(object, key);
    return text ? bti_find_choice(choices, text, strlen(text)) : OPTION_UNSET;
}

json_t *choice_as_json(const char *choices, int index) {
    for (; index > 0; index--)
        choices += strcspn(choices, "|") + 1;
    return json_stringn(choices, strcspn(choices, "|"));
}

// The sections may be missing, which leaves their settings unset.
static void read_setting(const setting *row, const json_t *document, shot_settings *out) {
    const json_t *section = json_object_get(document, row->section), *value = json_object_get(section, row->key);
    void *field = (char *)out + row->offset;
    double pair[3] = {OPTION_UNSET, OPTION_UNSET};
    switch (row->type) {
    case SETTING_NUMBER:
        *(double *)field = get_number(section, row->key, NAN);
        break;
    case SETTING_INTEGER:
        *(int64_t *)field = (int64_t)get_number(section, row->key, OPTION_UNSET);
        break;
    case SETTING_PAIR:
        get_vector(section, row->key, pair);
        memcpy(field, (int64_t[]){(int64_t)pair[0], (int64_t)pair[1]}, sizeof(int64_t[2]));
        break;
    case SETTING_CHOICE:
        *(int *)field = get_choice(section, row->key, row->choices);
        break;
    case SETTING_OFF:
        *(int *)field = value ? json_is_false(value) : OPTION_UNSET;
        break;
    }
}

static bool is_set(const setting *row, const void *field) {
    if (row->type == SETTING_NUMBER)
        return !isnan(*(const double *)field);
    return (row->type == SETTING_INTEGER || row->type == SETTING_PAIR ? *(const int64_t *)field
                                                                      : *(const int *)field) != OPTION_UNSET;
}

static json_t *as_json(const setting *row, const void *field) {
    const int64_t *integers = field;
    switch (row->type) {
    case SETTING_NUMBER:
        return json_real(*(const double *)field);
    case SETTING_INTEGER:
        return json_integer(integers[0]);
    case SETTING_PAIR:
        return json_pack("[II]", (json_int_t)integers[0], (json_int_t)integers[1]);
    case SETTING_CHOICE:
        return choice_as_json(row->choices, *(const int *)field);
    default:
        return json_boolean(!*(const int *)field);
    }
}

shot_settings shot_settings_unset(void) {
    shot_settings unset = {0};
    for (size_t i = 0; i < BT_COUNT(settings); i++)
        read_setting(&settings[i], NULL, &unset);
    return unset;
}

bt_result shot_read_settings(shot *self, bt_error *error) {
    const json_t *document = self->content->document, *picture = json_object_get(document, "picture");
    shot_settings *out = &self->settings;
    for (size_t i = 0; i < BT_COUNT(settings); i++)
        read_setting(&settings[i], document, out);
    if (out->size[0] * out->size[1] > MAX_PICTURE_PIXELS)
        return bti_fail(error, BT_ERROR_LIMIT, "picture.size: expected at most %d pixels, not %dx%d",
                        MAX_PICTURE_PIXELS, (int)out->size[0], (int)out->size[1]);
    if (out->part[0] > out->part[1])
        return bti_fail(error, BT_ERROR_FORMAT, "picture.part: expected [K, N] with K at most N");
    out->duration = get_number(json_object_get(document, "animation"), "duration", out->duration);
    out->fps = isnan(out->fps) ? 24 : out->fps;
    out->shutter = isnan(out->shutter) ? 0 : out->shutter;
    out->effects = json_object_get(picture, "effects");
    const char *checkpoint = get_text(picture, "checkpoint");
    return checkpoint ? shot_keep_path(self->content, checkpoint, &out->checkpoint, error) : BT_OK;
}

void shot_override_settings(shot *self, const shot_settings *given) {
    static const size_t sizes[] = {sizeof(double), sizeof(int64_t), sizeof(int64_t[2]), sizeof(int), sizeof(int)};
    shot_settings *out = &self->settings;
    for (size_t i = 0; i < BT_COUNT(settings); i++) {
        const void *field = (const char *)given + settings[i].offset;
        if (is_set(&settings[i], field))
            memcpy((char *)out + settings[i].offset, field, sizes[settings[i].type]);
    }
    out->effects = given->effects ? given->effects : out->effects;
    out->checkpoint = given->checkpoint ? given->checkpoint : out->checkpoint;
}

bool shot_write_settings(const shot_settings *given, json_t *document) {
    // It holds the samples of the old view.
    json_object_del(json_object_get(document, "picture"), "checkpoint");
    int failed = 0;
    for (size_t i = 0; i < SAVED_SETTINGS; i++) {
        const setting *row = &settings[i];
        const void *field = (const char *)given + row->offset;
        if (!is_set(row, field)) {
            json_object_del(json_object_get(document, row->section), row->key);
            continue;
        }
        if (!json_object_get(document, row->section))
            failed |= json_object_set_new(document, row->section, json_object());
        failed |= json_object_set_new(json_object_get(document, row->section), row->key, as_json(row, field));
    }
    return !failed;
}

json_t *shot_describe(const shot *self, const char **folder_of) {
    static const char *const left_out[][2] = {
        {"world", "source"},     {"world", "minecraft"},  {"world", "packs"},        {"picture", "samples"},
        {"picture", "denoiser"}, {"picture", "exposure"}, {"picture", "stops"},      {"picture", "local_tone"},
        {"picture", "effects"},  {"picture", "part"},     {"picture", "checkpoint"},
    };
    json_t *document = json_deep_copy(self->content->document);
    for (size_t i = 0; i < BT_COUNT(left_out); i++)
        json_object_del(json_object_get(document, left_out[i][0]), left_out[i][1]);
    if (!json_object_size(json_object_get(document, "picture")))
        json_object_del(document, "picture");
    json_object_del(document, "$schema");
    json_object_del(document, "description");
    *folder_of = self->content->path;
    return document;
}
