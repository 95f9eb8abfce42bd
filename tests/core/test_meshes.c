// Meshes, exact shapes, lamps and the camera's lens and shutter.
#include <math.h>
#include <string.h>

#include <bricktrace/mesh.h>

#include "base/array.h"
#include "base/map.h"
#include "core/rig.h"

static picture image, other;

static bt_mesh make_mesh(rig *r, bt_mesh_desc desc) {
    bt_mesh mesh = 0;
    assert_ok(bt_renderer_set_mesh(r->renderer, &desc, &mesh, &error));
    return mesh;
}

static bt_finish make_finish(rig *r, bt_finish_desc desc) {
    bt_finish finish;
    assert_ok(bt_world_add_finish(r->world, &desc, &finish, &error));
    return finish;
}

static bt_mesh make_ball(rig *r, float radius, bt_finish_desc finish) {
    return make_mesh(r,
                     (bt_mesh_desc){.spheres = &(bt_sphere){{0}, radius, make_finish(r, finish)}, .sphere_count = 1});
}

// In the plane z = 0.
static bt_mesh make_square(rig *r, float half, bt_finish_desc desc) {
    bt_finish finish = make_finish(r, desc);
    const bt_vertex corners[] = {
        {{-half, -half}, .uv = {1, 1}}, {{half, -half}, .uv = {0, 1}}, {{half, half}}, {{-half, half}, .uv = {1, 0}}};
    return make_mesh(r, (bt_mesh_desc){corners, 4, (bt_triangle[]){{{0, 1, 2}, finish}, {{2, 3, 0}, finish}}, 2});
}

static bt_frame lab(const bt_instance_desc *instances, uint32_t count, float sky) {
    return (bt_frame){.camera.fov = 40,
                      .environment = {BT_SKY_UNIFORM, {sky, sky, sky}},
                      .quality = {.path_tracing = true, .bounces = 40},
                      .instances = instances,
                      .instance_count = count};
}

static float between(uint64_t *seed, float low, float high) {
    return low + (high - low) * bti_random_float(seed);
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static bt_vertex vertices[3 * 60];
static bt_sphere spheres[6];
static bt_band bands[8];

static double triangle_distance(const bt_vertex corner[3], const double origin[3], const double direction[3]) {
    double normal[3], sides = 0, offsets[3][3];
    for (int i = 0; i < 9; i++)
        offsets[i / 3][i % 3] = corner[i / 3].position[i % 3] - origin[i % 3];
    memset(normal, 0, sizeof normal);
    for (int edge = 0; edge < 3; edge++) {
        const double *a = offsets[edge], *b = offsets[(edge + 1) % 3];
        const double cross[3] = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
        sides += dot(cross, direction) > 0 ? 1 : -1;
        for (int axis = 0; axis < 3; axis++)
            normal[axis] += cross[axis];
    }
    return fabs(sides) == 3 ? dot(normal, offsets[0]) / dot(normal, direction) : -1;
}

// Which side of exact shape `index` a point is on, and whether it is beside the shape's extent.
static double shape_side(size_t index, const double point[3], bool *within) {
    *within = true;
    if (index < BT_COUNT(spheres)) {
        const float *centre = spheres[index].centre;
        const double offset[3] = {point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]};
        return sqrt(dot(offset, offset)) - spheres[index].radius;
    }
    const bt_band *band = &bands[index - BT_COUNT(spheres)];
    double out = sqrt(point[0] * point[0] + point[2] * point[2]) - band->from[0], up = point[1] - band->from[1];
    double run = band->to[0] - band->from[0], rise = band->to[1] - band->from[1];
    *within = out * run + up * rise >= 0 && out * run + up * rise <= run * run + rise * rise;
    return out * rise - up * run;
}

