#include "frame.h"

#include <string.h>

#include <bricktrace/mesh.h>

#include "base/fail.h"

// InstanceBuffer's flags.
enum {
    HOST_DRAWN = 1,
    VIEW_ONLY = 2,
    ONE_SIDED = 4,
};

// Frame.Climate.
static void read_climate(bti_wire *wire, bt_environment *environment) {
    environment->snow = bti_wire_f32(wire);
    environment->haze_color = bti_wire_u32(wire);
    if (bti_wire_u32(wire))
        environment->effects_off |= BT_EFFECT_PRECIPITATION | BT_EFFECT_RIPPLES;
}

// Look.
static void read_look(bti_wire *wire, bt_environment *environment) {
    _Static_assert(BT_EFFECT_PRECIPITATION == 1 << 4 && BT_EFFECT_WIND == 1 << 12, "Look.Effect has this order");
    environment->more_haze = bti_wire_f32(wire) - 1;
    environment->more_clouds = bti_wire_f32(wire) - 1;
    environment->more_glow = bti_wire_f32(wire) - 1;
    environment->places_sun = bti_wire_u32(wire);
    environment->sun_azimuth = bti_wire_f32(wire);
    environment->sun_elevation = bti_wire_f32(wire);
    environment->cloud_style = bti_wire_u32(wire);
    environment->effects_off |= bti_wire_u32(wire);
}

// Frame.Environment.
static void read_environment(bti_wire *wire, bt_environment *environment) {
    environment->sky = bti_wire_u32(wire);
    environment->sun_angle = bti_wire_f32(wire);
    environment->moon_phase = bti_wire_u32(wire);
    environment->rain = bti_wire_f32(wire);
    environment->no_clouds = !bti_wire_u32(wire);
    bti_wire_read(wire, &environment->ticks, sizeof environment->ticks);
    environment->edge_fog_start = bti_wire_f32(wire);
    environment->edge_fog_end = bti_wire_f32(wire);
    environment->fog_start = bti_wire_f32(wire);
    environment->fog_end = bti_wire_f32(wire);
    bti_wire_read(wire, environment->fog_color, sizeof environment->fog_color);
    environment->held_light = bti_wire_u32(wire);
    environment->night_vision = bti_wire_f32(wire);
    environment->brightness = bti_wire_f32(wire);
    environment->darkness = bti_wire_f32(wire);
    environment->lightning = bti_wire_f32(wire);
    read_climate(wire, environment);
    read_look(wire, environment);
}

static bt_result reserve_instances(bti_object *renderer, uint32_t more, bt_error *error) {
    if (more > BT_MAX_INSTANCES - renderer->instances.count)
        return bti_fail(error, BT_ERROR_LIMIT, "a frame has more than %d instances", BT_MAX_INSTANCES);
    return BT_RESERVE(renderer->instances, renderer->instances.count + more + 1) ? BT_OK : bti_out_of_memory(error);
}

// Frame.Instance.
static bt_result read_instances(bti_wire *wire, bti_object *renderer, bt_error *error) {
    uint32_t count = bti_wire_u32(wire);
    BT_TRY(reserve_instances(renderer, count, error));
    for (uint32_t i = 0; i < count; i++) {
        bt_instance_desc *instance = &renderer->instances.items[renderer->instances.count++];
        *instance = (bt_instance_desc){.mesh = bti_wire_u32(wire)};
        bti_wire_read(wire, instance->pose.position, sizeof instance->pose.position);
        instance->host_drawn = bti_wire_u32(wire);
    }
    return BT_OK;
}

static void read_pose(const float *rows, const double origin[3], bt_pose *pose) {
    for (int row = 0; row < 3; row++, rows += 4) {
        pose->position[row] = origin[row] + rows[3];
        memcpy(pose->matrix[row], rows, sizeof pose->matrix[row]);
    }
}

// InstanceBuffer.
static bt_result read_posed_instances(bti_wire *wire, bti_object *renderer, bt_error *error) {
    uint32_t count = bti_wire_u32(wire);
    if (!count)
        return BT_OK;
    BT_TRY(reserve_instances(renderer, count, error));
    double origin[3];
    bti_wire_read(wire, origin, sizeof origin);
    const uint32_t *words = BT_WIRE_ARRAY(wire, uint32_t, 2ULL * count);
    const float *poses = BT_WIRE_ARRAY(wire, float, 24ULL * count);
    for (uint32_t i = 0; words && poses && i < count; i++, words += 2, poses += 24) {
        bt_instance_desc *instance = &renderer->instances.items[renderer->instances.count++];
        instance->mesh = words[0];
        instance->moved = true;
        instance->host_drawn = words[1] & HOST_DRAWN;
        instance->view_only = words[1] & VIEW_ONLY;
        instance->one_sided = words[1] & ONE_SIDED;
        read_pose(poses, origin, &instance->pose);
        read_pose(poses + 12, origin, &instance->previous);
    }
    return BT_OK;
}

bt_result bti_jni_read_frame(bti_object *renderer, bti_wire wire, bt_frame *frame, bt_error *error) {
    *frame = (bt_frame){0};
    bti_wire_read(&wire, frame->camera.position, sizeof frame->camera.position);
    bti_wire_read(&wire, frame->camera.view_projection, sizeof frame->camera.view_projection);
    read_environment(&wire, &frame->environment);
    bt_preset preset = bti_wire_u32(&wire);
    if (!bt_preset_name(preset))
        return bti_fail(error, BT_ERROR_ARGUMENT, "there is no preset %u", (unsigned)preset);
    frame->quality = bt_preset_quality(preset);
    float render_scale = bti_wire_f32(&wire);
    if (render_scale != 0)
        frame->quality.render_scale = render_scale;
    frame->quality.no_shadows = !bti_wire_u32(&wire);
    frame->view = bti_wire_u32(&wire);
    frame->reset_history = bti_wire_u32(&wire);
    renderer->instances.count = 0;
    BT_TRY(read_instances(&wire, renderer, error));
    BT_TRY(read_posed_instances(&wire, renderer, error));
    frame->instances = renderer->instances.items;
    frame->instance_count = (uint32_t)renderer->instances.count;
    return bti_wire_check(&wire, "a frame", error);
}
