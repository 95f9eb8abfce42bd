#include "photo/picture.h"

#include <math.h>

#include "photo/effects.h"

enum {
    EFFECT_REACH = 24, // Pixels. It is the apron where no denoiser needs more.
    OVERVIEW_PIXELS = 960 * 540,
    LEAST_OVERVIEW_SIDE = 256,
    OVERVIEW_SAMPLES = 8,
};

static bool is_tiled(const picture_maker *self) {
    return tile_count(&self->developed) > 1;
}

static bool is_colour(const picture_maker *self) {
    return self->plan.camera->frame.view == BT_VIEW_COLOR;
}

static bt_tile place_of(const picture_maker *self, pixel_box box) {
    return (bt_tile){self->plan.width, self->plan.height, box.left, box.top};
}

// Adaptive sampling follows the exposure, which must then be the same whichever tiles are traced.
static bool needs_overview(const picture_maker *self) {
    const picture_plan *plan = &self->plan;
    if (plan->parts)
        return is_tiled(self) && (self->develops || plan->denoiser);
    return is_colour(self) && (is_tiled(self) || (plan->noise_limit > 0 && plan->camera->frame.exposure == 0));
}

static bt_result trace_overview(picture_maker *self, bt_error *error) {
    double width = self->plan.width, height = self->plan.height;
    double scale = fmin(0.25, sqrt(OVERVIEW_PIXELS / (width * height)));
    scale = fmin(fmax(scale, LEAST_OVERVIEW_SIDE / fmax(width, height)), 1);
    pixel_box box = {0, 0, (uint32_t)ceil(width * scale), (uint32_t)ceil(height * scale)};
    BT_TRY(layers_create(box, LAYER_BIT(LINEAR) | LAYER_BIT(ALPHA), &self->overview, error));
    photo camera = *self->plan.camera;
    camera.frame.quality.denoise = true;
    photo_request request = {self->seconds, .image.samples = BT_MIN(self->plan.samples, OVERVIEW_SAMPLES),
                             .stage = "Metering", .total = 1, .traces = true};
    photo_outcome outcome;
    BT_TRY(photo_trace(&camera, &request, &self->overview, &outcome, error));
    return outcome.stopped ? bti_fail(error, BT_ERROR_CANCELLED, "cancelled") : BT_OK;
}

bt_result picture_begin(const picture_plan *plan, double seconds, picture_maker *out, bt_error *error) {
    *out = (picture_maker){*plan, seconds, .traced_layers = plan->output};
    const bt_quality *quality = &plan->camera->frame.quality;
    uint32_t apron = !is_colour(out) ? 0 : quality->denoise && quality->path_tracing ? BT_DENOISER_REACH : EFFECT_REACH;
    out->traced = out->developed = tiles_for_memory(plan->width, plan->height, plan->tile_side, apron);
    if (plan->part_count && !is_tiled(out))
        out->traced = tiles_for_parts(plan->width, plan->height, plan->part_count, apron);
    out->develops = is_colour(out) && plan->output & LAYER_BIT(RGBA) &&
                    (plan->denoiser || json_array_size(plan->effects) || (plan->part_count && !is_tiled(out)));
    if (out->develops)
        out->traced_layers = LAYER_BIT(LINEAR) | (plan->camera->frame.background ? LAYER_BIT(ALPHA) : 0);
    if (plan->denoiser)
        out->traced_layers |= LAYER_BIT(GUIDE_ALBEDO) | LAYER_BIT(GUIDE_NORMAL);
    return needs_overview(out) ? trace_overview(out, error) : BT_OK;
}

void picture_end(picture_maker *self) {
    layers_destroy(&self->overview);
    layers_destroy(&self->tile);
    layers_destroy(&self->strip);
}

bt_result layers_store(const layers *self, archive *file, uint32_t number, uint32_t samples, bt_error *error) {
    BT_TRY(archive_start_writing(file, number, samples, error));
    for (layer which = 0; which < LAYER_COUNT; which++)
        if (self->at[which])
            BT_TRY(archive_write(file, self->at[which], layer_bytes(self, which), error));
    return archive_commit(file, error);
}

