// Depth and albedo against a brute-force test of every quad in the world, in double precision.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/map.h"
#include "core/rig.h"

enum {
    SIDE = 4, // Of the test textures.
    KINDS = 16,
};

// What the reference knows of a material.
typedef struct model {
    bt_quad quads[24];
    uint32_t quad_count;
    bool opaque_cube;
    uint32_t cull_group;
} model;

typedef struct placed {
    double corner[3], a[3], b[3], normal[3];
    const bt_quad *quad;
    bool triangle;
    size_t block_end; // The index after the last quad of its block.
} placed;

static model models[KINDS];
static uint8_t textures[KINDS][SIDE * SIDE][4];
static BT_ARRAY(placed) scene;

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void place_block(const rig *r, int x, int y, int z) {
    const model *own = &models[r->blocks[x][y][z]];
    size_t first = scene.count;
    for (uint32_t i = 0; i < own->quad_count; i++) {
        const bt_quad *quad = &own->quads[i];
        int at[3] = {x, y, z};
        placed made = {.quad = quad, .triangle = quad->uv[2][0] == quad->uv[3][0] && quad->uv[2][1] == quad->uv[3][1]};
        for (int axis = 0; axis < 3; axis++) {
            made.corner[axis] = at[axis] + (double)quad->position[0][axis];
            made.a[axis] = quad->position[1][axis] - quad->position[0][axis];
            made.b[axis] = quad->position[3][axis] - quad->position[0][axis];
        }
        for (int axis = 0; axis < 3; axis++)
            made.normal[axis] =
                made.a[(axis + 1) % 3] * made.b[(axis + 2) % 3] - made.a[(axis + 2) % 3] * made.b[(axis + 1) % 3];
        if (quad->cull) {
            at[(quad->cull - 1) / 2] += (quad->cull - 1) & 1 ? 1 : -1;
            const model *beside = &models[rig_get(r, at[0], at[1], at[2])];
            if (beside->opaque_cube || (own->cull_group && own->cull_group == beside->cull_group))
                continue;
        }
        require(BT_PUSH(scene, made));
    }
    for (size_t i = first; i < scene.count; i++)
        scene.items[i].block_end = scene.count;
}

static void load(rig *r) {
    rig_load(r);
    scene.count = 0;
    for (int i = 0; i < RIG_SIDE * RIG_SIDE * RIG_SIDE; i++)
        place_block(r, i % RIG_SIDE, i / RIG_SIDE % RIG_SIDE, i / RIG_SIDE / RIG_SIDE);
}

static const uint8_t *texel_at(const placed *p, const double offset[3]) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    double aa = dot(p->a, p->a), ab = dot(p->a, p->b), bb = dot(p->b, p->b), pa = dot(offset, p->a),
           pb = dot(offset, p->b);
    double a = (pa * bb - pb * ab) / (aa * bb - ab * ab), b = (pb * aa - pa * ab) / (aa * bb - ab * ab);
    if (a < 0 || b < 0 || (p->triangle ? a + b : fmax(a, b)) > 1)
        return NULL;
    int texel[2];
    for (int axis = 0; axis < 2; axis++) {
        const float (*uv)[2] = p->quad->uv;
        double along = uv[0][axis] + a * (uv[1][axis] - uv[0][axis]) + b * (uv[3][axis] - uv[0][axis]);
        texel[axis] = (int)BT_CLAMP(along * SIDE, 0, SIDE - 1);
    }
    const uint8_t *found = p->quad->texture ? textures[p->quad->texture][texel[1] * SIDE + texel[0]] : white;
    return found[3] ? found : NULL;
}

// Whether a ray may meet any quad of this one's block. They all lie in a cube of three blocks a side.
static bool passes_near(const placed *p, const double eye[3], const double direction[3]) {
    double offset[3] = {p->corner[0] - eye[0], p->corner[1] - eye[1], p->corner[2] - eye[2]};
    double along = dot(offset, direction);
    return dot(offset, offset) - along * along < 3 * 3 * 3 + 1;
}

