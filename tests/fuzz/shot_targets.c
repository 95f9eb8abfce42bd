// The readers of scene files, OBJ and MTL. What they accept must be fit to hand to a renderer.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/harness.h"
#include "photo/effects.h"
#include "scene_file/content.h"

static const char *const objs[] = {
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0.2\nvt 0 0\nvt 1 0.5\nvn 0 0 1\nusemtl one\ns 1\n"
    "f 1/1/1 2/2/1 3/1/1\nusemtl two\ns off\nf -4//1 -2//1 \\\n -1//1 # end\n",
    "o frame\r\nv 0 0 0 1 0 0\nv 3 0 0 0 255 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 1\ng a b\n"
    "f 1 2 3 4 1 5 6 7 8 5\nf 1 2 8\nl 1 2\n",
};

static const char *const mtls[] = {
    "newmtl one\nKd 1 0.5 0\nKe 2\nKs 1 1 1\nNs 96\nillum 3\nnewmtl two\nmap_Kd -s 1 1 1 -clamp on a.png\n",
    "newmtl one\r\nd 0.2\nNi 1.3\nTf 1 0 1\nPr 0.5\nnewmtl two\nPm 1\nTr 0.5\nillum 7\nmap_Kd C:\\maps\\A.PNG\n",
    ("# Blender 4.2.0 MTL File: 'None'\nnewmtl one\nNs 250\nKa 0.7 0.7 0.7\nKs 0.5 0.5 0.5\nKd 0.4 0 0\nillum 3\n"
     "map_Ke -o 0.25 0.5 0 -s 2 -3 1 a.png\nnewmtl two\nd 0.5\nKe 3 2 1\nTf 1 1 1\nmap_Kd -s 2 2 1 a.png\n"
     "map_d -imfchan r -o 0.5 a.png\nmap_Ke a.png\n"),
};

static const char *const scenes[] = {
    "{'version':1,'materials':{'a':{'type':'glass','color':'#336699','index':2,'frost':0.2},'b':{'type':'emissive',"
    "'color':[1,0.5,0],'strength':8,'texture':'a.png'}},'objects':[{'type':'model','file':'a.obj','scale':2},"
    "{'type':'sphere','radius':2,'material':'a','name':'ball'},{'type':'plane','tile':2,'material':{'type':'metal',"
    "'fuzz':0.5}},{'type':'box','size':[1,2,3],'material':'b','rotation':[10,20,30]}]}",
    "{'version':1,'objects':[{'type':'triangle','points':[[0,0,0],[1,0,0],[0,1,0]]},{'type':'polygon','points':"
    "[[0,0,0],[2,0,0],[1,0,1],[2,0,2],[0,0,2]]},{'type':'cylinder','radius':1,'top_radius':0,'height':2,'open':true},"
    "{'type':'tube','radius':2,'inner_radius':1,'height':1},{'type':'revolution','crease':40,'profile':"
    "[[0,2],[1,2],[1.1,1],[1,0],[0,0]]}]}",
    "{'version':1,'camera':{'look_at':[0,0,0],'aperture':0.5,'keyframes':[{'at':0,'position':[0,0,8],'fov':50,'ease':"
    "'spline'},{'at':2,'position':[0,3,4],'fov':30,'focus_distance':3}]},'objects':[{'type':'box','keyframes':[{'at':0,"
    "'position':[0,0,0],'scale':[1,2,3],'ease':'spline'},{'at':2,'position':[4,0,0],'scale':1,'rotation':[0,90,0],"
    "'ease':'smooth'},{'at':3,'position':[9,0,0],'ease':'hold'}]}],'environment':{'rain':0.5,'keyframes':[{'at':0,"
    "'time':1000},{'at':4,'time':5000}]},'animation':{'fps':24,'duration':4,'shutter':0.5}}",
    "{'version':1,'camera':{'facing':[10,20],'fov':40},'environment':{'time':6000,'sky':{'type':'gradient','horizon':"
    "[3,2,1]}},'lights':[{'type':'spot','position':[1,2,3],'look_at':[1,2,9],'cone':20,'feather':3},{'type':'point',"
    "'position':[0,1,0],'intensity':7,'radius':2},{'type':'directional','direction':[0,-1,1],'color':[1,1,0]}],"
    "'picture':{'size':[64,32],'preset':'low','samples':4,'bounces':2,'denoise':false,'exposure':1,'effects':[{'type':"
    "'bloom','strength':0.2,'radius':0.1},{'type':'grade','contrast':2,'saturation':1,'tint':0.5},{'type':'sharpen',"
    "'amount':1},{'type':'fxaa'}]}}",
    ("{'version':1,'description':'A','world':{'source':'Home','dimension':'nether','radius':4,'minecraft':'none',"
     "'packs':['a.zip'],'untextured':true},'environment':{'sky':{'type':'uniform','radiance':[1,1,1]}}}"),
};

static void check_floats(const float *values, size_t count, float limit) {
    for (size_t i = 0; i < count; i++)
        promise(fabsf(values[i]) <= limit);
}

