#include "scene_file/look.h"

#include <string.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/names.h"
#include "scene_file/files.h"
#include "scene_file/sky_image.h"
#include "scene_file/values.h"

static const struct {
    const char *key;
    size_t offset;
} numbers[] = {
    {"haze", offsetof(look_options, haze)},         {"clouds", offsetof(look_options, clouds)},
    {"glow", offsetof(look_options, glow)},         {"snow", offsetof(look_options, snow)},
    {"sky_turn", offsetof(look_options, sky_turn)}, {"sky_stops", offsetof(look_options, sky_stops)},
    {"ground_y", offsetof(look_options, ground_y)},
};

static void fill_in(look_number *number, const json_t *given, double value) {
    if (given && !number->given)
        *number = (look_number){true, value};
}

static void read_options(const json_t *environment, look_options *options) {
    for (size_t i = 0; i < BT_COUNT(numbers); i++) {
        const json_t *value = json_object_get(environment, numbers[i].key);
        fill_in((look_number *)((char *)options + numbers[i].offset), value, json_number_value(value));
    }
    const json_t *sun = json_object_get(environment, "sun"), *without = json_object_get(environment, "without");
    for (size_t i = 0; i < 2; i++)
        fill_in(&options->sun[i], sun, json_number_value(json_array_get(sun, i)));
    fill_in(&options->cloud_style, json_object_get(environment, "cloud_style"),
            text_is(environment, "cloud_style", "blocky") ? BT_CLOUDS_BLOCKY : BT_CLOUDS_VOLUME);
    uint32_t effects = 0;
    for (size_t i = 0; i < json_array_size(without); i++)
        look_add_effect(json_string_value(json_array_get(without, i)), json_string_length(json_array_get(without, i)),
                        &effects);
    fill_in(&options->effects_off, without, effects);
    if (!options->ground)
        options->ground = get_text(environment, "ground");
}

bt_result shot_look_open(const json_t *environment, const char *owner, look_options *options, shot_look *out,
                         bt_error *error) {
    read_options(environment, options);
    if (!options->sky_image && get_text(environment, "sky_image")) {
        BT_TRY(path_beside(owner, get_text(environment, "sky_image"), out->sky_path, error));
        options->sky_image = out->sky_path;
    }
    return options->sky_image ? sky_image_read(options->sky_image, &out->sky_image, error) : BT_OK;
}

void shot_look_close(shot_look *self) {
    bt_sky_image_destroy(&self->sky_image);
}

bt_result shot_look_apply(const shot_look *self, const look_options *options, const scene *loaded, const input *from,
                          const bt_camera *camera, bt_environment *out, bt_error *error) {
    look_apply(options, out);
    if (self->sky_image) {
        out->sky = BT_SKY_IMAGE;
        out->sky_image = self->sky_image;
    }
    look_clear_sun(options, camera, out);
    BT_TRY(look_set_ground(options, loaded, from, out, error));
    return look_set_climate(options, loaded, from, camera->position, out, error);
}

static json_t *effect_names(uint32_t effects) {
    json_t *names = json_array();
    for (uint32_t i = 0; names && bt_effect_name(i); i++) {
        if (effects >> i & 1 && json_array_append_new(names, json_string(bt_effect_name(i))) != 0) {
            json_decref(names);
            return NULL;
        }
    }
    return names;
}

bt_result shot_look_save(const look_options *options, const char *owner, json_t *environment, bt_error *error) {
    int failed = 0;
    for (size_t i = 0; i < BT_COUNT(numbers); i++) {
        const look_number *number = (const look_number *)((const char *)options + numbers[i].offset);
        json_object_del(environment, numbers[i].key);
        if (number->given)
            failed |= json_object_set_new(environment, numbers[i].key, json_real(number->value));
    }
    json_object_del(environment, "sun");
    if (options->sun[0].given)
        failed |=
            json_object_set_new(environment, "sun", json_pack("[ff]", options->sun[0].value, options->sun[1].value));
    if (options->cloud_style.given)
        failed |=
            json_object_set_new(environment, "cloud_style",
                                json_string(options->cloud_style.value == BT_CLOUDS_BLOCKY ? "blocky" : "volume"));
    if (options->effects_off.given)
        failed |= json_object_set_new(environment, "without", effect_names((uint32_t)options->effects_off.value));
    if (options->ground)
        failed |= json_object_set_new(environment, "ground", json_string(options->ground));
    if (options->sky_image) {
        char relative[BT_PATH_SIZE];
        BT_TRY(path_from(owner, options->sky_image, relative, error));
        json_t *name = json_string(relative);
        if (!name)
            return bti_fail(error, BT_ERROR_FORMAT, "a scene file cannot name %s: it is not UTF-8", options->sky_image);
        failed |= json_object_set_new(environment, "sky_image", name);
    }
    return failed ? bti_out_of_memory(error) : BT_OK;
}