// By marching and halving, which has nothing in common with the shaders' formulas.
static double shape_distance(size_t index, const double origin[3], const double direction[3], double limit) {
    const double step = 0.01;
    bool within, outside = shape_side(index, origin, &within) > 0;
    for (int i = 1; i * step < limit + step; i++) {
        double low = (i - 1) * step, high = i * step, point[3];
        for (int halving = 0; halving < 24; halving++) {
            double t = halving ? (low + high) / 2 : high;
            for (int axis = 0; axis < 3; axis++)
                point[axis] = origin[axis] + direction[axis] * t;
            bool crossed = (shape_side(index, point, &within) > 0) != outside;
            if (!halving && !crossed)
                break;
            *(crossed ? &high : &low) = t;
            if (halving == 23 && within)
                return high;
            outside ^= halving == 23;
        }
    }
    return -1;
}

// Each pose turns about Z and then stretches, so its inverse is simple.
static double brute_force(const bt_instance_desc *instances, const double eye[3], const double direction[3]) {
    double nearest = 14;
    for (int i = 0; i < 4; i++) {
        const bt_pose *pose = &instances[i].pose;
        double origin[3] = {0}, along[3] = {0};
        for (int j = 0; j < 9; j++) {
            const float *row = pose->matrix[j / 3];
            double share = row[j % 3] / (row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);
            origin[j % 3] += share * (eye[j / 3] - pose->position[j / 3]);
            along[j % 3] += share * direction[j / 3];
        }
        for (size_t j = 0; j < (i % 2 ? BT_COUNT(spheres) + BT_COUNT(bands) : BT_COUNT(vertices) / 3); j++) {
            double t =
                i % 2 ? shape_distance(j, origin, along, nearest) : triangle_distance(&vertices[j * 3], origin, along);
            nearest = t > 0 && t < nearest ? t : nearest;
        }
    }
    return nearest < 14 ? nearest : 0;
}

static void meshes_and_shapes_match_brute_force(void **state) {
    rig *r = *state;
    uint64_t seed = 11;
    bt_triangle triangles[BT_COUNT(vertices) / 3];
    for (uint32_t i = 0; i < BT_COUNT(vertices); i++) {
        for (int axis = 0; axis < 3; axis++)
            vertices[i].position[axis] =
                i % 3 ? vertices[i - 1].position[axis] + between(&seed, -0.6f, 0.6f) : between(&seed, -1, 1);
        triangles[i / 3] = (bt_triangle){{i / 3 * 3, i / 3 * 3 + 1, i / 3 * 3 + 2}};
    }
    for (size_t i = 0; i < BT_COUNT(spheres); i++)
        spheres[i] = (bt_sphere){{between(&seed, -1, 1), between(&seed, -1, 1), between(&seed, -1, 1)},
                                 between(&seed, 0.1f, 0.4f)};
    for (size_t i = 0; i < BT_COUNT(bands); i++)
        bands[i] = (bt_band){{between(&seed, 0, 0.9f), between(&seed, -1, 1)},
                             {between(&seed, 0, 0.9f), between(&seed, -1, 1)}};
    bands[0].to[0] = bands[0].from[0]; // A cylinder,
    bands[1].to[1] = bands[1].from[1]; // a flat ring,
    bands[2].to[0] = 0;                // and a cone with its tip.
    const bt_mesh meshes[] = {
        make_mesh(r, (bt_mesh_desc){vertices, BT_COUNT(vertices), triangles, BT_COUNT(triangles)}),
        make_mesh(r, (bt_mesh_desc){.spheres = spheres, BT_COUNT(spheres), bands, BT_COUNT(bands)})};
    bt_instance_desc instances[4];
    for (int i = 0; i < 4; i++) {
        float c = cosf((float)i * 0.9f), s = sinf((float)i * 0.9f), x = 1 + (float)i * 0.1f, z = i == 3 ? -0.7f : 1;
        instances[i] = (bt_instance_desc){
            meshes[i % 2], {{29999990 + (i & 1) * 2.2, 70 + (i & 2) * 1.1, 3}, {{x * c, -x * s}, {s, c}, {0, 0, z}}}};
    }
    uint32_t hits = 0, wrong = 0;
    for (int view = 0; view < 3; view++) {
        bt_frame frame = lab(instances, 4, 0);
        frame.view = BT_VIEW_DEPTH;
        frame.camera = (bt_camera){
            {29999991 + view * 1.7, 71 + view, view == 1 ? 9 : -3}, view == 1 ? 165 : view * 15, view * 9, 45};
        rig_render(r, &frame, 44, 44, 1, &image);
        for (uint32_t pixel = 0; pixel < 44 * 44; pixel++) {
            double direction[3];
            pixel_direction(&frame.camera, &image, pixel, direction);
            double expected = brute_force(instances, frame.camera.position, direction);
            hits += expected > 0;
            wrong += fabs(image.at[pixel][0] - expected) > 1e-3;
        }
    }
    assert_true(hits > 2000);
    assert_in_range(wrong, 0, 3); // The march steps over a graze shorter than its step.
}