// Depth, then albedo. Of two quads in one plane the later wins.
// Unless `wobble` is 0, each stretch of the ray is moved sideways by a hair's breadth of its own.
static void brute_force(const double eye[3], const double direction[3], uint64_t wobble, double out[4]) {
    memset(out, 0, 4 * sizeof *out);
    for (size_t i = 0; i < scene.count; i++) {
        const placed *p = &scene.items[i];
        if (!passes_near(p, eye, direction)) {
            i = p->block_end - 1;
            continue;
        }
        double facing = dot(p->normal, direction), offset[3];
        double origin[3], t = (dot(p->normal, p->corner) - dot(p->normal, eye)) / facing;
        if (!(t > -1 && t < BT_MAX_DISTANCE))
            continue;
        uint64_t seed = wobble << 32 | (uint64_t)(t / 1.2345 + 1.1);
        for (int axis = 0; axis < 3; axis++)
            origin[axis] = eye[axis] + (wobble ? (bti_random_float(&seed) - 0.5) * 2e-4 : 0);
        t = (dot(p->normal, p->corner) - dot(p->normal, origin)) / facing;
        if (t <= 0 || (out[0] > 0 && t > out[0] + 1e-6) || (facing > 0 && !p->quad->two_sided))
            continue;
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = origin[axis] + direction[axis] * t - p->corner[axis];
        const uint8_t *texel = texel_at(p, offset);
        for (int channel = 0; texel && channel < 3; channel++) {
            double value =
                texel[channel] * (p->quad->color ? p->quad->color >> (16 - channel * 8) & 255 : 255) / 65025.0;
            out[1 + channel] = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            out[0] = t;
        }
    }
}

// A ray that runs along an edge has no single answer, so each may agree with any ray a hair's breadth away.
// One that slipped through a crack agrees with none.
static uint32_t check_view(rig *r, bt_camera camera, bool with_albedo) {
    static picture depth, albedo;
    rig_render(r, &(bt_frame){camera, .view = BT_VIEW_DEPTH}, 41, 41, 1, &depth);
    if (with_albedo)
        rig_render(r, &(bt_frame){camera, .view = BT_VIEW_ALBEDO}, 41, 41, 1, &albedo);
    uint32_t hits = 0;
    for (uint32_t pixel = 0; pixel < 41 * 41; pixel++) {
        double direction[3], origin[3], expected[4];
        pixel_direction(&camera, &depth, pixel, direction);
        for (int axis = 0; axis < 3; axis++)
            origin[axis] = camera.position[axis] - r->corner[axis];
        bool agrees = false;
        for (uint64_t wobble = 0; wobble < 500 && !agrees; wobble++) {
            brute_force(origin, direction, wobble, expected);
            agrees = fabs(depth.at[pixel][0] - expected[0]) < 1e-3;
            for (int channel = 0; with_albedo && channel < 3; channel++)
                agrees &= fabs(albedo.at[pixel][channel] - expected[1 + channel]) < 2e-3;
        }
        if (!agrees)
            fail_msg("pixel %u from %g %g %g facing %g %g has depth %g; the reference has %g", pixel,
                     camera.position[0], camera.position[1], camera.position[2], camera.yaw, camera.pitch,
                     depth.at[pixel][0], expected[0]);
        hits += expected[0] > 0;
    }
    return hits;
}

static bt_material add_model(rig *r, const model *made) {
    bt_material material;
    bt_material_desc desc = {&(bt_variant){made->quads, made->quad_count}, 1, .cull_group = made->cull_group};
    assert_ok(bt_world_add_material(r->world, &desc, &material, &error));
    require(material < KINDS);
    models[material] = *made;
    return material;
}

static model cube_model(bt_quad look, bool opaque) {
    model made = {.quad_count = 6, .opaque_cube = opaque};
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &look, made.quads);
    return made;
}

