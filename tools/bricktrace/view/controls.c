// What the keys and the mouse do. Keys are known by where they are, as in the game.
#include <math.h>
#include <string.h>

#include "load/camera.h"
#include "view/viewer.h"

#define MOUSE_DEGREES 0.15 // For each count, as the game's default.
#define ARROW_DEGREES 90.0 // A second.
#define MOVE_BLOCKS 0.25
#define TURN_DEGREES 15.0
#define TIME_TICKS 250.0
#define FOV_DEGREES 5.0

static void change_time(viewer *self, double ticks) {
    viewer_set_time(self, self->frame.environment.ticks + ticks);
}

static void change_fov(viewer *self, double degrees) {
    bt_camera *camera = &self->frame.camera;
    if (camera->projection == BT_PROJECTION_ORTHOGRAPHIC)
        camera->extent = BT_CLAMP(camera->extent * exp(degrees / 40), 1, 2048);
    else
        camera->fov = BT_CLAMP(camera->fov + degrees, 1, 150);
    self->changed = true;
}

static void turn_camera(viewer *self, double yaw, double pitch) {
    if (yaw == 0 && pitch == 0)
        return;
    spectator_turn(&self->frame.camera, yaw, pitch);
    self->changed = true;
}

static void select_next(viewer *self, bool backwards) {
    int choices = (int)self->subject.object_count + 1; // The first is none.
    self->selected = (self->selected + 1 + (backwards ? choices - 1 : 1)) % choices - 1;
    if (choices == 1)
        viewer_say(self, "There is no model to select");
}

// Objects move along the world's axes: "ahead" is the one nearest to where the camera faces.
static bool adjust_object(viewer *self, SDL_Scancode key, double amount) {
    static const struct {
        SDL_Scancode key;
        int right, up, ahead, turn[3];
    } moves[] = {
        {SDL_SCANCODE_RIGHT, .right = 1},
        {SDL_SCANCODE_LEFT, .right = -1},
        {SDL_SCANCODE_PAGEUP, .up = 1},
        {SDL_SCANCODE_PAGEDOWN, .up = -1},
        {SDL_SCANCODE_UP, .ahead = 1},
        {SDL_SCANCODE_DOWN, .ahead = -1},
        {SDL_SCANCODE_HOME, .turn = {1, 0, 0}},
        {SDL_SCANCODE_END, .turn = {-1, 0, 0}},
        {SDL_SCANCODE_COMMA, .turn = {0, 1, 0}},
        {SDL_SCANCODE_PERIOD, .turn = {0, -1, 0}},
        {SDL_SCANCODE_INSERT, .turn = {0, 0, 1}},
        {SDL_SCANCODE_DELETE, .turn = {0, 0, -1}},
    };
    for (size_t i = 0; i < BT_COUNT(moves); i++) {
        if (moves[i].key != key)
            continue;
        double yaw = round(self->frame.camera.yaw / 90) * 90 * DEGREE, sine = round(sin(yaw)), cosine = round(cos(yaw));
        double step[3] = {-sine * moves[i].ahead - cosine * moves[i].right, moves[i].up,
                          cosine * moves[i].ahead - sine * moves[i].right};
        shot_pose pose = self->subject.objects[self->selected].pose;
        for (int axis = 0; axis < 3; axis++) {
            pose.position[axis] += step[axis] * MOVE_BLOCKS * amount;
            pose.rotation[axis] += moves[i].turn[axis] * TURN_DEGREES * amount;
        }
        shot_move_object(&self->subject, self->selected, &pose);
        self->changed = true;
        return true;
    }
    return false;
}

static void capture_mouse(viewer *self, bool captured) {
    const sdl_functions *sdl = &self->shown_in.sdl;
    if (!sdl->SetWindowRelativeMouseMode(self->shown_in.handle, captured))
        viewer_say(self, "The mouse cannot be captured: %s", sdl->GetError());
}

