// The panel's tabs that change what is seen: the map, the camera, the sky, the look and the crop.
#include <math.h>
#include <string.h>

#include "base/names.h"
#include "load/camera.h"
#include "load/time_words.h"
#include "view/viewer.h"

#define GROUND_CHOICES "none|sea|grass_block|sand|snow_block|white_concrete"

enum {
    LEAST_MAP_RADIUS = 6, // Chunks.
    MOST_MAP_RADIUS = 48,
    HOVER = 12, // Blocks above the ground, at least, after a jump.
    USUAL_DISTANCE = 32,
    PARALLEL_DISTANCE = 96, // From an orthographic camera's plane to what it shows.
    WORLD_EDGE = 30000000,
};

static void mark_box(const map_sheet *sheet, const block_crop *crop) {
    double corners[4][2];
    for (int i = 0; i < 4; i++) {
        map_place(sheet, i == 0 || i == 3 ? crop->low[0] : crop->high[0] + 1, i < 2 ? crop->low[2] : crop->high[2] + 1,
                  corners[i]);
        for (int axis = 0; axis < 2; axis++)
            corners[i][axis] = BT_CLAMP(corners[i][axis], -1, 2);
    }
    for (int i = 0; i < 4; i++)
        gui_mark_line(corners[i], corners[(i + 1) % 4], 0xff5050);
}

static void mark_cameras(const viewer *self, const map_sheet *sheet) {
    double place[2], before[2];
    for (size_t i = 0; i < self->subject.keyframes.count; i++) {
        const double *eye = self->subject.keyframes.items[i].camera.position;
        map_place(sheet, eye[0], eye[2], place);
        if (i)
            gui_mark_line(before, place, 0xffe040);
        gui_mark_dot(place, 0xffe040);
        memcpy(before, place, sizeof place);
    }
    const bt_camera *camera = &self->frame.camera;
    map_place(sheet, camera->position[0], camera->position[2], place);
    for (int side = -1; side <= 1; side += 2) {
        double yaw = (camera->yaw + side * fmin(camera->fov * 0.7, 70)) * DEGREE;
        gui_mark_line(place, (double[]){place[0] - 0.1 * sin(yaw), place[1] + 0.1 * cos(yaw)}, 0xffffff);
    }
    gui_mark_dot(place, 0xffffff);
}

// It keeps its height above the ground. An orthographic camera shows the place instead.
static void jump_on_map(viewer *self, const map_sheet *sheet, const double place[2]) {
    double *eye = self->frame.camera.position, here[2];
    map_place(sheet, eye[0], eye[2], here);
    double ground = map_height(sheet, place), above = eye[1] - map_height(sheet, here);
    eye[0] = sheet->corner[0] + place[0] * sheet->side;
    eye[2] = sheet->corner[1] + place[1] * sheet->side;
    if (!isnan(ground) && input_sky(&self->source) != BT_SKY_NETHER)
        eye[1] = ground + fmax(above, HOVER);
    if (self->frame.camera.projection == BT_PROJECTION_ORTHOGRAPHIC) {
        self->parallel_distance = PARALLEL_DISTANCE;
        camera_back_away(&self->frame.camera, (double[]){eye[0], isnan(ground) ? 64 : ground, eye[2]},
                         PARALLEL_DISTANCE);
    }
    viewer_cut(self);
}

static void jump_to_player(viewer *self) {
    bt_source_player player;
    bt_error error = {0};
    if (bt_source_get_player(self->source.source, &player, &error) != BT_OK) {
        viewer_say(self, "%s", error.message);
    } else if (strcmp(player.dimension, self->source.info.dimension) != 0) {
        viewer_say(self, "The player is in %s", player.dimension);
    } else {
        memcpy(self->frame.camera.position, player.eye, sizeof player.eye);
        self->frame.camera.yaw = player.yaw;
        self->frame.camera.pitch = player.pitch;
        viewer_cut(self);
    }
}

static void edit_position(viewer *self) {
    int32_t *place = self->panel.place;
    double *eye = self->frame.camera.position;
    for (int axis = 0; axis < 3 && !gui_is_dragging() && !gui_is_typing() && !self->panel.editing; axis++)
        place[axis] = (int32_t)floor(eye[axis]);
    self->panel.editing = gui_is_dragging() || gui_is_typing();
    if (!gui_integers("X Y Z", place, 3, -WORLD_EDGE, WORLD_EDGE))
        return;
    for (int axis = 0; axis < 3; axis++)
        eye[axis] += place[axis] - floor(eye[axis]);
    viewer_cut(self);
}