bt_result layers_load(archive *file, uint32_t number, uint32_t samples, const layers *out, bt_error *error) {
    const archive_record *record = archive_find(file, number);
    if (!record)
        return bti_fail(error, BT_ERROR_FORMAT, "%s is not finished. Run that part again", file->path);
    if (record->samples != samples)
        return bti_fail(error, BT_ERROR_FORMAT, "%s has %u samples a pixel, not %u. Give every part the same --spp",
                        file->path, record->samples, samples);
    BT_TRY(archive_start_reading(file, record, error));
    for (layer which = 0; which < LAYER_COUNT; which++)
        if (out->at[which])
            BT_TRY(archive_read(file, out->at[which], layer_bytes(out, which), error));
    return BT_OK;
}

// Into `self->tile`. It is the `done`th of `total` that this run traces.
static bt_result trace_tile(picture_maker *self, uint32_t index, uint32_t done, uint32_t total, bt_error *error) {
    const picture_plan *plan = &self->plan;
    pixel_box window = tile_window(&self->traced, index);
    BT_TRY(layers_create(window, self->traced_layers, &self->tile, error));
    bt_image overview = layers_as_image(&self->overview);
    photo_request request = {self->seconds, .stage = "Tracing", done, total, plan->checkpoint, index, !self->stopped};
    request.image =
        (bt_image){.samples = plan->samples, .noise_limit = plan->noise_limit, .tile = place_of(self, window)};
    request.image.overview = overview.linear ? &overview : NULL;
    photo_outcome outcome = {0};
    bt_result result = photo_trace(plan->camera, &request, &self->tile, &outcome, error);
    if (!self->stopped)
        self->samples = outcome.samples;
    self->resumed = BT_MAX(self->resumed, outcome.resumed);
    self->complete_tiles += result == BT_OK && !outcome.stopped;
    self->stopped |= result == BT_ERROR_CANCELLED || outcome.stopped;
    // The overview is better than rows of black.
    if (result == BT_OK && !outcome.samples && is_tiled(self) && is_colour(self))
        return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    return result;
}

bt_result picture_trace_part(picture_maker *self, uint32_t part, archive *file, uint32_t *count, bt_error *error) {
    uint32_t tiles = tile_count(&self->traced), parts = self->plan.part_count;
    *count = (tiles + parts - 1 - part) / parts;
    for (uint32_t done = 0; done < *count; done++) {
        // Dealt in turn, so that each part gets some of the sky and some of the forest.
        uint32_t index = part + done * parts;
        const archive_record *record = archive_find(file, index);
        if (record && record->samples == self->plan.samples && archive_start_reading(file, record, NULL) == BT_OK) {
            self->complete_tiles++;
            continue;
        }
        BT_TRY(trace_tile(self, index, done, *count, error));
        if (self->stopped)
            return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
        BT_TRY(layers_store(&self->tile, file, index, self->plan.samples, error));
    }
    return BT_OK;
}

static bt_result load_tile(const picture_maker *self, uint32_t index, layers *out, bt_error *error) {
    BT_TRY(layers_create(tile_window(&self->traced, index), self->traced_layers, out, error));
    return layers_load(&self->plan.parts[index % self->plan.part_count], index, self->plan.samples, out, error);
}

static bt_result join_tile(picture_maker *self, uint32_t index, bt_error *error) {
    self->samples = self->plan.samples;
    if (!bti_progress(&self->plan.camera->listener, "Joining", index, tile_count(&self->developed)))
        return bti_fail(error, BT_ERROR_CANCELLED, "cancelled");
    if (is_tiled(self))
        return load_tile(self, index, &self->tile, error);
    layers piece = {0};
    bt_result result = layers_create(tile_window(&self->developed, 0), self->traced_layers, &self->tile, error);
    for (uint32_t i = 0; result == BT_OK && i < tile_count(&self->traced); i++) {
        result = load_tile(self, i, &piece, error);
        if (result == BT_OK)
            layers_copy(&piece, tile_core(&self->traced, i), &self->tile);
    }
    layers_destroy(&piece);
    return result;
}

