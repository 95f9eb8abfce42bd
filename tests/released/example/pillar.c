// Traces a red pillar on a grey floor, and writes pillar.ppm.
#include <stdio.h>

#include <bricktrace/renderer.h>

enum {
    WIDTH = 320,
    HEIGHT = 180,
};

static bool build(bt_world *world, bt_error *error) {
    bt_material grey, red;
    if (bt_world_add_cube(world, 0x9a9a9a, &grey, error) || bt_world_add_cube(world, 0xc02020, &red, error))
        return false;
    bt_material blocks[16][16][16] = {0}; // By Y, Z and X. 0 is air.
    for (int z = 0; z < 16; z++)
        for (int x = 0; x < 16; x++)
            blocks[0][z][x] = grey;
    for (int y = 1; y <= 4; y++)
        blocks[y][8][8] = red;
    if (bt_world_set_section(world, &(bt_section_desc){.blocks = &blocks[0][0][0]}, error))
        return false;
    bt_world_finish_loading(world);
    return true;
}

static bool write_ppm(const char *path, const uint8_t *rgba) {
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    fprintf(file, "P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(rgba + 4 * i, 3, 1, file);
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

int main(void) {
    static uint8_t rgba[WIDTH * HEIGHT * 4];
    bt_image image = {.width = WIDTH, .height = HEIGHT, .samples = 4, .rgba = rgba};
    bt_frame frame = {
        .camera = {.position = {4.5, 4, 4.5}, .yaw = -45, .pitch = 15},
        .environment = {.sun_angle = bt_sun_angle(3000)},
        .quality = bt_preset_quality(BT_PRESET_LOW),
    };

    bt_error error;
    bt_device *device = NULL;
    bt_world *world = NULL;
    bt_renderer *renderer = NULL;
    bool failed = bt_device_create(NULL, &device, &error) || bt_world_create(NULL, &world, &error) ||
                  !build(world, &error) || bt_renderer_create(device, NULL, &renderer, &error) ||
                  bt_renderer_set_world(renderer, world, &error) ||
                  bt_renderer_render(renderer, &frame, &image, &error);
    bt_renderer_destroy(&renderer);
    bt_world_destroy(&world);
    bt_device_destroy(&device);

    if (failed) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    if (!write_ppm("pillar.ppm", rgba)) {
        perror("pillar.ppm");
        return 1;
    }
    return 0;
}