void map_tab(viewer *self) {
    sidebar *panel = &self->panel;
    const map_sheet *sheet = panel->map.shown;
    double clicked[2];
    if (!sheet) {
        gui_hint(self->subject.has_world ? "Drawing the map..." : "This scene has no blocks to map.");
    } else {
        bool pressed = gui_image(panel->widgets, 3, clicked);
        if (self->source.crop.on)
            mark_box(sheet, &self->source.crop);
        mark_cameras(self, sheet);
        if (pressed)
            jump_on_map(self, sheet, clicked);
        gui_hint("Click to jump there. North is up.");
    }
    edit_position(self);
    if (!self->subject.has_world || input_is_schematic(&self->source))
        return;
    gui_row(self->source.source ? 3 : 2);
    if (gui_button("Closer", false))
        panel->map_radius = BT_MAX(panel->map_radius / 2, LEAST_MAP_RADIUS);
    if (gui_button("Wider", false))
        panel->map_radius = BT_MIN(panel->map_radius * 2, MOST_MAP_RADIUS);
    if (self->source.source && gui_button("Player", false))
        jump_to_player(self);
}

// To the block under the crosshair.
static double distance_ahead(const viewer *self) {
    const bt_camera *camera = &self->frame.camera;
    aim target = self->subject.has_world ? block_editor_aim(&self->builder, camera) : (aim){0};
    camera_axes axes = camera_get_axes(camera, 1);
    double distance = 0;
    for (int axis = 0; axis < 3; axis++)
        distance +=
            ((target.block[axis] + target.before[axis]) / 2.0 + 0.5 - camera->position[axis]) * axes.forward[axis];
    return target.material ? fmax(distance, 0.1) : axes.parallel ? fmax(self->parallel_distance, 1) : USUAL_DISTANCE;
}

// What is in the middle of the picture stays there, and keeps its size.
static void set_projection(viewer *self, bt_projection projection, double yaw, double pitch) {
    bt_camera *camera = &self->frame.camera;
    double distance = distance_ahead(self), target[3], slope = 2 * tan(camera->fov * DEGREE / 2);
    camera_axes axes = camera_get_axes(camera, 1);
    for (int axis = 0; axis < 3; axis++)
        target[axis] = camera->position[axis] + distance * axes.forward[axis];
    if (axes.parallel)
        distance = camera->extent / slope;
    bool parallel = projection == BT_PROJECTION_ORTHOGRAPHIC;
    camera->projection = projection;
    camera->extent = parallel ? BT_CLAMP(distance * slope, 1, 2048) : 0;
    camera->aperture = projection == BT_PROJECTION_PERSPECTIVE ? camera->aperture : 0;
    camera->yaw = yaw;
    camera->pitch = pitch;
    self->parallel_distance = PARALLEL_DISTANCE;
    camera_back_away(camera, target, parallel ? PARALLEL_DISTANCE : distance);
    viewer_cut(self);
}