// These act again while the key is held down. Returns whether it was one of them.
static bool press_repeating_key(viewer *self, const SDL_KeyboardEvent *event) {
    double amount = event->mod & SDL_KMOD_CTRL ? 4 : event->mod & SDL_KMOD_ALT ? 0.2 : 1;
    SDL_Scancode key = event->scancode;
    if (key == SDL_SCANCODE_LEFTBRACKET || key == SDL_SCANCODE_RIGHTBRACKET)
        change_time(self, (key == SDL_SCANCODE_LEFTBRACKET ? -TIME_TICKS : TIME_TICKS) * amount);
    else if (key == SDL_SCANCODE_MINUS || key == SDL_SCANCODE_EQUALS)
        change_fov(self, (key == SDL_SCANCODE_MINUS ? FOV_DEGREES : -FOV_DEGREES) * amount);
    else
        return self->selected != NO_OBJECT && adjust_object(self, key, amount);
    return true;
}

static void press_key(viewer *self, const SDL_KeyboardEvent *event) {
    if (press_repeating_key(self, event) || event->repeat)
        return;
    SDL_Scancode key = event->scancode;
    self->held[key] = self->tapped[key] = true;
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)
        self->builder.slot = (int)(key - SDL_SCANCODE_1);
    const window *shown_in = &self->shown_in;
    switch (key) {
    case SDL_SCANCODE_ESCAPE:
        capture_mouse(self, false);
        break;
    case SDL_SCANCODE_TAB:
        if (!(event->mod & SDL_KMOD_ALT))
            select_next(self, event->mod & SDL_KMOD_CTRL);
        break;
    case SDL_SCANCODE_T:
        self->day_passes = !self->day_passes;
        break;
    case SDL_SCANCODE_P:
        viewer_set_preset(self, bt_preset_name(self->preset + 1) ? self->preset + 1 : BT_PRESET_LOW);
        viewer_say(self, "Preset %s", bt_preset_name(self->preset));
        break;
    case SDL_SCANCODE_H:
        self->hide_keys = !self->hide_keys;
        break;
    case SDL_SCANCODE_F1:
        self->hide_all = !self->hide_all;
        break;
    case SDL_SCANCODE_F2:
        viewer_save_shot(self);
        break;
    case SDL_SCANCODE_F3:
        self->hide_timings = !self->hide_timings;
        break;
    case SDL_SCANCODE_F4:
        self->panel.hidden = !self->panel.hidden;
        break;
    case SDL_SCANCODE_F5:
        viewer_render(self, RENDER_PICTURE);
        break;
    case SDL_SCANCODE_F6:
        film_toggle_playing(self);
        break;
    case SDL_SCANCODE_K:
        film_add_keyframe(self);
        break;
    case SDL_SCANCODE_F10:
        self->quit = true;
        break;
    case SDL_SCANCODE_F11:
        shown_in->sdl.SetWindowFullscreen(shown_in->handle,
                                          !(shown_in->sdl.GetWindowFlags(shown_in->handle) & SDL_WINDOW_FULLSCREEN));
        break;
    default:
        break;
    }
}

static bool has_mouse(const viewer *self) {
    return self->shown_in.sdl.GetWindowRelativeMouseMode(self->shown_in.handle);
}

static void press_button(viewer *self, int button) {
    if (!has_mouse(self)) {
        capture_mouse(self, true);
        return;
    }
    if (!self->subject.has_world)
        return;
    const bt_camera *camera = &self->frame.camera;
    bt_error error = {0};
    bt_result result = BT_OK;
    if (button == SDL_BUTTON_LEFT)
        result = block_editor_break(&self->builder, camera, &error);
    else if (button == SDL_BUTTON_RIGHT)
        result = block_editor_place(&self->builder, camera, &error);
    else if (button == SDL_BUTTON_MIDDLE)
        block_editor_pick(&self->builder, camera);
    if (result != BT_OK)
        viewer_say(self, "Not changed: %s", error.message);
    self->changed |= button == SDL_BUTTON_LEFT || button == SDL_BUTTON_RIGHT;
}