enum {
    CUBOIDS = 24,
    CUBOID_QUADS = 6 * CUBOIDS,
};

// Turned, sheared and mirrored cuboids. Faces are left out, start at any corner and face either way, and each shows
// its own part of the texture. Returns the number of quads.
static uint32_t scatter_cuboids(bt_vertex corners[4 * CUBOID_QUADS]) {
    uint64_t seed = 5;
    uint32_t count = 0;
    for (int cuboid = 0; cuboid < CUBOIDS; cuboid++) {
        const float angle = between(&seed, 0, 6), c = cosf(angle), s = sinf(angle), shear = cuboid % 5 ? 0 : 0.3f;
        const float size = between(&seed, 0.3f, 0.9f), depth = cuboid % 2 ? 0.5f : -0.4f;
        const float edges[3][3] = {{c * size, s * size}, {-s * 0.6f, c * 0.6f, shear}, {0, 0, depth}};
        const float low[3] = {between(&seed, -2, 2), between(&seed, -2, 2), between(&seed, -1, 1)};
        for (int face = 0; face < 6; face++) {
            const uint64_t choices = bti_random(&seed);
            const float left = between(&seed, 0, 0.5f), top = between(&seed, 0, 0.5f), side = between(&seed, 0, 0.5f);
            for (int i = 0; i < 4 && choices % 4; i++, count++) {
                const int turn = (int)(choices >> 2 & 3) + (choices & 16 ? i : 4 - i), axis = face / 2;
                corners[count] = (bt_vertex){.uv = {left + (i == 1 || i == 2 ? side : 0), top + (i > 1 ? side : 0)}};
                for (int k = 0; k < 3; k++)
                    corners[count].position[k] = low[k] + edges[axis][k] * (float)(face & 1) +
                                                 edges[(axis + 1) % 3][k] * (float)((turn + 1) >> 1 & 1) +
                                                 edges[(axis + 2) % 3][k] * (float)(turn >> 1 & 1);
            }
        }
    }
    return count / 4;
}

// The second mesh has the same triangles in an order that hides its quads, and none is known to be opaque.
static void cuboids_look_like_their_triangles(void **state) {
    rig *r = *state;
    uint8_t texels[8 * 8][4];
    for (int i = 0; i < 8 * 8; i++)
        memcpy(texels[i], (uint8_t[]){(uint8_t)(i % 8 * 32), (uint8_t)(i / 8 * 32), 200, i % 7 ? 255 : 0}, 4);
    bt_finish_desc skin = {0};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{*texels, 8, 8}}, &skin.texture, &error));
    const bt_finish finish = make_finish(r, skin);
    static bt_vertex corners[4 * CUBOID_QUADS];
    static bt_triangle fans[2 * CUBOID_QUADS], apart[2 * CUBOID_QUADS];
    const uint32_t quads = scatter_cuboids(corners);
    corners[6].position[2] += 0.1f; // That quad is bent.
    for (uint32_t i = 0; i < 2 * quads; i++)
        fans[i] = apart[i % 2 * quads + i / 2] =
            (bt_triangle){{i / 2 * 4, i / 2 * 4 + 1 + i % 2, i / 2 * 4 + 2 + i % 2}, finish};
    const bt_mesh meshes[] = {
        make_mesh(r, (bt_mesh_desc){corners, 4 * quads, fans, 2 * quads}),
        make_mesh(r, (bt_mesh_desc){corners, 4 * quads, apart, 2 * quads, .changes_often = true})};
    const bt_view views[] = {BT_VIEW_ALBEDO, BT_VIEW_DEPTH, BT_VIEW_NORMAL};
    for (size_t i = 0; i < 2 * BT_COUNT(views); i++) {
        for (int which = 0; which < 2; which++) {
            const bt_instance_desc instance = {
                meshes[which], {{0, 0, 5}, {{0.8f, 0, 0.6f}, {0, 1}, {-0.6f, 0, 0.8f}}}, .one_sided = i % 2};
            bt_frame frame = lab(&instance, 1, 0);
            frame.view = views[i / 2];
            rig_render(r, &frame, 96, 96, 1, which ? &other : &image);
        }
        assert_true(views[i / 2] != BT_VIEW_ALBEDO || picture_mean(&image, 2) > 0.1);
        assert_in_range(pixels_differing(&image, &other, 0.01), 0, 12); // On the very edge of a texel.
    }
}