void camera_tab(viewer *self) {
    bt_camera *camera = &self->frame.camera;
    int projection = camera->projection;
    if (gui_choice("Projection", PROJECTION_CHOICES, &projection))
        set_projection(self, projection, camera->yaw, camera->pitch);
    gui_row(2);
    // Pressed again, it goes on to the next corner.
    if (gui_button("Isometric", false))
        set_projection(self, BT_PROJECTION_ORTHOGRAPHIC,
                       floor(camera->yaw / 90) * 90 + (camera->pitch == ISOMETRIC_PITCH ? 135 : 45), ISOMETRIC_PITCH);
    if (gui_button("From above", false))
        set_projection(self, BT_PROJECTION_ORTHOGRAPHIC, 180, 90);
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC)
        self->changed |= gui_slider("Height", &camera->extent, (gui_range){1, 2048, "%.1f blocks", true});
    if (camera->projection == BT_PROJECTION_PERSPECTIVE)
        self->changed |= gui_slider("Angle", &camera->fov, (gui_range){1, 150, "%.0f degrees"});
    double yaw = remainder(camera->yaw, 360);
    if (gui_slider("Yaw", &yaw, (gui_range){-180, 180, "%.1f"})) {
        camera->yaw = yaw;
        self->changed = true;
    }
    self->changed |= gui_slider("Pitch", &camera->pitch, (gui_range){-90, 90, "%.1f"});
    if (camera->projection != BT_PROJECTION_PERSPECTIVE)
        return;
    gui_separator();
    if (camera->focus_distance == 0 || camera->aperture == 0)
        camera->focus_distance = distance_ahead(self);
    self->changed |= gui_slider("Aperture", &camera->aperture, (gui_range){0, 2, "%.2f blocks"});
    bool focuses = gui_slider("Focus", &camera->focus_distance, (gui_range){0.25, 512, "%.1f blocks", true});
    if (gui_button("Focus on the crosshair", false)) {
        camera->focus_distance = distance_ahead(self);
        focuses = true;
    }
    if (focuses && camera->aperture == 0)
        camera->aperture = fmin(camera->focus_distance / 50, 2);
    self->changed |= focuses;
    gui_hint("A wider aperture blurs more. Ctrl-click a slider to type its value.");
}

static bool look_slider(const char *label, look_number *number, double usual, gui_range range) {
    double value = number->given ? number->value : usual;
    if (!gui_slider(label, &value, range))
        return false;
    *number = (look_number){true, value};
    return true;
}

static void edit_time(viewer *self) {
    double ticks = self->frame.environment.ticks, day = floor(ticks / 24000) * 24000, time = ticks - day;
    bool changed = gui_slider("Time", &time, (gui_range){0, 23999, "%.0f"});
    static const char *const words[] = {"sunrise", "noon", "sunset", "night"};
    gui_row(BT_COUNT(words));
    for (size_t i = 0; i < BT_COUNT(words); i++)
        changed |= gui_button(words[i], false) && time_from_word(words[i], &time);
    if (changed)
        viewer_set_time(self, day + time);
    gui_checkbox("Let time run", &self->day_passes);
}

void sky_tab(viewer *self) {
    edit_time(self);
    scene_options *options = &self->subject.scene;
    look_options *look = &options->look;
    const bt_environment *now = &self->frame.environment;
    double angle = now->sun_angle, azimuth = sin(angle) < 0 ? 90 : 270, elevation = asin(cos(angle)) / DEGREE;
    bool changed = look_slider("Sun's side", &look->sun[0], azimuth, (gui_range){0, 360, "%.0f from north"});
    changed |= look_slider("Sun's height", &look->sun[1], elevation, (gui_range){-90, 90, "%.0f degrees"});
    for (int i = 0; i < 2 && changed; i++)
        look->sun[i] = look->sun[i].given ? look->sun[i] : (look_number){true, i ? elevation : azimuth};
    gui_separator();
    double rain = now->rain;
    if (gui_slider("Rain", &rain, (gui_range){0, 1, "%.2f"})) {
        options->rain = rain;
        changed = true;
    }
    changed |= look_slider("As snow", &look->snow, now->snow, (gui_range){0, 1, "%.2f"});
    changed |= look_slider("Haze", &look->haze, 1, (gui_range){0, 8, "%.2f"});
    changed |= look_slider("Clouds", &look->clouds, 1, (gui_range){0, 4, "%.2f"});
    int style = now->cloud_style;
    if (gui_choice("Their style", CLOUD_STYLE_CHOICES, &style)) {
        look->cloud_style = (look_number){true, style};
        changed = true;
    }
    if (changed)
        viewer_apply_look(self);
}

static bool edit_exposure(shot_settings *settings) {
    bool adapts = isnan(settings->exposure), local = settings->local_tone_off <= 0;
    bool changed = gui_checkbox("Exposure adapts", &adapts);
    if (changed)
        settings->exposure = adapts ? NAN : 1;
    if (!adapts)
        return gui_slider("Exposure", &settings->exposure, (gui_range){0.1, 256, "%.2f", true}) || changed;
    double stops = isnan(settings->stops) ? 0 : settings->stops;
    if (gui_slider("Exposure", &stops, (gui_range){-4, 4, "%+.1f stops"})) {
        settings->stops = stops;
        changed = true;
    }
    if (gui_checkbox("Balance rooms and their windows", &local)) {
        settings->local_tone_off = !local;
        changed = true;
    }
    return changed;
}