static bt_result enlarge_overview(picture_maker *self, uint32_t index, bt_error *error) {
    pixel_box window = tile_window(&self->developed, index);
    layer_set kept = self->plan.output & ~LAYER_BIT(RGBA);
    BT_TRY(layers_create(window, kept | LAYER_BIT(LINEAR) | LAYER_BIT(ALPHA), &self->tile, error));
    bt_image small = layers_as_image(&self->overview), large = layers_as_image(&self->tile);
    large.tile = place_of(self, window);
    if (small.linear) {
        add_enlarged(&small, small.linear, 3, &large, large.linear);
        add_enlarged(&small, small.alpha, 1, &large, large.alpha);
    }
    return BT_OK;
}

// Adds the displayed picture to `self->tile`.
static bt_result develop_tile(picture_maker *self, bt_error *error) {
    const picture_plan *plan = &self->plan;
    layers shown = {0}, overview = {0};
    bt_result result = layers_create(self->tile.box, LAYER_BIT(RGBA), &shown, error);
    self->tile.at[LAYER_RGBA] = shown.at[LAYER_RGBA];
    BT_TRY(result);
    if (!is_colour(self))
        return BT_OK;
    bt_frame frame;
    BT_TRY(photo_pose(plan->camera, self->seconds, &frame, error));
    bt_image image = layers_as_image(&self->tile), small;
    image.tile = place_of(self, self->tile.box);
    // The effects change their copy of it.
    if (is_tiled(self)) {
        result = layers_create(self->overview.box, LAYER_BIT(LINEAR) | LAYER_BIT(ALPHA), &overview, error);
        layers_copy(&self->overview, self->overview.box, &overview);
        small = layers_as_image(&overview);
        image.overview = &small;
    }
    if (result == BT_OK && json_array_size(plan->effects))
        result = effects_apply(plan->effects, frame.exposure, &image, error);
    if (effects_include(plan->effects, "bloom"))
        frame.quality.bloom = 0;
    if (result == BT_OK)
        result = bt_renderer_develop(plan->camera->renderer, &frame, &image, error);
    layers_destroy(&overview);
    return result;
}

static bt_result make_tile(picture_maker *self, uint32_t index, bt_error *error) {
    const picture_plan *plan = &self->plan;
    bt_result result =
        plan->parts ? join_tile(self, index, error) : trace_tile(self, index, index, tile_count(&self->traced), error);
    if (result == BT_ERROR_CANCELLED && !plan->parts && is_tiled(self) && (index || self->overview.at[LAYER_LINEAR]))
        result = enlarge_overview(self, index, error);
    BT_TRY(result);
    if (self->tile.at[LAYER_GUIDE_ALBEDO]) {
        float scale = oidn_input_scale(is_tiled(self) ? &self->overview : &self->tile);
        BT_TRY(oidn_denoise(plan->denoiser, &self->tile, scale, error));
    }
    return plan->output & LAYER_BIT(RGBA) && !self->tile.at[LAYER_RGBA] ? develop_tile(self, error) : BT_OK;
}

bt_result picture_next_strip(void *user, const layers **strip, bt_error *error) {
    picture_maker *self = user;
    if (!is_tiled(self)) {
        *strip = &self->tile;
        return make_tile(self, 0, error);
    }
    pixel_box first = tile_core(&self->developed, self->next_tile);
    *strip = &self->strip;
    BT_TRY(layers_create((pixel_box){0, first.top, self->plan.width, first.height}, self->plan.output, &self->strip,
                         error));
    for (uint32_t i = 0; i < self->developed.count[0]; i++, self->next_tile++) {
        BT_TRY(make_tile(self, self->next_tile, error));
        layers_copy(&self->tile, tile_core(&self->developed, self->next_tile), &self->strip);
    }
    return BT_OK;
}

bt_result picture_gather(picture_maker *self, layers *out, bt_error *error) {
    BT_TRY(layers_create((pixel_box){0, 0, self->plan.width, self->plan.height}, self->plan.output, out, error));
    for (uint32_t row = 0; row < self->developed.count[1]; row++) {
        const layers *strip;
        BT_TRY(picture_next_strip(self, &strip, error));
        layers_copy(strip, strip->box, out);
    }
    return BT_OK;
}