static void finishes_keep_energy_and_glass_is_a_lens(void **state) {
    rig *r = *state;
    const bt_finish_desc finishes[] = {{BT_FINISH_DIFFUSE},
                                       {BT_FINISH_METAL},
                                       {BT_FINISH_METAL, .roughness = 0.5f},
                                       {BT_FINISH_GLASS, .roughness = 0.2f},
                                       {BT_FINISH_GLASS, .index = 2}};
    const bt_finish_desc spark = {.color = 0x010101, .emission = {5, 5, 5}}; // Dark, or it would light itself.
    bt_instance_desc instances[2] = {{.pose.position = {0, 0, 4}}, {make_ball(r, 0.02f, spark), {{0, 0, 5.03}}}};
    for (size_t i = 0; i < BT_COUNT(finishes); i++) {
        instances[0].mesh = make_ball(r, 1, finishes[i]);
        bt_frame frame = lab(instances, 1, 1);
        rig_render(r, &frame, 24, 24, 16, &image);
        assert_near(picture_mean(&image, 0), 1, 0.025);
    }
    // A ball of index 2 brings parallel rays to its far pole, so a spark there is magnified to fill its middle.
    bt_frame frame = lab(instances, 2, 0);
    frame.camera = (bt_camera){{0.15, 0, -60}, .fov = 0.01};
    rig_render(r, &frame, 4, 4, 4, &image);
    assert_near(picture_mean(&image, 0), 5 * pow(1 - 1 / 9.0, 2), 0.01);
}

static void textures_cut_holes_and_normals_are_smoothed(void **state) {
    rig *r = *state;
    bt_finish_desc holed = {0};
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 0, 255};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{texels, 2, 2}}, &holed.texture, &error));
    const bt_vertex corners[] = {{{-9, -9}, {-1, 0, -1}}, {{9, -9}, {1, 0, -1}}, {{0, 9}, {0, 0, -1}}};
    bt_instance_desc instances[] = {
        {make_square(r, 1, holed), {{0, 0, 3}}},
        {make_mesh(r, (bt_mesh_desc){corners, 3, &(bt_triangle){{0, 1, 2}, .color = 0xff}, 1}), {{0, 0, 5}}}};
    bt_frame frame = lab(instances, 2, 0);
    frame.view = BT_VIEW_ALBEDO;
    rig_render(r, &frame, 16, 16, 1, &image);
    assert_true(image.at[4 * 16 + 4][0] == 1 && image.at[12 * 16 + 12][1] == 1 && image.at[4 * 16 + 12][2] == 1);
    frame.view = BT_VIEW_NORMAL;
    rig_render(r, &frame, 16, 16, 1, &image);
    assert_true(image.at[4 * 16 + 12][0] < -0.05 && image.at[12 * 16 + 4][0] > 0.05);
}

