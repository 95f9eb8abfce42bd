// The instances and lights of one frame, placed relative to the GPU world's origin.
#include <string.h>

#include "render/gpu_world/gpu_world.h"
#include "render/pipelines.h"

#define RADIANS ((float)M_PI / 180)

#define MAX_FACTOR 1e9
#define MAX_OFFSET 4e9

// A row of an affine transform. A crowd has thousands of poses in each frame, so what follows has no loops.
typedef struct row {
    double x, y, z, offset;
} row;

typedef struct affine {
    row x, y, z;
} affine;

static inline double magnitude(row r) {
    return fabs(r.x) + fabs(r.y) + fabs(r.z);
}

static inline double dot(row a, row b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline row cross(row a, row b) {
    return (row){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0};
}

static inline row pose_row(const bt_pose *pose, const int32_t origin[3], int axis) {
    const float *factors = pose->matrix[axis];
    return (row){factors[0], factors[1], factors[2], pose->position[axis] - origin[axis] * 16.0};
}

static inline void from_pose(const bt_pose *pose, const int32_t origin[3], affine *out) {
    out->x = pose_row(pose, origin, 0);
    out->y = pose_row(pose, origin, 1);
    out->z = pose_row(pose, origin, 2);
    if (magnitude(out->x) == 0 && magnitude(out->y) == 0 && magnitude(out->z) == 0)
        out->x.x = out->y.y = out->z.z = 1;
}

// Whether it and its inverse are of a usable size. Written so that NaN fails.
static bool is_usable(const bt_pose *pose, const int32_t origin[3]) {
    affine m;
    from_pose(pose, origin, &m);
    row first = cross(m.y, m.z);
    double cofactors = magnitude(first) + magnitude(cross(m.z, m.x)) + magnitude(cross(m.x, m.y));
    double determinant = fabs(dot(m.x, first));
    return determinant > 0 && cofactors <= 9 * MAX_FACTOR * determinant &&
           magnitude(m.x) + magnitude(m.y) + magnitude(m.z) <= 9 * MAX_FACTOR &&
           fabs(m.x.offset) + fabs(m.y.offset) + fabs(m.z.offset) <= 3 * MAX_OFFSET;
}

static inline vec4 to_floats(row r) {
    return (vec4){(float)r.x, (float)r.y, (float)r.z, (float)r.offset};
}

static inline vec4 inverse_row(row cofactors, double per_determinant, const affine *m) {
    row r = {cofactors.x * per_determinant, cofactors.y * per_determinant, cofactors.z * per_determinant, 0};
    r.offset = 0 - r.x * m->x.offset - r.y * m->y.offset - r.z * m->z.offset;
    return to_floats(r);
}

static inline void invert(const affine *m, gpu_instance *out) {
    row a = cross(m->y, m->z), b = cross(m->z, m->x), c = cross(m->x, m->y);
    double per_determinant = 1 / dot(m->x, a);
    out->to_mesh[0] = inverse_row((row){a.x, b.x, c.x, 0}, per_determinant, m);
    out->to_mesh[1] = inverse_row((row){a.y, b.y, c.y, 0}, per_determinant, m);
    out->to_mesh[2] = inverse_row((row){a.z, b.z, c.z, 0}, per_determinant, m);
}

static const bti_mesh_data *mesh_of(const bti_gpu_world *gpu_world, const bt_instance_desc *instance) {
    return bti_map_find(&gpu_world->meshes.by_handle, &instance->mesh, sizeof instance->mesh);
}

static bool light_is_valid(const bt_light *light) {
    float length = vec3_length(vec3_from(light->direction));
    bool valid = (unsigned)light->kind <= BT_LIGHT_DIRECTIONAL &&
                 (light->kind == BT_LIGHT_POINT || (length > 0 && length < 1e9f)) && light->radius >= 0 &&
                 light->radius <= (light->kind == BT_LIGHT_DIRECTIONAL ? 89 : 1e6f) && light->cone >= 0 &&
                 light->cone <= 180 && light->feather >= 0 && light->feather <= 180;
    for (int axis = 0; axis < 3; axis++)
        valid &= fabs(light->position[axis]) <= 1e9 && light->intensity[axis] >= 0 && light->intensity[axis] <= 1e12f;
    return valid;
}

bt_result bti_instances_check(const bti_gpu_world *gpu_world, const bt_frame *frame, bt_error *error) {
    if (frame->instance_count > BT_MAX_INSTANCES || frame->light_count > BT_MAX_LIGHTS)
        return bti_fail(error, BT_ERROR_ARGUMENT, "a frame has at most %d instances and %d lights", BT_MAX_INSTANCES,
                        BT_MAX_LIGHTS);
    if ((frame->instance_count && !frame->instances) || (frame->light_count && !frame->lights))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a frame has a count of instances or lights without its array");
    for (uint32_t i = 0; i < frame->instance_count; i++) {
        const bt_instance_desc *instance = &frame->instances[i];
        const bti_mesh_data *mesh = mesh_of(gpu_world, instance);
        if (!mesh || mesh->removed)
            return bti_fail(error, BT_ERROR_ARGUMENT, "instance %u has a mesh that this renderer does not hold", i);
        if (!is_usable(&instance->pose, gpu_world->origin) ||
            (instance->moved && !is_usable(&instance->previous, gpu_world->origin)))
            return bti_fail(error, BT_ERROR_ARGUMENT, "instance %u has a pose that is flat or not finite", i);
    }
    for (uint32_t i = 0; i < frame->light_count; i++)
        if (!light_is_valid(&frame->lights[i]))
            return bti_fail(error, BT_ERROR_ARGUMENT, "light %u has no direction, or a number out of range", i);
    return BT_OK;
}

// `centre` and `half` describe a box in the mesh's space.
static inline void bound_axis(row r, row centre, row half, int axis, bti_aabb *out) {
    double middle = dot(r, centre) + r.offset, reach = fabs(r.x) * half.x + fabs(r.y) * half.y + fabs(r.z) * half.z;
    out->low.at[axis] = (float)(middle - reach);
    out->high.at[axis] = (float)(middle + reach);
}

static inline bti_aabb world_bounds(const affine *pose, const bti_aabb *box) {
    const float *low = box->low.at, *high = box->high.at;
    row half = {0.5 * high[0] - 0.5 * low[0], 0.5 * high[1] - 0.5 * low[1], 0.5 * high[2] - 0.5 * low[2], 0};
    row centre = {low[0] + half.x, low[1] + half.y, low[2] + half.z, 0};
    bti_aabb bounds;
    bound_axis(pose->x, centre, half, 0, &bounds);
    bound_axis(pose->y, centre, half, 1, &bounds);
    bound_axis(pose->z, centre, half, 2, &bounds);
    return bounds;
}

static inline bool rows_differ(row a, row b) {
    return a.offset != b.offset || a.x != b.x || a.y != b.y || a.z != b.z;
}

// For a host that moves an instance without saying where it was.
static bool was_elsewhere(const bti_meshes *meshes, uint32_t index, const gpu_instance *now) {
    const gpu_instance *then = (const gpu_instance *)meshes->instances.bytes.items + index;
    return then->primitives == now->primitives &&
           memcmp((const char *)then->to_mesh, (const char *)now->to_mesh, sizeof now->to_mesh) != 0;
}

static void add_to_tlas(bti_gpu_world *gpu_world, const bt_instance_desc *desc, const bti_mesh_data *mesh,
                        const affine *pose, uint32_t index, uint32_t mask) {
    VkAccelerationStructureInstanceKHR instance = {
        .instanceCustomIndex = index,
        .mask = mask,
        .instanceShaderBindingTableRecordOffset = mesh->primitives.exact ? HIT_GROUP_EXACT : HIT_GROUP_TRIANGLES,
        .flags = desc->one_sided ? 0 : VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = mesh->blas.address};
    const vec4 rows[3] = {to_floats(pose->x), to_floats(pose->y), to_floats(pose->z)};
    memcpy(&instance.transform, rows, sizeof rows);
    bti_tlas_add_mesh(&gpu_world->tlas, &instance, world_bounds(pose, &mesh->primitives.bounds));
}

static void write_instance(bti_gpu_world *gpu_world, const bt_instance_desc *desc, const bti_mesh_data *mesh,
                           uint32_t index) {
    affine pose, previous;
    from_pose(&desc->pose, gpu_world->origin, &pose);
    from_pose(desc->moved ? &desc->previous : &desc->pose, gpu_world->origin, &previous);
    gpu_instance record;
    memset(&record, 0, sizeof record); // The mirror compares padding too.
    invert(&pose, &record);
    record.to_previous[0] = to_floats(previous.x);
    record.to_previous[1] = to_floats(previous.y);
    record.to_previous[2] = to_floats(previous.z);
    record.primitives = mesh->data.address;
    record.nodes = mesh->data.address + mesh->primitives.count * sizeof(gpu_primitive);
    record.mask = (desc->view_only ? 0 : SEEN_BY_LIGHT) | (desc->host_drawn ? 0 : SEEN_BY_EYE) |
                  (desc->one_sided ? ONE_SIDED : 0);
    record.moving = mesh->changed_at == gpu_world->updates || rows_differ(pose.x, previous.x) ||
                    rows_differ(pose.y, previous.y) || rows_differ(pose.z, previous.z) ||
                    was_elsewhere(&gpu_world->meshes, index, &record);
    if (record.moving)
        memcpy(bti_mirror_change(&gpu_world->meshes.instances, index * sizeof record, sizeof record), &record,
               sizeof record);
    else
        bti_mirror_set(&gpu_world->meshes.instances, index, &record, sizeof record);
    if (bti_device_has_accels(gpu_world->device))
        add_to_tlas(gpu_world, desc, mesh, &pose, index, record.mask);
}

static void make_lamp(const bt_light *light, const int32_t origin[3], gpu_lamp *out) {
    bool directional = light->kind == BT_LIGHT_DIRECTIONAL;
    affine pose;
    from_pose(&(bt_pose){{light->position[0], light->position[1], light->position[2]}}, origin, &pose);
    vec3 direction = light->kind == BT_LIGHT_POINT ? (vec3){{0, 1, 0}} : vec3_from(light->direction);
    direction = vec3_scale(direction, 1 / vec3_length(direction));
    float dark = light->kind == BT_LIGHT_SPOT ? cosf(light->cone * RADIANS) : -3;
    float full = light->kind == BT_LIGHT_SPOT ? cosf(fmaxf(light->cone - light->feather, 0) * RADIANS) : -2;
    memset(out, 0, sizeof *out); // The mirror compares padding too.
    out->position = (gpu_vec3){(float)pose.x.offset, (float)pose.y.offset, (float)pose.z.offset};
    out->radius = directional ? tanf(light->radius * RADIANS) : light->radius;
    out->direction = (gpu_vec3){direction.at[0], direction.at[1], direction.at[2]};
    out->directional = directional;
    out->intensity = (gpu_vec3){light->intensity[0], light->intensity[1], light->intensity[2]};
    out->dark_cosine = dark;
    out->full_cosine = fmaxf(full, dark + 1e-6f);
}

// Lists those that have something to hit, and on the compute backend builds their hierarchy.
static bt_result order_instances(bti_gpu_world *gpu_world, const bt_frame *frame, bt_error *error) {
    bti_meshes *meshes = &gpu_world->meshes;
    bool needs_nodes = !bti_device_has_accels(gpu_world->device);
    if (!BT_RESERVE(meshes->order, frame->instance_count + 1) || !BT_RESERVE(meshes->listed, frame->instance_count + 1))
        return bti_out_of_memory(error);
    meshes->order.count = 0;
    for (uint32_t i = 0; i < frame->instance_count; i++) {
        const bti_mesh_data *mesh = meshes->listed.items[i] = mesh_of(gpu_world, &frame->instances[i]);
        if (!mesh->primitives.count)
            continue;
        bti_bounded *item = &meshes->order.items[meshes->order.count++];
        item->index = i;
        if (needs_nodes) {
            affine pose;
            from_pose(&frame->instances[i].pose, gpu_world->origin, &pose);
            item->box = world_bounds(&pose, &mesh->primitives.bounds);
        }
    }
    if (!needs_nodes || !meshes->order.count)
        return BT_OK;
    return bti_instance_tree_build(&meshes->tree, meshes->order.items, (uint32_t)meshes->order.count, &meshes->nodes,
                                   error);
}

bt_result bti_instances_upload(bti_gpu_world *gpu_world, const bt_frame *frame, bool settles, bti_batch *batch,
                               bt_error *error) {
    bti_meshes *meshes = &gpu_world->meshes;
    BT_TRY(order_instances(gpu_world, frame, error));
    uint32_t count = (uint32_t)meshes->order.count;
    meshes->lamps_changed = false;
    meshes->instance_count = count;
    BT_TRY(bti_mirror_grow(&meshes->instances, count * sizeof(gpu_instance), error));
    BT_TRY(bti_mirror_grow(&meshes->lamps, frame->light_count * sizeof(gpu_lamp), error));
    if (bti_device_has_accels(gpu_world->device))
        BT_TRY(bti_tlas_start_small(&gpu_world->tlas, count, settles, error));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t listed = meshes->order.items[i].index;
        write_instance(gpu_world, &frame->instances[listed], meshes->listed.items[listed], i);
    }
    for (uint32_t i = 0; i < frame->light_count; i++) {
        gpu_lamp lamp;
        make_lamp(&frame->lights[i], gpu_world->origin, &lamp);
        meshes->lamps_changed |= bti_mirror_set(&meshes->lamps, i, &lamp, sizeof lamp);
    }
    BT_TRY(bti_mirror_upload(&meshes->instances, batch, error));
    BT_TRY(bti_mirror_upload(&meshes->nodes, batch, error));
    return bti_mirror_upload(&meshes->lamps, batch, error);
}
