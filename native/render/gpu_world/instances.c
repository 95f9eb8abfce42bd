// The instances and lights of one frame, placed relative to the GPU world's origin.
#include <string.h>

#include "render/gpu_world/gpu_world.h"
#include "render/pipelines.h"

#define RADIANS ((float)M_PI / 180)

// Rows of an affine transform.
typedef struct affine {
    double at[3][4];
} affine;

static affine from_pose(const bt_pose *pose, const int32_t origin[3]) {
    affine made;
    bool given = false;
    for (int i = 0; i < 9; i++)
        given |= pose->matrix[i / 3][i % 3] != 0;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            made.at[row][column] = given ? pose->matrix[row][column] : (float)(row == column);
        made.at[row][3] = pose->position[row] - origin[row] * 16.0;
    }
    return made;
}

// Returns false if there is no inverse of a usable size.
static bool invert(const affine *m, affine *out) {
    double determinant = 0;
    for (int i = 0; i < 9; i++) {
        int r1 = (i % 3 + 1) % 3, r2 = (i % 3 + 2) % 3, c1 = (i / 3 + 1) % 3, c2 = (i / 3 + 2) % 3;
        out->at[i / 3][i % 3] = m->at[r1][c1] * m->at[r2][c2] - m->at[r1][c2] * m->at[r2][c1];
        determinant += i < 3 ? out->at[0][i] * m->at[i][0] : 0;
    }
    bool usable = true;
    for (int row = 0; row < 3; row++) {
        out->at[row][3] = 0;
        for (int column = 0; column < 3; column++) {
            out->at[row][column] /= determinant;
            out->at[row][3] -= out->at[row][column] * m->at[column][3];
            usable &= fabs(out->at[row][column]) <= 1e9 && fabs(m->at[row][column]) <= 1e9;
        }
        usable &= fabs(m->at[row][3]) <= 4e9;
    }
    return usable;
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
        for (int previous = 0; previous <= instance->moved; previous++) {
            affine pose = from_pose(previous ? &instance->previous : &instance->pose, gpu_world->origin), inverse;
            if (!invert(&pose, &inverse))
                return bti_fail(error, BT_ERROR_ARGUMENT, "instance %u has a pose that is flat or not finite", i);
        }
    }
    for (uint32_t i = 0; i < frame->light_count; i++)
        if (!light_is_valid(&frame->lights[i]))
            return bti_fail(error, BT_ERROR_ARGUMENT, "light %u has no direction, or a number out of range", i);
    return BT_OK;
}

static bti_aabb world_bounds(const affine *pose, bti_aabb box) {
    bti_aabb bounds = BT_EMPTY_AABB;
    for (int corner = 0; corner < 8; corner++) {
        vec3 point;
        for (int row = 0; row < 3; row++) {
            double sum = pose->at[row][3];
            for (int axis = 0; axis < 3; axis++)
                sum += pose->at[row][axis] * (corner >> axis & 1 ? box.high : box.low).at[axis];
            point.at[row] = (float)sum;
        }
        bti_aabb_add(&bounds, point);
    }
    return bounds;
}

static vec4 to_row(const double row[4]) {
    return (vec4){(float)row[0], (float)row[1], (float)row[2], (float)row[3]};
}

static bool poses_differ(const affine *a, const affine *b) {
    bool differ = false;
    for (int i = 0; i < 12; i++)
        differ |= a->at[i / 4][i % 4] != b->at[i / 4][i % 4];
    return differ;
}

// For a host that moves an instance without saying where it was.
static bool was_elsewhere(const bti_meshes *meshes, uint32_t index, const gpu_instance *now) {
    const gpu_instance *then = (const gpu_instance *)meshes->instances.bytes.items + index;
    return then->primitives == now->primitives &&
           memcmp((const char *)then->to_mesh, (const char *)now->to_mesh, sizeof now->to_mesh) != 0;
}

