#include "load/options.h"

#include <math.h>

#include "base/fail.h"

bt_result scene_options_open_input(const scene_options *options, const reporter *user, input *out, bt_error *error) {
    bt_source_params params = {options->source, options->dimension, user->listener};
    BT_TRY(input_open(&params, out, error));
    out->crop = options->crop;
    return BT_OK;
}

bt_result scene_options_create_entities(const scene_options *options, bt_assets *assets, bt_entities **out,
                                        bt_error *error) {
    bt_entities_params params = {options->entities == ENTITIES_DECOR, options->skins.items,
                                 (uint32_t)options->skins.count};
    return bt_entities_create(&params, assets, out, error);
}

bt_result scene_options_create(const scene_options *options, const input *from, const reporter *user, scene *out,
                               bt_error *error) {
    bt_assets_params params = {
        .minecraft = options->minecraft,
        .packs = options->packs.items,
        .pack_count = (uint32_t)options->packs.count,
        .untextured = options->untextured,
        .listener = user->listener,
        .save = from->info.save,
        .save_prefix = from->info.save_prefix,
    };
    BT_TRY(scene_create(&params, out, error));
    if (from->source && !options->untextured &&
        (options->entities == ENTITIES_ALL || options->entities == ENTITIES_DECOR))
        BT_TRY(scene_options_create_entities(options, out->assets, &out->entities, error));
    bt_assets_info info;
    bt_assets_get_info(out->assets, &info);
    if (options->minecraft || options->untextured)
        return BT_OK;
    if (info.game)
        bti_warn(&user->notes, "Assets: %s", info.game);
    else
        bti_warn(&user->notes, "Minecraft was not found, so blocks have our own looks. For the game's, add --minecraft "
                               "with its jar or its launcher folder.");
    return BT_OK;
}

bt_result scene_options_view(const scene_options *options, const input *from, view_request request, viewpoint *out,
                             bt_error *error) {
    request.radius = (int32_t)options->radius;
    if (!isnan(options->time))
        request.time = options->time;
    for (int i = 0; i < 2 && options->look.sun[0].given; i++)
        request.sun[i] = options->look.sun[i].value;
    BT_TRY(viewpoint_choose(from, &request, out, error));
    if (!isnan(options->rain))
        out->environment.rain = (float)options->rain;
    return BT_OK;
}