// Scattered cubes, and a lump of rock across the middle section's borders with a cave in it.
static void build_cubes(rig *r, uint64_t seed) {
    bt_material kinds[3];
    for (int i = 0; i < 3; i++) {
        model cube = cube_model((bt_quad){.color = (bt_color)bti_random(&seed) | 0xff000000}, true);
        kinds[i] = add_model(r, &cube);
    }
    for (int i = 0; i < RIG_SIDE * RIG_SIDE * RIG_SIDE; i++)
        r->blocks[i % RIG_SIDE][i / RIG_SIDE % RIG_SIDE][i / RIG_SIDE / RIG_SIDE] =
            bti_random_float(&seed) < 0.02f ? kinds[bti_random(&seed) % 3] : 0;
    rig_fill(r, 6, 5, 6, 21, 19, 22, kinds[0]);
    rig_fill(r, 14, 10, 14, 17, 16, 18, BT_MATERIAL_AIR);
    rig_fill(r, 27, 27, 27, 32, 32, 32, BT_MATERIAL_AIR);
    load(r);
}

static void cubes_match_brute_force(void **state) {
    rig *r = *state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        rig_new_world(r);
        r->corner[0] = r->corner[1] = r->corner[2] = -16 * (int)(seed - 1);
        build_cubes(r, seed);
        assert_true(check_view(r, rig_camera(r, 30.3, 29.1, 28.7, 97.0 * (double)seed, 20), true) > 300);
        assert_true(check_view(r, rig_camera(r, -20.5, 61.2, -9.9, -52, 33), true) > 300);
    }
}

// The middle row and column run along the axes, and in a square picture the diagonals go through cells' edges.
static void rays_along_borders_find_no_cracks(void **state) {
    rig *r = *state;
    build_cubes(r, 4);
    static const double eyes[][3] = {{32, 32, 32}, {28, 28, 28}, {30.5, 30.5, 30.5}, {16, 12, 16}};
    static const double facings[][2] = {
        {0, 0}, {90, 0}, {180, 0}, {0, 90}, {270, -90}, {135, 0}, {135, 35.264389682754654}};
    for (size_t eye = 0; eye < BT_COUNT(eyes); eye++) {
        for (size_t facing = 0; facing < BT_COUNT(facings); facing++) {
            bt_camera camera =
                rig_camera(r, eyes[eye][0], eyes[eye][1], eyes[eye][2], facings[facing][0], facings[facing][1]);
            camera.fov = 2 * atan(41.0 / 40) * 180 / M_PI; // The outermost pixels are at 45 degrees.
            uint32_t hits = check_view(r, camera, false);
            assert_true(eye < 3 ? hits > 100 : hits == 41 * 41); // The last eye is in the sealed cave.
        }
    }
}

static void a_camera_inside_rock_sees_the_faces_beyond(void **state) {
    rig *r = *state;
    build_cubes(r, 5);
    assert_true(check_view(r, rig_camera(r, 9.5, 12.5, 9.5, -45, 0), true) > 300);
    assert_true(check_view(r, rig_camera(r, 6.2, 19.7, 6.6, -45, 30), true) > 300);
}

static void the_world_border_is_as_precise_as_the_origin(void **state) {
    rig *r = *state;
    static picture near, far;
    for (int i = 0; i < 2; i++) {
        rig_new_world(r);
        r->corner[0] = i * 29999952;
        r->corner[2] = i * -29999984;
        build_cubes(r, 6);
        bt_camera camera = rig_camera(r, 30.125, 29.5, 28.75, 130, 25);
        rig_render(r, &(bt_frame){camera, .view = BT_VIEW_DEPTH}, 96, 72, 1, i ? &far : &near);
        assert_true(check_view(r, camera, true) > 300);
    }
    assert_int_equal(pixels_differing(&near, &far, 0), 0);
}