void look_tab(viewer *self) {
    static const char *const grounds[] = {"none", "sea", "grass_block", "sand", "snow_block", "white_concrete"};
    look_options *look = &self->subject.scene.look;
    bool changed = edit_exposure(&self->subject.settings);
    changed |= look_slider("Lamps", &look->glow, 1, (gui_range){0, 8, "%.2f"});
    int ground = look->ground ? bti_find_choice(GROUND_CHOICES, look->ground, strlen(look->ground)) : 0,
        preset = self->preset;
    if (gui_choice("Ground", GROUND_CHOICES, &ground)) {
        look->ground = grounds[ground];
        changed = true;
    }
    if (gui_choice("Preview", PRESET_CHOICES, &preset))
        viewer_set_preset(self, preset);
    gui_separator();
    uint32_t off = (uint32_t)look->effects_off.value;
    for (uint32_t i = 0; bt_effect_name(i); i++) {
        bool on = !(off >> i & 1);
        if (gui_checkbox(bt_effect_name(i), &on)) {
            look->effects_off = (look_number){true, off ^ 1u << i};
            changed = true;
        }
    }
    if (changed)
        viewer_apply_look(self);
}

// What its sliders span: a schematic, or else the surroundings of the box.
static block_crop crop_limits(const viewer *self, const block_crop *crop) {
    const bt_source_info *info = &self->source.info;
    block_crop limits = {true,
                         {info->chunk_min[0] * 16, -64, info->chunk_min[1] * 16},
                         {info->chunk_max[0] * 16 + 15, 319, info->chunk_max[1] * 16 + 15}};
    if (input_is_schematic(&self->source)) {
        memcpy(limits.low, info->box_min, sizeof limits.low);
        memcpy(limits.high, info->box_max, sizeof limits.high);
        return limits;
    }
    for (int axis = 0; axis < 3; axis += 2) {
        int32_t margin = BT_MAX(USUAL_DISTANCE * 2, (crop->high[axis] - crop->low[axis]) / 2);
        limits.low[axis] = BT_MAX(limits.low[axis], crop->low[axis] - margin);
        limits.high[axis] = BT_MAX(BT_MIN(limits.high[axis], crop->high[axis] + margin), limits.low[axis]);
    }
    return limits;
}

// A schematic whole, or else a box around the block under the crosshair.
static block_crop first_crop(const viewer *self) {
    const bt_camera *camera = &self->frame.camera;
    camera_axes axes = camera_get_axes(camera, 1);
    double distance = distance_ahead(self), corners[2][3];
    for (int i = 0; i < 6; i++)
        corners[i / 3][i % 3] =
            camera->position[i % 3] + distance * axes.forward[i % 3] + (i < 3 ? -USUAL_DISTANCE : USUAL_DISTANCE);
    block_crop box = crop_between(corners[0], corners[1]);
    return input_is_schematic(&self->source) ? crop_limits(self, &box) : box;
}

void crop_tab(viewer *self) {
    if (!self->subject.has_world) {
        gui_hint("This scene has no blocks to crop.");
        return;
    }
    block_crop *crop = &self->panel.crop;
    bool on = crop->on;
    if (gui_checkbox("Show only the blocks in a box", &on))
        *crop = on ? first_crop(self) : (block_crop){0};
    static const char *const labels[3][2] = {{"West", "East"}, {"Bottom", "Top"}, {"North", "South"}};
    block_crop limits = crop_limits(self, self->source.crop.on ? &self->source.crop : crop);
    for (int i = 0; i < 6 && crop->on; i++) {
        int axis = i / 2;
        int32_t *side = &(i % 2 ? crop->high : crop->low)[axis];
        double value = *side;
        if (gui_slider(labels[axis][i % 2], &value, (gui_range){limits.low[axis], limits.high[axis], "%.0f"}))
            *side = (int32_t)(i % 2 ? fmax(round(value), crop->low[axis]) : fmin(round(value), crop->high[axis]));
    }
    gui_hint("Lower the top for a floor plan, or bring a side in for a cut-away.");
    // The chunks are loaded anew, so not while a slider moves.
    if (!gui_is_dragging())
        self->wanted_crop = *crop;
}