static void what_the_host_draws_is_unseen_but_casts_a_shadow(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 0, 15, rig_cube(r, 0xffffff));
    rig_load(r);
    bt_instance_desc ball = {make_ball(r, 1, (bt_finish_desc){0}), {{8, 4, 8}}, .host_drawn = true};
    bt_frame frame = {rig_camera(r, 8, 10, 8, 0, 90), .instances = &ball};
    rig_render(r, &frame, 9, 9, 1, &other);
    uint64_t builds = rig_stats(r).blas_builds;
    frame.instance_count = 1;
    rig_render(r, &frame, 9, 9, 0, &image);
    assert_true(picture_centre(&image)[0] < picture_centre(&other)[0] / 3);
    frame.view = BT_VIEW_DEPTH;
    for (int step = 0; step < 3; step++) {
        ball.host_drawn = step == 0;
        if (step == 2)
            assert_ok(bt_renderer_set_mesh(r->renderer, &(bt_mesh_desc){0}, &ball.mesh, &error));
        rig_render(r, &frame, 1, 1, 0, &image);
        assert_near(image.at[0][0], step == 1 ? 5 : 9, 1e-4);
    }
    assert_int_equal(rig_stats(r).blas_builds, builds);
    bt_renderer_remove_mesh(r->renderer, &(bt_mesh){ball.mesh});
    assert_fails(bt_renderer_render(r->renderer, &frame, &(bt_image){1, 1}, &error), BT_ERROR_ARGUMENT,
                 "does not hold");
    bt_mesh_desc bad = {&(bt_vertex){0}, 1, &(bt_triangle){{0, 0, 1}}, 1};
    assert_fails(bt_renderer_set_mesh(r->renderer, &bad, &(bt_mesh){0}, &error), BT_ERROR_ARGUMENT, "triangle 0");
}

static void instances_can_be_one_sided_or_cast_no_shadow(void **state) {
    rig *r = *state;
    rig_fill(r, 0, 0, 0, 15, 15, 0, rig_cube(r, 0xffffff));
    rig_load(r);
    bt_instance_desc square = {make_square(r, 4, (bt_finish_desc){0}), {{8, 8, 4}}, .one_sided = true};
    bt_frame frame = lab(&square, 1, 0);
    frame.view = BT_VIEW_DEPTH;
    for (int front = 0; front < 2; front++) {
        frame.camera = rig_camera(r, 8.1, 8.2, front ? 6 : 2, front ? 180 : 0, 0);
        rig_render(r, &frame, 1, 1, 0, &image);
        assert_near(image.at[0][0], front ? 2 : 0, 1e-4);
    }
    bt_light sun = {BT_LIGHT_DIRECTIONAL, .direction = {0, 0, -1}, .intensity = {M_PI}};
    frame = (bt_frame){rig_camera(r, 8.1, 8.2, 2, 180, 0),
                       {BT_SKY_UNIFORM},
                       {true},
                       .instances = &square,
                       .instance_count = 1,
                       .lights = &sun,
                       .light_count = 1};
    square.one_sided = false;
    for (int lit = 0; lit < 2; lit++) {
        square.view_only = lit;
        rig_render(r, &frame, 1, 1, 1, &image);
        assert_near(image.at[0][0], lit, 0.01);
    }
}

static void meshes_take_labpbr_maps(void **state) {
    rig *r = *state;
    // Tilted by 30 degrees towards growing u, which on the square is -X, and half aglow.
    bt_texture_desc maps = {{(uint8_t[]){255, 255, 255, 255}, 1, 1},
                            {(uint8_t[]){191, 128, 255, 255}, 1, 1},
                            {(uint8_t[]){0, 0, 0, 127}, 1, 1}};
    bt_finish_desc finish = {0};
    assert_ok(bt_world_add_texture(r->world, &maps, &finish.texture, &error));
    bt_instance_desc square = {make_square(r, 1, finish)};
    bt_frame frame = lab(&square, 1, 0);
    frame.camera = (bt_camera){{0.1, 0.2, 2}, 180};
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0], 0.4 / 2, 0.005);
    frame.view = BT_VIEW_NORMAL;
    rig_render(r, &frame, 1, 1, 1, &image);
    assert_near(image.at[0][0], -0.5, 0.01);
    assert_near(image.at[0][1], 0, 0.01);
}

