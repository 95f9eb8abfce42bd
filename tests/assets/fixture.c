#include "assets/fixture.h"

#include "base/array.h"
#include "base/names.h"

#include <fts.h>
#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

session current;

static int pack_number;
static BT_ARRAY(bt_texture_desc) textures; // By handle.
static bt_material_desc last;
static bt_variant last_variants[BT_MAX_VARIANTS];

static void *copy(const void *bytes, size_t size) {
    if (!bytes)
        return NULL;
    void *result = malloc(size + 1);
    require(result);
    return memcpy(result, bytes, size);
}

static void keep_bitmap(bt_bitmap *bitmap) {
    bitmap->rgba = copy(bitmap->rgba, (size_t)bitmap->width * bitmap->height * BT_MAX(bitmap->frame_count, 1) * 4);
    bitmap->steps = copy(bitmap->steps, bitmap->step_count * sizeof *bitmap->steps);
}

static void forget_texture(bt_texture_desc *desc) {
    bt_bitmap *bitmaps[] = {&desc->color, &desc->normal, &desc->specular};
    for (size_t i = 0; i < BT_COUNT(bitmaps); i++) {
        free((void *)bitmaps[i]->rgba);
        free((void *)bitmaps[i]->steps);
    }
}

static void forget_material(void) {
    for (uint32_t i = 0; i < last.variant_count; i++)
        free((void *)last_variants[i].quads);
    last = (bt_material_desc){0};
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names for --wrap
__typeof__(bt_world_add_texture) __real_bt_world_add_texture;
__typeof__(bt_world_add_material) __real_bt_world_add_material;
__typeof__(bt_world_add_cube) __real_bt_world_add_cube;

bt_result __wrap_bt_world_add_texture(bt_world *world, const bt_texture_desc *desc, bt_texture *out, bt_error *error) {
    bt_result result = __real_bt_world_add_texture(world, desc, out, error);
    if (current.unrecorded)
        return result;
    while (result == BT_OK && textures.count <= *out)
        require(BT_PUSH(textures, (bt_texture_desc){0}));
    if (result == BT_OK) {
        bt_texture_desc *kept = &textures.items[*out];
        forget_texture(kept);
        *kept = *desc;
        keep_bitmap(&kept->color);
        keep_bitmap(&kept->normal);
        keep_bitmap(&kept->specular);
    }
    return result;
}

bt_result __wrap_bt_world_add_material(bt_world *world, const bt_material_desc *desc, bt_material *out,
                                       bt_error *error) {
    if (current.unrecorded)
        return __real_bt_world_add_material(world, desc, out, error);
    forget_material();
    last = *desc;
    last.variants = last_variants;
    for (uint32_t i = 0; i < desc->variant_count; i++) {
        last_variants[i] = desc->variants[i];
        last_variants[i].quads = copy(desc->variants[i].quads, desc->variants[i].quad_count * sizeof(bt_quad));
    }
    return __real_bt_world_add_material(world, desc, out, error);
}

bt_result __wrap_bt_world_add_cube(bt_world *world, bt_color color, bt_material *out, bt_error *error) {
    current.cube_color = color & 0xffffff;
    return __real_bt_world_add_cube(world, color, out, error);
}
// NOLINTEND(bugprone-reserved-identifier)

const char *new_pack(void) {
    test_path("pack%d/assets/", ++pack_number);
    return test_path("pack%d", pack_number);
}

void put_file(const char *path, const void *bytes, size_t size) {
    test_write_file(test_path("pack%d/%s", pack_number, path), bytes, size);
}

void put_json(const char *path, const char *json) {
    char *text = copy(json, strlen(json) + 1);
    require(text);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    put_file(path, text, strlen(text));
    free(text);
}

void put_blockstate(const char *name, const char *json) {
    char path[256];
    snprintf(path, sizeof path, "assets/minecraft/blockstates/%s.json", name);
    put_json(path, json);
}

void put_model(const char *name, const char *json) {
    char path[256];
    snprintf(path, sizeof path, "assets/minecraft/models/block/%s.json", name);
    put_json(path, json);
}

static uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = number >> shift;
    return at;
}

static uint8_t *put_chunk(uint8_t *at, const char type[4], const void *bytes, size_t size) {
    at = put_number(at, size);
    memcpy(at, type, 4);
    memcpy(at + 4, bytes, size);
    return put_number(at + 4 + size, libdeflate_crc32(0, at, 4 + size));
}