static void turn_wheel(viewer *self, float amount) {
    self->wheel += amount; // A touchpad sends fractions of a notch.
    int notches = (int)self->wheel;
    self->wheel -= (float)notches;
    spectator_shift_gear(&self->motion, notches);
    viewer_say(self, "Speed %.3g blocks a second", spectator_speed(&self->motion));
}

// Returns whether the event was the panel's alone. It is laid out again for each click and key, so that none is lost in
// a slow frame.
static bool offer_to_panel(viewer *self, const SDL_Event *event) {
    VkExtent2D size = window_size(&self->shown_in);
    int left = sidebar_left(self, size.width);
    bool keyed = event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP;
    if (left == (int)size.width || (has_mouse(self) && !keyed))
        return false;
    bool pressed = event->type == SDL_EVENT_MOUSE_BUTTON_DOWN, released = event->type == SDL_EVENT_MOUSE_BUTTON_UP;
    bool turned = event->type == SDL_EVENT_MOUSE_WHEEL, typing = gui_is_typing();
    // A click on the picture captures the mouse, so the panel would never see it end.
    float x = (turned ? event->wheel.mouse_x : event->button.x) *
              self->shown_in.sdl.GetWindowPixelDensity(self->shown_in.handle);
    if (pressed && x < (float)left && !typing)
        return false;
    if (pressed || released)
        sidebar_update(self, size); // With the pointer where it has moved to.
    gui_take_event(self->panel.widgets, event, left);
    if (pressed || released || (keyed && typing)) {
        // What it opens shows one pass later, and that it takes text after another.
        for (int pass = 0; pass < 3; pass++)
            sidebar_update(self, size);
    }
    return keyed ? typing && event->type != SDL_EVENT_KEY_UP : pressed || (turned && x >= (float)left);
}

static void handle_event(viewer *self, const SDL_Event *event) {
    bool keyed = event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP;
    if (keyed && (unsigned)event->key.scancode >= SDL_SCANCODE_COUNT)
        return;
    if (offer_to_panel(self, event))
        return;
    switch (event->type) {
    case SDL_EVENT_QUIT:
        self->quit = true;
        break;
    case SDL_EVENT_KEY_DOWN:
        press_key(self, &event->key);
        break;
    case SDL_EVENT_KEY_UP: // SDL also sends these when the window loses the focus.
        self->held[event->key.scancode] = false;
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        press_button(self, event->button.button);
        break;
    case SDL_EVENT_MOUSE_MOTION:
        if (has_mouse(self))
            turn_camera(self, event->motion.xrel * MOUSE_DEGREES, event->motion.yrel * MOUSE_DEGREES);
        break;
    case SDL_EVENT_MOUSE_WHEEL:
        turn_wheel(self, event->wheel.y);
        break;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        capture_mouse(self, false);
        break;
    default:
        break;
    }
}

static bool is_down(const viewer *self, SDL_Scancode key) {
    return self->held[key] || self->tapped[key];
}

static int balance(const viewer *self, SDL_Scancode positive, SDL_Scancode negative) {
    return is_down(self, positive) - is_down(self, negative);
}

bool controls_update(viewer *self, double seconds) {
    bool any = false;
    memset(self->tapped, 0, sizeof self->tapped);
    for (SDL_Event event; self->shown_in.sdl.PollEvent(&event); any = true)
        handle_event(self, &event);

    turn_camera(self, balance(self, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT) * ARROW_DEGREES * seconds,
                balance(self, SDL_SCANCODE_DOWN, SDL_SCANCODE_UP) * ARROW_DEGREES * seconds);
    spectator_keys keys = {
        .forward = balance(self, SDL_SCANCODE_W, SDL_SCANCODE_S),
        .right = balance(self, SDL_SCANCODE_D, SDL_SCANCODE_A),
        .up = balance(self, SDL_SCANCODE_SPACE, SDL_SCANCODE_LSHIFT),
        .sprint = is_down(self, SDL_SCANCODE_LCTRL),
    };
    self->changed |= spectator_move(&self->motion, keys, seconds, &self->frame.camera);
    if (self->day_passes)
        change_time(self, 20 * seconds);
    film_advance(self, seconds);
    return any;
}