static void lamps_follow_the_inverse_square_and_their_cones(void **state) {
    rig *r = *state;
    bt_instance_desc wall = {make_square(r, 50, (bt_finish_desc){0}), {{0, 0, 5}}};
    const bt_light lights[] = {{BT_LIGHT_POINT, {0, 0, 3}, .intensity = {8}, .radius = 0.01f},
                               {BT_LIGHT_SPOT, {0, 3, 1}, {0, -3, 4}, {0, 50}, .cone = 10, .feather = 2},
                               {BT_LIGHT_SPOT, {0, 3, 1}, {0, 0, 1}, {0, 50}, .cone = 30},
                               {BT_LIGHT_DIRECTIONAL, .direction = {0.8f, 0, 0.6f}, {0, 0, 2}, .radius = 1}};
    const double expected[] = {8 / 4.0, 50 / 25.0 * 0.8, 2 * 0.6};
    for (int paths = 0; paths < 2; paths++) {
        bt_frame frame = lab(&wall, 1, 0);
        frame.camera.fov = 0.1;
        frame.quality.path_tracing = paths;
        frame.lights = lights;
        frame.light_count = BT_COUNT(lights);
        rig_render(r, &frame, 32, 32, 32, &image);
        for (int channel = 0; channel < 3; channel++)
            assert_near(picture_mean(&image, channel) * M_PI / expected[channel], 1, 0.03);
    }
}

// The root mean square of the red channel's distance from the picture's middle, along x, in pixels.
static double spread(const picture *of) {
    double sum = 0;
    for (uint32_t i = 0; i < of->width * of->height; i++)
        sum += of->at[i][0] * pow(i % of->width - (of->width - 1) / 2.0, 2);
    return sqrt(sum / (picture_mean(of, 0) * of->width * of->height));
}

static void slide(void *user, double moment, bt_frame *frame) {
    bt_instance_desc *moved = user;
    moved->pose.position[0] = moment * 2 - 1;
    frame->instances = moved;
}

static void blur_matches_the_thin_lens_and_the_shutter(void **state) {
    rig *r = *state;
    bt_instance_desc spark = {make_square(r, 0.2f, (bt_finish_desc){.emission = {1}}), {{0, 0, 12}}};
    bt_frame frame = lab(&spark, 1, 0);
    frame.camera = (bt_camera){.fov = 2 * atan(0.125) * 180 / M_PI, .aperture = 1, .focus_distance = 12};
    // A block at the spark's distance is 16 pixels. Spreads add as squares: a disc's is a quarter of its diameter.
    rig_render(r, &frame, 48, 48, 64, &image);
    double sharp = spread(&image), light = picture_mean(&image, 0);
    assert_near(sharp, 0.4 * 16 / sqrt(12), 0.05);
    frame.camera.focus_distance = 4;
    rig_render(r, &frame, 48, 48, 64, &image);
    assert_near(4 * sqrt(pow(spread(&image), 2) - sharp * sharp), 1.0 * (12 - 4) / 4 * 16, 0.5);

    frame.camera.aperture = 0;
    bt_image blurred = {
        48, 48, 64, NULL, image.at[0], .shutter = slide, .shutter_user = &(bt_instance_desc){spark.mesh, spark.pose}};
    assert_ok(bt_renderer_render(r->renderer, &frame, &blurred, &error));
    assert_near(sqrt(12 * (pow(spread(&image), 2) - sharp * sharp)), 2 * 16, 0.5);
    assert_near(picture_mean(&image, 0) / light, 1, 0.03);
}

static void a_moving_mesh_leaves_no_trail(void **state) {
    rig *r = *state;
    bt_finish_desc striped = {.emission = {1}};
    const uint8_t texels[] = {255, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255, 0, 0, 0, 255};
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){{texels, 4, 1}}, &striped.texture, &error));
    bt_instance_desc card = {make_square(r, 1, striped), {{-1, 0, 6}}};
    bt_frame frame = lab(&card, 1, 0);
    frame.quality = bt_preset_quality(BT_PRESET_HIGH);
    double errors[2] = {0};
    for (int told = 0; told < 2; told++) {
        for (int step = 0; step < 12; step++) {
            card.moved = told;
            card.previous = card.pose;
            card.pose.position[0] = step * 0.06;
            frame.reset_history = step == 0;
            rig_render(r, &frame, 64, 48, 0, &image);
        }
        rig_render(r, &frame, 64, 48, 32, &other);
        for (int i = 0; i < 64 * 48; i++)
            errors[told] += fabsf(image.at[i][0] - other.at[i][0]);
    }
    assert_true(errors[1] < errors[0] / 2);
}