void put_png(const char *name, uint32_t width, uint32_t height, int depth, int color_type, const void *rows,
             size_t size, const uint8_t *palette, size_t palette_size) {
    size_t room = size + size / 8 + 2048;
    uint8_t *file = malloc(2 * room), header[13] = {[8] = depth, color_type};
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    require(file && compressor);
    put_number(put_number(header, width), height);
    uint8_t *at = put_chunk(put_number(put_number(file, 0x89504e47), 0x0d0a1a0a), "IHDR", header, sizeof header);
    if (palette)
        at = put_chunk(at, "PLTE", palette, palette_size);
    at = put_chunk(at, "IDAT", file + room, libdeflate_zlib_compress(compressor, rows, size, file + room, room));
    at = put_chunk(at, "IEND", "", 0);
    char path[256];
    snprintf(path, sizeof path, "assets/minecraft/textures/%s%s.png", strchr(name, '/') ? "" : "block/", name);
    put_file(path, file, at - file);
    libdeflate_free_compressor(compressor);
    free(file);
}

void put_texture(const char *name, uint32_t width, uint32_t height, uint32_t color, bool graded) {
    uint8_t *rows = malloc((width * 4 + 1) * height), *at = rows;
    require(rows);
    for (uint32_t y = 0; y < height; y++) {
        *at++ = 0;
        for (uint32_t x = 0; x < width; x++)
            at = put_number(at, (color + (graded ? x + 256 * y : 0)) << 8 | 255);
    }
    put_png(name, width, height, 8, 6, rows, at - rows, NULL, 0);
    free(rows);
}

void put_block(const char *name, const char *model) {
    char json[256];
    snprintf(json, sizeof json, "{'variants':{'':{'model':'block/%s'}}}", name);
    put_blockstate(name, json);
    put_model(name, model);
}

void put_cube(const char *name, uint32_t color) {
    char json[1024];
    snprintf(json, sizeof json, "{'textures':{'all':'block/%s'}," CUBE_ELEMENTS "}", name);
    put_block(name, json);
    put_texture(name, 16, 16, color, false);
}

const char *zip_folder(const char *folder, const char *prefix, const char *zip_name) {
    const char *path = test_path("%s", zip_name);
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    require(zip && walk);
    for (FTSENT *entry = fts_read(walk); entry; entry = fts_read(walk)) {
        if (entry->fts_info != FTS_F)
            continue;
        char name[1024];
        snprintf(name, sizeof name, "%s%s", prefix, entry->fts_path + strlen(folder) + 1);
        require(zip_file_add(zip, name, zip_source_file(zip, entry->fts_path, 0, -1), ZIP_FL_ENC_UTF_8) >= 0);
    }
    fts_close(walk);
    require(zip_close(zip) == 0);
    return path;
}

static void note_warning(void *user, const char *message) {
    (void)user;
    size_t length = strlen(current.warnings);
    snprintf(current.warnings + length, sizeof current.warnings - length, "%s\n", message);
    current.warning_count++;
}

bt_result try_open(bt_assets_params params, bt_error *error) {
    close_assets(NULL);
    params.listener.warning = note_warning;
    bt_result result = bt_world_create(&(bt_world_params){.listener = params.listener}, &current.world, error);
    return result == BT_OK ? bt_assets_open(&params, current.world, &current.assets, error) : result;
}

void open_assets(const char *minecraft, const char *lower_pack, const char *upper_pack) {
    const char *packs[] = {lower_pack, upper_pack};
    bt_assets_params params = {.minecraft = minecraft, .packs = packs, .pack_count = !!lower_pack + !!upper_pack};
    assert_ok(try_open(params, &error));
}

int close_assets(void **unused) {
    (void)unused;
    bt_assets_close(&current.assets);
    bt_world_destroy(&current.world);
    forget_material();
    while (textures.count)
        forget_texture(&textures.items[--textures.count]);
    current = (session){0};
    return 0;
}

const bt_material_desc *bake_at(const char *state, int32_t data_version) {
    forget_material();
    assert_ok(bt_assets_material(current.assets, state, data_version, &current.material, &error));
    return &last;
}

const bt_material_desc *bake(const char *state) {
    return bake_at(state, 0);
}

const bt_texture_desc *texture_of(bt_texture texture) {
    require(texture < textures.count && textures.items[texture].color.rgba);
    return &textures.items[texture];
}