static void the_origin_follows_a_travelling_camera(void **state) {
    rig *r = *state;
    build_cubes(r, 7);
    assert_int_equal(check_view(r, rig_camera(r, 20000, 30, 30, 90, 0), false), 0);
    bt_camera distant = rig_camera(r, 400.3, 24.2, 24.1, 90, 0);
    distant.fov = 7;
    assert_true(check_view(r, distant, false) > 300);
    assert_true(check_view(r, rig_camera(r, 30.3, 29.1, 28.7, 120, 10), true) > 300);
}

static bt_texture random_texture(rig *r, uint64_t *seed, float holes) {
    uint8_t texels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        texels[i / 4][i % 4] = i % 4 < 3 ? (uint8_t)bti_random(seed) : bti_random_float(seed) < holes ? 0 : 255;
    bt_texture texture;
    assert_ok(bt_world_add_texture(r->world, &(bt_texture_desc){.color = {texels[0], SIDE, SIDE}}, &texture, &error));
    require(texture < KINDS);
    memcpy(textures[texture], texels, sizeof texels);
    return texture;
}

// A box about the block's centre, turned about two axes. It overhangs by up to a block.
static void add_turned_box(model *made, bt_quad look, uint64_t *seed) {
    float low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = 0.45f - 0.8f * bti_random_float(seed);
        high[axis] = 0.55f + 0.8f * bti_random_float(seed);
    }
    bt_quad *faces = &made->quads[made->quad_count];
    made->quad_count += 6;
    bt_box_quads(low, high, &look, faces);
    for (int turn = 0; turn < 2; turn++) {
        float angle = 6 * bti_random_float(seed);
        for (int i = 0; i < 24; i++) {
            float *point = faces[i / 4].position[i % 4], a = point[turn] - 0.5f, b = point[turn + 1] - 0.5f;
            point[turn] = 0.5f + a * cosf(angle) - b * sinf(angle);
            point[turn + 1] = 0.5f + a * sinf(angle) + b * cosf(angle);
        }
    }
    faces[0].cull = (bt_side)(1 + bti_random(seed) % 6);
    faces[1].two_sided = true;
    memcpy(faces[2].position[2], faces[2].position[3], sizeof faces[2].position[3]);
    memcpy(faces[2].uv[2], faces[2].uv[3], sizeof faces[2].uv[3]);
}

static void models_match_brute_force(void **state) {
    rig *r = *state;
    for (uint64_t round = 0; round < 4; round++) {
        uint64_t seed = 100 + round;
        rig_new_world(r);
        memset(r->blocks, 0, sizeof r->blocks);
        bt_quad solid = {.texture = random_texture(r, &seed, 0)}, holed = {.texture = random_texture(r, &seed, 0.5f)};
        model kinds[7] = {cube_model(solid, true), cube_model(holed, false), cube_model(holed, false)};
        kinds[2].cull_group = 7;
        // Overlays on a full cube, and on a smaller box.
        holed.color = 0xff80c040;
        bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &holed, &kinds[0].quads[6]);
        bt_box_quads((float[]){0.25f, 0, 0.25f}, (float[]){0.75f, 0.5f, 0.75f}, &solid, &kinds[3].quads[0]);
        bt_box_quads((float[]){0.25f, 0, 0.25f}, (float[]){0.75f, 0.5f, 0.75f}, &holed, &kinds[3].quads[6]);
        kinds[0].quad_count = kinds[3].quad_count = 12;
        for (int i = 0; i < 6; i++)
            add_turned_box(&kinds[4 + i / 2], i % 2 ? holed : solid, &seed);
        bt_material materials[BT_COUNT(kinds)];
        for (size_t i = 0; i < BT_COUNT(kinds); i++)
            materials[i] = add_model(r, &kinds[i]);
        // Around the corner of eight sections, of which the upper four get nothing but overhangs in odd rounds.
        for (int i = 0; i < (round % 2 ? 32 : 50); i++)
            r->blocks[14 + bti_random(&seed) % 4][13 + bti_random(&seed) % (round % 2 ? 3 : 5)]
                     [14 + bti_random(&seed) % 4] = materials[bti_random(&seed) % BT_COUNT(materials)];
        load(r);
        // Narrow views, so that no texel is smaller than a pixel and mip levels stay out of it.
        for (int view = 0; view < 12; view++) {
            double yaw = 31.0 * view, pitch = 11.0 * view - 50, flat = cos(pitch * M_PI / 180) * 7;
            bt_camera camera = rig_camera(r, 16.1 + sin(yaw * M_PI / 180) * flat, 15.2 + sin(pitch * M_PI / 180) * 7,
                                          15.9 - cos(yaw * M_PI / 180) * flat, yaw, pitch);
            camera.fov = 45;
            assert_true(check_view(r, camera, false) > 200);
            camera.fov = 6;
            check_view(r, camera, true);
        }
    }
}