static bool stop_halfway(void *user, const char *stage, uint64_t done, uint64_t total) {
    (void)user, (void)stage;
    return done * 2 < total;
}

static void stills_stop_when_converged_or_cancelled(void **state) {
    rig *r = *state;
    bt_renderer *own = r->renderer;
    assert_ok(bt_renderer_set_world(own, NULL, &error));
    bt_renderer_params params = {.listener.progress = stop_halfway, .meshes = true};
    assert_ok(bt_renderer_create(r->device, &params, &r->renderer, &error));
    assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
    bt_frame frame = lab(NULL, 0, 0.5f);
    bt_image halved = {64, 64, 64, NULL, image.at[0]};
    assert_fails(bt_renderer_render(r->renderer, &frame, &halved, &error), BT_ERROR_CANCELLED, "cancelled");
    assert_near(image.at[64 * 64 - 1][0], 0.5, 1e-5);
    bt_renderer_destroy(&r->renderer);
    r->renderer = own;

    assert_ok(bt_renderer_set_world(own, r->world, &error));
    bt_instance_desc balls[] = {{make_ball(r, 1, (bt_finish_desc){.color = 0x808080}), {{0, 0, 6}}},
                                {make_ball(r, 1000, (bt_finish_desc){0}), {{0, -1001, 6}}}};
    frame = lab(balls, 2, 0.5f);
    frame.count_rays = true;
    rig_render(r, &frame, 48, 48, 128, &other);
    uint64_t all = rig_stats(r).rays;
    assert_ok(bt_renderer_render(own, &frame, &(bt_image){48, 48, 128, NULL, image.at[0], 0.01f}, &error));
    assert_true(rig_stats(r).rays < all / 2);
    assert_in_range(pixels_differing(&other, &image, 0.04), 0, 48 * 48 / 100);

    // Developing the linear picture gives what rendering displays.
    static uint8_t shown[2][48 * 48 * 4];
    frame.quality.bloom = 0.5f;
    assert_ok(bt_renderer_render(own, &frame, &(bt_image){48, 48, 2, shown[0], image.at[0]}, &error));
    assert_ok(bt_renderer_develop(own, &frame, &(bt_image){48, 48, 0, shown[1], image.at[0]}, &error));
    assert_memory_equal(shown[0], shown[1], sizeof shown[0]);
}

static int set_up(void **state) {
    static bool switched;
    rig_set_up(state);
    rig *r = *state;
    if (!switched) {
        bt_renderer_destroy(&r->renderer);
        assert_ok(bt_renderer_create(r->device, &(bt_renderer_params){.meshes = true}, &r->renderer, &error));
        assert_ok(bt_renderer_set_world(r->renderer, r->world, &error));
    }
    switched = true;
    return 0;
}

#define MESH_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, rig_tear_down)

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        MESH_TEST(meshes_and_shapes_match_brute_force),
        MESH_TEST(cuboids_look_like_their_triangles),
        MESH_TEST(finishes_keep_energy_and_glass_is_a_lens),
        MESH_TEST(textures_cut_holes_and_normals_are_smoothed),
        MESH_TEST(what_the_host_draws_is_unseen_but_casts_a_shadow),
        MESH_TEST(instances_can_be_one_sided_or_cast_no_shadow),
        MESH_TEST(meshes_take_labpbr_maps),
        MESH_TEST(lamps_follow_the_inverse_square_and_their_cones),
        MESH_TEST(blur_matches_the_thin_lens_and_the_shutter),
        MESH_TEST(a_moving_mesh_leaves_no_trail),
        MESH_TEST(stills_stop_when_converged_or_cancelled),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