uint32_t texel(const bt_bitmap *bitmap, size_t index) {
    require(bitmap->rgba);
    const uint8_t *rgba = bitmap->rgba + 4 * index;
    return rgba[0] << 16 | rgba[1] << 8 | rgba[2];
}

uint32_t color_of(const bt_quad *quad) {
    return texel(&texture_of(quad->texture)->color, 0);
}

bool looks_missing(const bt_quad *quad) {
    const bt_bitmap *color = &texture_of(quad->texture)->color;
    return color->width == 2 && texel(color, 0) == 0 && texel(color, 1) == 0xf800f8;
}

void assert_bounds(const bt_material_desc *desc, float x0, float y0, float z0, float x1, float y1, float z1) {
    require(desc->variant_count > 0);
    const float expected[2][3] = {{x0, y0, z0}, {x1, y1, z1}};
    for (int k = 0; k < 3; k++) {
        float low = INFINITY, high = -INFINITY;
        for (uint32_t i = 0; i < desc->variants->quad_count * 4; i++) {
            low = fminf(low, desc->variants->quads[i / 4].position[i % 4][k] * 16);
            high = fmaxf(high, desc->variants->quads[i / 4].position[i % 4][k] * 16);
        }
        assert_near(low, expected[0][k], 0.01);
        assert_near(high, expected[1][k], 0.01);
    }
}

static void forget_warnings(void) {
    current.warning_count = 0;
    current.warnings[0] = 0;
}

void assert_one_warning(const char *words) {
    assert_contains(current.warnings, words);
    assert_int_equal(current.warning_count, 1);
    forget_warnings();
}

// False past the last state.
static bool write_state(const bti_block *block, size_t index, char out[512]) {
    int length = snprintf(out, 512, "minecraft:%s[", block->name);
    for (const char *property = block->properties->values; *property;) {
        const char *end = property + strcspn(property, ","), *value = strchr(property, '=') + 1;
        size_t count = 1;
        for (const char *c = value; c < end; c++)
            count += *c == '|';
        length += snprintf(out + length, 512 - length, "%.*s", (int)(value - property), property);
        for (size_t skip = index % count; skip > 0; skip--)
            value += strcspn(value, "|") + 1;
        length += snprintf(out + length, 512 - length, "%.*s%s", (int)strcspn(value, "|,"), value, *end ? "," : "");
        index /= count;
        property = *end ? end + 1 : end;
    }
    snprintf(out + length, 512 - length, "]");
    return index == 0;
}

static const char *find_fault(const bt_material_desc *desc, const char *state) {
    if (current.warning_count)
        return current.warnings;
    if (current.material == BT_MATERIAL_PLACEHOLDER)
        return "it is a placeholder";
    // The game shows nothing for these either: a wall of no parts, and a crop that has not grown that far.
    bool empty = bti_matches(state, "*:air[*|*_air[*|*:barrier[*|*:light[*|*:structure_void[*|*:water[*|*:lava[*|"
                                    "*:bubble_column[*|*_wall[east=none,north=none,south=none,up=false,*west=none]|"
                                    "*:pitcher_crop[*upper]");
    if (!desc->variant_count && !empty)
        return "it shows nothing";
    for (uint32_t v = 0; v < desc->variant_count; v++)
        for (uint32_t i = 0; i < desc->variants[v].quad_count; i++) {
            const bt_quad *quad = &desc->variants[v].quads[i];
            if (looks_missing(quad))
                return "a texture is missing";
            for (int k = 0; k < 12; k++)
                if (!(fabsf(quad->position[k / 3][k % 3] - 0.5f) <= 1.5f))
                    return "a quad is out of reach";
        }
    return NULL;
}

size_t bake_all_blocks(size_t stride, const char *faulty) {
    size_t block_count, baked = 0, faults = 0;
    const bti_block *blocks = bti_block_list(&block_count);
    for (size_t i = 0; i < block_count; i++) {
        char state[512];
        const char *fault = NULL;
        for (size_t index = 0; !fault && write_state(&blocks[i], index, state); index += index < 32 ? 1 : stride) {
            fault = find_fault(bake(state), state);
            baked++;
        }
        if ((fault != NULL) != bti_matches(blocks[i].name, faulty) && ++faults)
            print_error("%s: %s\n", state, fault ? fault : "it should be faulty");
        forget_warnings();
    }
    assert_int_equal(faults, 0);
    return baked;
}
