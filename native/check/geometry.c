// What rays hit, against the same rays traced on the CPU. Each scene counts the pixels that are wrong.
#include <math.h>

#include "base/array.h"
#include "base/map.h"
#include "check/lab.h"

enum {
    BLOCKS = 160,
    EDITS = 24,
};

static const double depth_tolerance = 2e-3; // Blocks.
static const double edge_width = 0.02;      // Pixels. A ray that near an edge may fall on either side of it.
static const bt_camera camera = {{16.3, 17.2, -14.1}, .fov = 60}; // It faces +Z.

typedef struct placed_block {
    int32_t at[3];
    double height; // 0 once it has been dug.
} placed_block;

// The reference's copy of a scene.
typedef struct solids {
    placed_block blocks[BLOCKS + EDITS];
    size_t block_count;
    double centre[3], radius; // Of a sphere.
    double wall_z, wall_side; // Of a triangle that faces the camera, with its right angle at X = Y = 0.
} solids;

static double hit_block(const placed_block *solid, const double direction[3]) {
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = solid->at[axis] - camera.position[axis], high = low + (axis == 1 ? solid->height : 1);
        enter = fmax(enter, fmin(low / direction[axis], high / direction[axis]));
        leave = fmin(leave, fmax(low / direction[axis], high / direction[axis]));
    }
    return enter < leave ? enter : INFINITY;
}

static double hit_sphere(const solids *scene, const double direction[3]) {
    double along = 0, squared = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = scene->centre[axis] - camera.position[axis];
        along += offset * direction[axis];
        squared += offset * offset;
    }
    double half_chord_squared = scene->radius * scene->radius - squared + along * along;
    return half_chord_squared > 0 ? along - sqrt(half_chord_squared) : INFINITY;
}

static double hit_wall(const solids *scene, const double direction[3]) {
    double distance = (scene->wall_z - camera.position[2]) / direction[2];
    double x = camera.position[0] + distance * direction[0], y = camera.position[1] + distance * direction[1];
    return x > 0 && y > 0 && x + y < scene->wall_side ? distance : INFINITY;
}

// Through a point of the picture, in pixels. 0 on a miss.
static double reference_depth(const solids *scene, double column, double row) {
    double scale = tan(camera.fov * M_PI / 360) / BT_LAB_SIDE;
    double left = (BT_LAB_SIDE - 2 * column) * scale, up = (BT_LAB_SIDE - 2 * row) * scale;
    double length = sqrt(left * left + up * up + 1), direction[3] = {left / length, up / length, 1 / length};
    double nearest = fmin(hit_sphere(scene, direction), hit_wall(scene, direction));
    for (size_t i = 0; i < scene->block_count; i++)
        nearest = fmin(nearest, hit_block(&scene->blocks[i], direction));
    return isinf(nearest) ? 0 : nearest;
}