static void write_instance(bti_gpu_world *gpu_world, const bt_instance_desc *desc, uint32_t index, bti_aabb bounds) {
    const bti_mesh_data *mesh = mesh_of(gpu_world, desc);
    affine pose = from_pose(&desc->pose, gpu_world->origin), inverse;
    affine previous = desc->moved ? from_pose(&desc->previous, gpu_world->origin) : pose;
    invert(&pose, &inverse);
    gpu_instance record;
    memset(&record, 0, sizeof record); // The mirror compares padding too.
    record.primitives = mesh->data.address;
    record.nodes = mesh->data.address + mesh->primitives.count * sizeof(gpu_primitive);
    record.mask = (desc->view_only ? 0 : SEEN_BY_LIGHT) | (desc->host_drawn ? 0 : SEEN_BY_EYE) |
                  (desc->one_sided ? ONE_SIDED : 0);
    record.moving = mesh->changed_at == gpu_world->updates || poses_differ(&pose, &previous);
    VkAccelerationStructureInstanceKHR instance = {
        .instanceCustomIndex = index,
        .mask = record.mask,
        .instanceShaderBindingTableRecordOffset = mesh->primitives.exact ? HIT_GROUP_EXACT : HIT_GROUP_TRIANGLES,
        .flags = desc->one_sided ? 0 : VK_GEOMETRY_INSTANCE_TRIANGLE_FACING_CULL_DISABLE_BIT_KHR,
        .accelerationStructureReference = mesh->blas.address};
    for (int row = 0; row < 3; row++) {
        record.to_mesh[row] = to_row(inverse.at[row]);
        record.to_previous[row] = to_row(previous.at[row]);
        for (int column = 0; column < 4; column++)
            instance.transform.matrix[row][column] = (float)pose.at[row][column];
    }
    record.moving |= was_elsewhere(&gpu_world->meshes, index, &record);
    bti_mirror_set(&gpu_world->meshes.instances, index, &record, sizeof record);
    if (bti_device_has_accels(gpu_world->device))
        bti_tlas_add_mesh(&gpu_world->tlas, &instance, bounds);
}

static void make_lamp(const bt_light *light, const int32_t origin[3], gpu_lamp *out) {
    bool directional = light->kind == BT_LIGHT_DIRECTIONAL;
    affine pose = from_pose(&(bt_pose){{light->position[0], light->position[1], light->position[2]}}, origin);
    vec3 direction = light->kind == BT_LIGHT_POINT ? (vec3){{0, 1, 0}} : vec3_from(light->direction);
    direction = vec3_scale(direction, 1 / vec3_length(direction));
    float dark = light->kind == BT_LIGHT_SPOT ? cosf(light->cone * RADIANS) : -3;
    float full = light->kind == BT_LIGHT_SPOT ? cosf(fmaxf(light->cone - light->feather, 0) * RADIANS) : -2;
    memset(out, 0, sizeof *out); // The mirror compares padding too.
    out->position = (gpu_vec3){(float)pose.at[0][3], (float)pose.at[1][3], (float)pose.at[2][3]};
    out->radius = directional ? tanf(light->radius * RADIANS) : light->radius;
    out->direction = (gpu_vec3){direction.at[0], direction.at[1], direction.at[2]};
    out->directional = directional;
    out->intensity = (gpu_vec3){light->intensity[0], light->intensity[1], light->intensity[2]};
    out->dark_cosine = dark;
    out->full_cosine = fmaxf(full, dark + 1e-6f);
}

// Lists those that have something to hit; on the compute backend, in the order of their hierarchy.
static bt_result order_instances(bti_gpu_world *gpu_world, const bt_frame *frame, bt_error *error) {
    bti_meshes *meshes = &gpu_world->meshes;
    meshes->order.count = 0;
    for (uint32_t i = 0; i < frame->instance_count; i++) {
        const bti_primitives *primitives = &mesh_of(gpu_world, &frame->instances[i])->primitives;
        affine pose = from_pose(&frame->instances[i].pose, gpu_world->origin);
        if (primitives->count && !BT_PUSH(meshes->order, (bti_bounded){world_bounds(&pose, primitives->bounds), i}))
            return bti_out_of_memory(error);
    }
    if (bti_device_has_accels(gpu_world->device) || !meshes->order.count)
        return BT_OK;
    if (!bti_bvh_build(meshes->order.items, (uint32_t)meshes->order.count, 1, &meshes->tree))
        return bti_out_of_memory(error);
    BT_TRY(bti_mirror_grow(&meshes->nodes, meshes->tree.count * sizeof(gpu_node), error));
    bti_mirror_set(&meshes->nodes, 0, meshes->tree.items, meshes->tree.count * sizeof(gpu_node));
    return BT_OK;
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
    for (uint32_t i = 0; i < count; i++)
        write_instance(gpu_world, &frame->instances[meshes->order.items[i].index], i, meshes->order.items[i].box);
    for (uint32_t i = 0; i < frame->light_count; i++) {
        gpu_lamp lamp;
        make_lamp(&frame->lights[i], gpu_world->origin, &lamp);
        meshes->lamps_changed |= bti_mirror_set(&meshes->lamps, i, &lamp, sizeof lamp);
    }
    BT_TRY(bti_mirror_upload(&meshes->instances, batch, error));
    BT_TRY(bti_mirror_upload(&meshes->nodes, batch, error));
    return bti_mirror_upload(&meshes->lamps, batch, error);
}