// Packs do this to grass. The plants above overhang into the ground, which must stay whole.
static void a_cull_group_counts_only_on_its_sides(void **state) {
    rig *r = *state;
    bt_material roots =
        rig_block(r, (bt_quad){.texture = rig_texel(r, 255, 255, 255, 128)},
                  (bt_material_desc){.cull_group = 1, .cull_sides = 1 << (BT_SIDE_DOWN - 1) | 1 << (BT_SIDE_UP - 1)});
    rig_fill(r, 8, 8, 8, 9, 9, 8, roots);
    rig_load(r);
    static picture seen;
    bt_frame frame = {rig_camera(r, 8.5, 8.5, 8.5, -90, 0), .view = BT_VIEW_DEPTH};
    rig_render(r, &frame, 1, 1, 1, &seen);
    assert_near(seen.at[0][0], 0.5, 1e-4);
    frame.camera.pitch = -90;
    rig_render(r, &frame, 1, 1, 1, &seen);
    assert_true(seen.at[0][0] == 0 || seen.at[0][0] > 1);
}

static void cubes_among_other_variants_stay_solid(void **state) {
    rig *r = *state;
    static picture depth;
    bt_quad faces[12];
    bt_box_quads((float[]){0, 0, 0}, (float[]){1, 1, 1}, &(bt_quad){0}, faces);
    bt_box_quads((float[]){0.4f, 0.4f, 0.4f}, (float[]){0.6f, 0.6f, 0.6f}, &(bt_quad){0}, faces + 6);
    bt_material ground;
    bt_material_desc desc = {(bt_variant[]){{faces, 6}, {faces, 12}}, 2, .fluid = rig_water(r, 0)};
    assert_ok(bt_world_add_material(r->world, &desc, &ground, &error));
    rig_fill(r, 0, 0, 0, 7, 0, 7, ground);
    rig_fill(r, 0, 1, 0, 7, 1, 7,
             rig_box(r, (float[]){0, -0.5f, 0}, (float[]){0.1f, 0.5f, 0.1f}, (bt_quad){0}, (bt_material_desc){0}));
    rig_load(r);
    for (int i = 0; i < 16; i++) {
        rig_render(r, &(bt_frame){rig_camera(r, i % 8 + 0.5, 5, 2.5 + (i > 7), 0, 90), .view = BT_VIEW_DEPTH}, 1, 1, 1,
                   &depth);
        assert_near(depth.at[0][0], 4, 1e-3);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(cubes_match_brute_force),
        RIG_TEST(rays_along_borders_find_no_cracks),
        RIG_TEST(a_camera_inside_rock_sees_the_faces_beyond),
        RIG_TEST(the_world_border_is_as_precise_as_the_origin),
        RIG_TEST(the_origin_follows_a_travelling_camera),
        RIG_TEST(models_match_brute_force),
        RIG_TEST(a_cull_group_counts_only_on_its_sides),
        RIG_TEST(cubes_among_other_variants_stay_solid),
    };
    return rig_run(argc, argv, tests, BT_COUNT(tests));
}