static void check_geometry(const geometry *shape, size_t finishes) {
    const float limit = 1e6f; // The renderer's.
    for (size_t i = 0; i < shape->vertices.count; i++) {
        check_floats(shape->vertices.items[i].position, 3, limit);
        check_floats(shape->vertices.items[i].normal, 3, 1);
        check_floats(shape->vertices.items[i].uv, 2, limit);
    }
    for (size_t i = 0; i < shape->triangles.count * 3; i++) {
        const bt_triangle *triangle = &shape->triangles.items[i / 3];
        promise(triangle->vertices[i % 3] < shape->vertices.count && triangle->finish < finishes);
    }
    for (size_t i = 0; i < shape->bands.count; i++) {
        check_floats(shape->bands.items[i].from_normal, 2, 1);
        check_floats(shape->bands.items[i].to_normal, 2, 1);
    }
    promise(shape->triangles.count + shape->spheres.count + shape->bands.count > 0);
}

static void check_materials(palette *materials) {
    bt_world *world;
    bt_finish *finishes = calloc(materials->entries.count + 1, sizeof *finishes);
    promise_ok(bt_world_create(&(bt_world_params){0}, &world, &error));
    promise_ok(palette_upload(materials, world, finishes, &error));
    bt_world_destroy(&world);
    free(finishes);
}

static void check_moment(shot *subject, double seconds) {
    viewpoint view;
    promise_ok(shot_view(subject, NULL, view_request_default(), seconds, &view, &error));
    const bt_camera *eye = &view.camera;
    promise(isfinite(eye->position[0] + eye->position[1] + eye->position[2] + eye->yaw + view.environment.ticks));
    promise(fabs(eye->pitch) <= 90 && eye->fov > 0 && eye->fov < 180 && eye->aperture >= 0 && eye->focus_distance >= 0);
    bt_frame frame = {0};
    shot_evaluate(subject, seconds, &frame);
    for (uint32_t i = 0; i < frame.instance_count * 3; i++) {
        promise(isfinite(frame.instances[i / 3].pose.position[i % 3]));
        check_floats(frame.instances[i / 3].pose.matrix[i % 3], 3, 1e7f);
    }
    for (uint32_t i = 0; i < frame.light_count; i++) {
        const float *along = frame.lights[i].direction;
        promise(along[0] * along[0] + along[1] * along[1] + along[2] * along[2] > 0.5f);
        check_floats(along, 3, 1);
    }
}

static void check_effects(const shot_settings *settings) {
    float linear[5 * 3 * 3] = {1, 0, 1000, [20] = 0.5f};
    if (!json_array_size(settings->effects))
        return;
    promise_ok(effects_apply(settings->effects, isnan(settings->exposure) ? 0 : (float)settings->exposure,
                             &(bt_image){5, 3, .linear = linear}, &error));
    for (size_t i = 0; i < BT_COUNT(linear); i++)
        promise(isfinite(linear[i]));
}

static void check_shot(shot *subject) {
    size_t cursor = 0;
    for (const part *each; (each = bti_map_next(&subject->content->parts, &cursor));)
        check_geometry(&each->shape, subject->content->materials.entries.count);
    check_materials(&subject->content->materials);
    check_effects(&subject->settings);
    subject->has_world = false; // Saves have their own targets.
    for (int step = 0; step < 4; step++)
        check_moment(subject, subject->settings.duration * step / 3);
}

static void count_message(void *user, const char *message) {
    (void)message;
    ++*(unsigned *)user;
}

static bool open_shot(const char *path) {
    unsigned messages = 0;
    bt_listener counter = {.warning = count_message, .user = &messages};
    reporter user = {counter, counter};
    scene_options options = {.source = path, .radius = OPTION_UNSET, .time = NAN, .rain = NAN};
    shot subject;
    bt_error why = {0};
    bt_result result = shot_open(&options, &user, &subject, &why);
    if (fuzz_succeeded(result, &why))
        check_shot(&subject);
    shot_close(&subject);
    return result == BT_OK && !messages;
}

// Writes the files that the seeds name, and returns the path of `name` beside them.
static const char *furnish(const char *folder, const char *name) {
    test_save_bytes(test_path("%s/a.obj", folder), FUZZ_TEXT(objs, 0));
    test_save_bytes(test_path("%s/a.mtl", folder), FUZZ_TEXT(mtls, 0));
    fuzz_put_picture(test_path("%s/a.png", folder), 2, 2);
    return test_path("%s/%s", folder, name);
}

static bool run_obj(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : furnish("obj", "a.obj");
    fuzz_put(path, bytes, size);
    return open_shot(path);
}

static bool run_mtl(const uint8_t *bytes, size_t size) {
    static const char *path, *model;
    path = path ? path : furnish("mtl", "a.mtl");
    model = model ? model : test_path("mtl/a.obj");
    fuzz_put(path, bytes, size);
    return open_shot(model);
}

static bool run_scene(const uint8_t *bytes, size_t size) {
    static const char *path;
    path = path ? path : furnish("scene", "a.json");
    fuzz_put(path, bytes, size);
    return open_shot(path);
}

static test_bytes obj_seed(int index) {
    return FUZZ_TEXT(objs, index);
}

static test_bytes mtl_seed(int index) {
    return FUZZ_TEXT(mtls, index);
}

static test_bytes scene_seed(int index) {
    return FUZZ_TEXT(scenes, index);
}

const fuzz_target fuzz_shot_targets[] = {{"obj", run_obj, obj_seed, fuzz_mutate_lines},
                                         {"mtl", run_mtl, mtl_seed, fuzz_mutate_lines},
                                         {"scene", run_scene, scene_seed, fuzz_mutate_json},
                                         {0}};
