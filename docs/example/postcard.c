// Traces a save or a schematic from above, and writes postcard.ppm. Usage: postcard SAVE [HEIGHT]
#include <stdio.h>
#include <stdlib.h>

#include <bricktrace/assets.h>
#include <bricktrace/renderer.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
    RADIUS = 8
}; // The radius is in chunks.

static void warn(void *program, const char *message) {
    fprintf(stderr, "%s: %s\n", (char *)program, message);
}

static bool write_ppm(const uint8_t *rgba) {
    FILE *file = fopen("postcard.ppm", "wb");
    bool written = file && fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT) > 0;
    for (int i = 0; written && i < WIDTH * HEIGHT; i++)
        written = fwrite(rgba + 4 * i, 3, 1, file) == 1;
    return file && fclose(file) == 0 && written;
}

int main(int argc, char **argv) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    bt_listener listener = {.warning = warn, .user = argv[0]};
    bt_error error = {.message = "usage: postcard SAVE [HEIGHT]"};
    bt_source *source = NULL;
    bt_world *world = NULL;
    bt_assets *assets = NULL;
    bt_device *device = NULL;
    bt_renderer *renderer = NULL;
    bool failed = argc < 2 || bt_source_open(&(bt_source_params){argv[1], .listener = listener}, &source, &error);
    if (!failed) {
        const bt_source_info *info = bt_source_get_info(source);
        int x = info->focus[0], z = info->focus[1];
        bt_assets_params looks = {.listener = listener, .save = info->save, .save_prefix = info->save_prefix};
        bt_read_params area = {true, {x / 16 - RADIUS, z / 16 - RADIUS}, {x / 16 + RADIUS, z / 16 + RADIUS}};
        bt_frame frame = {.camera = {.position = {x, argc > 2 ? strtod(argv[2], NULL) : 120, z}, .pitch = 60},
                          .environment = {.sun_angle = bt_sun_angle(3000)},
                          .quality = bt_preset_quality(BT_PRESET_LOW)};
        bt_image image = {.width = WIDTH, .height = HEIGHT, .samples = 4, .rgba = rgba};
        failed = bt_world_create(NULL, &world, &error) || bt_assets_open(&looks, world, &assets, &error) ||
                 bt_assets_load_source(assets, source, &area, NULL, &error) ||
                 bt_device_create(NULL, &device, &error) || bt_renderer_create(device, NULL, &renderer, &error) ||
                 bt_renderer_set_world(renderer, world, &error) || bt_renderer_render(renderer, &frame, &image, &error);
    }
    bt_renderer_destroy(&renderer);
    bt_device_destroy(&device);
    bt_assets_close(&assets);
    bt_world_destroy(&world);
    bt_source_close(&source);
    bool done = !failed && write_ppm(rgba);
    if (!done)
        warn(argv[0], failed ? error.message : "cannot write postcard.ppm");
    return !done;
}