static bool depth_is_right(const solids *scene, int column, int row, double depth) {
    static const int offsets[][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    double low = INFINITY, high = 0;
    for (size_t i = 0; i < BT_COUNT(offsets); i++) {
        double expected =
            reference_depth(scene, column + 0.5 + offsets[i][0] * edge_width, row + 0.5 + offsets[i][1] * edge_width);
        low = fmin(low, expected);
        high = fmax(high, expected);
        if (depth >= low - depth_tolerance && depth <= high + depth_tolerance)
            return true;
    }
    return false;
}

static bt_result count_wrong_depths(bti_lab *lab, const solids *scene, bt_frame frame, double *wrong, bt_error *error) {
    frame.camera = camera;
    frame.view = BT_VIEW_DEPTH;
    BT_TRY(bti_lab_render(lab, &frame, BT_LAB_SIDE, 1, error));
    *wrong = 0;
    for (int pixel = 0; pixel < BT_LAB_SIDE * BT_LAB_SIDE; pixel++)
        *wrong += !depth_is_right(scene, pixel % BT_LAB_SIDE, pixel / BT_LAB_SIDE, lab->picture[pixel][0]);
    return BT_OK;
}

// Cubes and slabs, each in a column of its own.
static bt_result scatter_blocks(bti_lab *lab, solids *scene, bt_error *error) {
    bt_material cube, slab;
    BT_TRY(bt_world_add_cube(lab->world, 0x808080, &cube, error));
    BT_TRY(bti_lab_material(lab, 0.5f, (bt_quad){0}, (bt_material_desc){0}, &slab, error));
    bti_lab_fill fills[BLOCKS];
    uint64_t seed = 1;
    *scene = (solids){.block_count = BLOCKS};
    for (int32_t i = 0; i < BLOCKS; i++) {
        int32_t x = i % 32, y = (int32_t)(bti_random(&seed) % 32), z = i / 32 * 6 + (int32_t)(bti_random(&seed) % 6);
        fills[i] = (bti_lab_fill){{x, y, z}, {x, y, z}, i % 3 ? cube : slab};
        scene->blocks[i] = (placed_block){{x, y, z}, i % 3 ? 1 : 0.5};
    }
    return bti_lab_load(lab, fills, BLOCKS, error);
}

static bt_result blocks(bti_lab *lab, double *wrong, bt_error *error) {
    solids scene;
    BT_TRY(scatter_blocks(lab, &scene, error));
    return count_wrong_depths(lab, &scene, (bt_frame){0}, wrong, error);
}

// Blocks are dug, and placed both in the loaded sections and in front of them, where there are none.
static bt_result edits(bti_lab *lab, double *wrong, bt_error *error) {
    solids scene;
    BT_TRY(scatter_blocks(lab, &scene, error));
    BT_TRY(bt_renderer_flush(lab->renderer, &camera, error));
    for (int32_t i = 0; i < EDITS; i++) {
        placed_block *dug = &scene.blocks[i], *placed = &scene.blocks[scene.block_count++];
        dug->height = 0;
        *placed = (placed_block){{4 + i, 12 + i * 5 % 11, i % 2 ? 31 : -2}, 1};
        BT_TRY(bt_world_set_block(lab->world, dug->at[0], dug->at[1], dug->at[2], BT_MATERIAL_AIR, error));
        BT_TRY(bt_world_set_block(lab->world, placed->at[0], placed->at[1], placed->at[2], BT_MATERIAL_PLACEHOLDER,
                                  error));
    }
    return count_wrong_depths(lab, &scene, (bt_frame){0}, wrong, error);
}

static bt_result meshes(bti_lab *lab, double *wrong, bt_error *error) {
    solids scene;
    BT_TRY(scatter_blocks(lab, &scene, error));
    scene.centre[0] = scene.centre[1] = 20;
    scene.centre[2] = 9;
    scene.radius = 5;
    scene.wall_z = 12.25;
    scene.wall_side = 31;
    bt_vertex corners[] = {{{0, 0, 0}}, {{0, (float)scene.wall_side, 0}}, {{(float)scene.wall_side, 0, 0}}};
    bt_mesh_desc wall = {corners, BT_COUNT(corners), &(bt_triangle){{0, 1, 2}}, 1};
    bt_mesh_desc ball = {.spheres = &(bt_sphere){.radius = (float)scene.radius}, .sphere_count = 1};
    bt_instance_desc instances[] = {{.pose = {{0, 0, scene.wall_z}}},
                                    {.pose = {{scene.centre[0], scene.centre[1], scene.centre[2]}}}};
    BT_TRY(bt_renderer_set_mesh(lab->renderer, &wall, &instances[0].mesh, error));
    BT_TRY(bt_renderer_set_mesh(lab->renderer, &ball, &instances[1].mesh, error));
    bt_frame frame = {.instances = instances, .instance_count = BT_COUNT(instances)};
    return count_wrong_depths(lab, &scene, frame, wrong, error);
}

// A face of four texels fills the picture. One is a hole, through which a white block shows.
static bt_result textures(bti_lab *lab, double *wrong, bt_error *error) {
    enum {
        SIDE = 16
    };
    static const uint8_t texels[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 0}};
    bt_quad look = {0};
    bt_material holed, white;
    BT_TRY(bt_world_add_texture(lab->world, &(bt_texture_desc){.color = {texels[0], 2, 2}}, &look.texture, error));
    BT_TRY(bti_lab_material(lab, 1, look, (bt_material_desc){0}, &holed, error));
    BT_TRY(bt_world_add_cube(lab->world, 0xffffff, &white, error));
    bti_lab_fill fills[] = {{{8, 8, 8}, {8, 8, 8}, holed}, {{6, 6, 10}, {10, 10, 10}, white}};
    BT_TRY(bti_lab_load(lab, fills, BT_COUNT(fills), error));
    BT_TRY(bti_lab_render(lab, &(bt_frame){{{8.5, 8.5, 4}, .fov = 12}, .view = BT_VIEW_ALBEDO}, SIDE, 1, error));
    *wrong = 0;
    for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
        const uint8_t *texel = texels[pixel / (SIDE * SIDE / 2) * 2 + pixel % SIDE / (SIDE / 2)];
        bool right = true;
        for (int channel = 0; channel < 3; channel++)
            right &= fabs(lab->picture[pixel][channel] - (texel[3] ? texel[channel] / 255.0 : 1)) < 0.01;
        *wrong += !right;
    }
    return BT_OK;
}

const bti_known_answer bti_geometry_answers[] = {
    {"blocks", "pixels with a wrong depth", blocks},
    {"edits", "pixels with a wrong depth", edits},
    {"meshes", "pixels with a wrong depth", meshes},
    {"textures", "pixels with a wrong albedo", textures},
    {0},
};
