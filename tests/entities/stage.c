#include "entities/stage.h"

#include <math.h>
#include <stdlib.h>

#include <stb_image_write.h>

#include "base/vector.h"

enum {
    MAX_KEPT = 4096
};

typedef struct kept_mesh {
    test_bytes vertices, triangles;
} kept_mesh;

stage shown;
static int test_number;
static bt_mesh last_mesh;
static kept_mesh meshes[MAX_KEPT];
static bt_finish_desc finishes[MAX_KEPT];
static struct {
    test_bytes rgba;
    uint32_t width, height;
} textures[MAX_KEPT];

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
bt_result __real_bt_world_add_texture(bt_world *world, const bt_texture_desc *desc, bt_texture *out, bt_error *error);
bt_result __real_bt_world_add_finish(bt_world *world, const bt_finish_desc *desc, bt_finish *out, bt_error *error);
__typeof__(bt_world_add_texture) __wrap_bt_world_add_texture;
__typeof__(bt_world_add_finish) __wrap_bt_world_add_finish;
__typeof__(bt_renderer_set_mesh) __wrap_bt_renderer_set_mesh;
__typeof__(bt_renderer_remove_mesh) __wrap_bt_renderer_remove_mesh;

bt_result __wrap_bt_world_add_texture(bt_world *world, const bt_texture_desc *desc, bt_texture *out, bt_error *error) {
    bt_result result = __real_bt_world_add_texture(world, desc, out, error);
    require(result == BT_OK && *out < MAX_KEPT);
    textures[*out].rgba.count = 0;
    test_append(&textures[*out].rgba, desc->color.rgba, (size_t)desc->color.width * desc->color.height * 4);
    textures[*out].width = desc->color.width;
    textures[*out].height = desc->color.height;
    return result;
}

bt_result __wrap_bt_world_add_finish(bt_world *world, const bt_finish_desc *desc, bt_finish *out, bt_error *error) {
    bt_result result = __real_bt_world_add_finish(world, desc, out, error);
    require(result == BT_OK && *out < MAX_KEPT);
    finishes[*out] = *desc;
    return result;
}

bt_result __wrap_bt_renderer_set_mesh(bt_renderer *renderer, const bt_mesh_desc *desc, bt_mesh *mesh, bt_error *error) {
    (void)renderer, (void)error;
    require(!*mesh && last_mesh + 1 < MAX_KEPT);
    kept_mesh *kept = &meshes[ *mesh = ++last_mesh];
    kept->vertices.count = kept->triangles.count = 0;
    test_append(&kept->vertices, desc->vertices, desc->vertex_count * sizeof *desc->vertices);
    test_append(&kept->triangles, desc->triangles, desc->triangle_count * sizeof *desc->triangles);
    shown.live_meshes++;
    return BT_OK;
}

void __wrap_bt_renderer_remove_mesh(bt_renderer *renderer, bt_mesh *mesh) {
    (void)renderer;
    shown.live_meshes -= *mesh != 0;
    *mesh = 0;
}
// NOLINTEND(bugprone-reserved-identifier)

const char *text_of(const char *format, ...) {
    static char texts[8][8192];
    static size_t next;
    char *text = texts[next++ % BT_COUNT(texts)];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof *texts, format, arguments);
    va_end(arguments);
    require(length < (int)sizeof *texts);
    return text;
}

const char *in_pack(const char *path) {
    return test_path("%d/pack/%s", test_number, path);
}

const char *in_save(const char *path) {
    return test_path("%d/launcher/saves/Home/%s", test_number, path);
}

void put_text(const char *path, const char *json) {
    test_bytes text = {0};
    for (const char *at = json; *at; at++)
        test_append(&text, *at == '\'' ? "\"" : at, 1);
    test_save_bytes(path, text);
}

void put_quarters(const char *path, int width, int height, const int colors[4]) {
    test_bytes rgba = {0};
    for (int i = 0; i < width * height; i++) {
        int color = colors[(i / width >= height / 2) * 2 + (i % width >= width / 2)];
        test_append_number(&rgba, color == NOTHING ? 0 : (uint32_t)color << 8 | 255, 4);
    }
    require(stbi_write_png(path, width, height, 4, rgba.items, width * 4));
    free(rgba.items);
}

void put_plain(const char *path, int width, int height, int color) {
    put_quarters(path, width, height, (int[]){color, color, color, color});
}

static void note_warning(void *user, const char *message) {
    (void)user;
    size_t length = strlen(shown.warnings);
    snprintf(shown.warnings + length, sizeof shown.warnings - length, "%s\n", message);
}

static void close_all(void) {
    bt_entities_destroy(&shown.entities);
    bt_assets_close(&shown.assets);
    bt_world_destroy(&shown.world);
    shown = (stage){0};
    last_mesh = 0;
}

int clear_stage(void **unused) {
    (void)unused;
    close_all();
    test_number++;
    return 0;
}

static test_bytes write_chunk(const stage_params *params) {
    const char *entities = params->entities ? params->entities : "",
               *others = params->block_entities ? params->block_entities : "";
    const size_t size = strlen(entities) + strlen(others) + 256;
    char *members = malloc(size);
    require(members);
    const int32_t version = params->version ? params->version : TEST_26_1;
    test_bytes chunk;
    if (version <= TEST_1_12) {
        snprintf(members, size, "'DataVersion':%d,'Level':{'TerrainPopulated':1,'Sections':[],'Entities':[%s]}",
                 BT_MAX(version, 0), entities);
        chunk = test_nbt(members);
    } else {
        snprintf(members, size, "'Entities':[%s],'%s':[%s]", entities,
                 version < TEST_1_18 ? "TileEntities" : "block_entities", others);
        const char *states[BT_COUNT(params->blocks) + 2] = {"minecraft:air", "minecraft:stone"};
        uint16_t blocks[BT_SECTION_BLOCKS] = {1}, count = 2;
        for (const stage_block *block = params->blocks; count < BT_COUNT(states) && block->state; block++) {
            blocks[block->y * 256 + block->z * 16 + block->x] = count;
            states[count++] = block->state;
        }
        const bt_source_section section = {0, states, count, blocks};
        chunk = test_chunk(&(bt_source_column){0, 0, version, &section, 1}, &(test_chunk_options){.members = members});
    }
    free(members);
    return chunk;
}

static bt_result add_column(void *user, const bt_source_column *column, bt_error *error) {
    (void)user;
    return bt_entities_add_column(shown.entities, column, error);
}

void show(stage_params params) {
    close_all();
    test_bytes region = {0};
    test_region_add(&region, 0, 0, TEST_ZLIB, test_compress(write_chunk(&params), TEST_ZLIB));
    test_save_bytes(in_save("region/r.0.0.mca"), region);
    put_text(in_pack("pack.mcmeta"), "{'pack':{'pack_format':84}}");
    put_text(in_pack("assets/minecraft/sounds.json"), "{}");
    const bt_listener listener = {note_warning};
    const char *pack = in_pack("");
    bt_source *source;
    assert_ok(bt_source_open(&(bt_source_params){in_save(""), NULL, listener}, &source, &error));
    assert_ok(bt_world_create(&(bt_world_params){listener}, &shown.world, &error));
    const bt_assets_params assets = {
        params.minecraft ? params.minecraft : "none", &pack, 1, false, listener, bt_source_get_info(source)->save};
    assert_ok(bt_assets_open(&assets, shown.world, &shown.assets, &error));
    assert_ok(bt_entities_create(&params.looks, shown.assets, &shown.entities, &error));
    assert_ok(bt_assets_load_source(
        shown.assets, source, &(bt_read_params){.threads = 1, .column = add_column, .entities = true}, NULL, &error));
    bt_source_close(&source);
    shown.frame.camera = params.camera;
    place_again();
}

static vec3 corner_of(const bt_instance_desc *instance, uint32_t index) {
    const bt_vertex *vertex = (const bt_vertex *)meshes[instance->mesh].vertices.items + index;
    vec3 corner;
    for (int axis = 0; axis < 3; axis++)
        corner.at[axis] = (float)instance->pose.position[axis] +
                          vec3_dot(vec3_from(instance->pose.matrix[axis]), vec3_from(vertex->position));
    return corner;
}

void place_again(void) {
    assert_ok(bt_entities_place(shown.entities, (bt_renderer *)&shown, &shown.frame, &error));
    bti_aabb bounds = BT_EMPTY_AABB;
    for (uint32_t i = 0; i < shown.frame.instance_count; i++)
        for (uint32_t k = 0; k < meshes[shown.frame.instances[i].mesh].vertices.count / sizeof(bt_vertex); k++)
            bti_aabb_add(&bounds, corner_of(&shown.frame.instances[i], k));
    for (int axis = 0; axis < 3; axis++) {
        shown.low[axis] = bounds.low.at[axis];
        shown.high[axis] = bounds.high.at[axis];
    }
}

static int color_at(const kept_mesh *mesh, const bt_triangle *triangle, float b, float c) {
    const bt_finish_desc *finish = &finishes[triangle->finish];
    const bt_vertex *v = (const bt_vertex *)mesh->vertices.items;
    const uint8_t *texel = (const uint8_t *)"\xff\xff\xff\xff";
    if (finish->texture) {
        size_t at[2];
        for (int k = 0; k < 2; k++) {
            float uv = v[triangle->vertices[0]].uv[k] * (1 - b - c) + v[triangle->vertices[1]].uv[k] * b +
                       v[triangle->vertices[2]].uv[k] * c;
            at[k] = (size_t)((uv - floorf(uv)) * 0.99999f *
                             (float)(k ? textures[finish->texture].height : textures[finish->texture].width));
        }
        texel = textures[finish->texture].rgba.items + (at[1] * textures[finish->texture].width + at[0]) * 4;
    }
    int color = 0;
    for (int k = 0; k < 3; k++) {
        uint32_t first = finish->color ? finish->color >> (16 - 8 * k) & 255 : 255;
        uint32_t second = triangle->color ? triangle->color >> (16 - 8 * k) & 255 : 255;
        color = color << 8 | (int)(texel[k] * first * second / (255 * 255));
    }
    return texel[3] < 128 ? NOTHING
                          : color | (finish->emission[0] + finish->emission[1] + finish->emission[2] > 0 ? GLOWS : 0);
}

int color_seen(double x, double y, double z, double dx, double dy, double dz) {
    const vec3 origin = {{(float)x, (float)y, (float)z}}, direction = {{(float)dx, (float)dy, (float)dz}};
    float nearest = INFINITY;
    int seen = NOTHING;
    for (const bt_instance_desc *instance = shown.frame.instances;
         instance < shown.frame.instances + shown.frame.instance_count; instance++) {
        const kept_mesh *mesh = &meshes[instance->mesh];
        for (size_t i = 0; i < mesh->triangles.count / sizeof(bt_triangle); i++) {
            const bt_triangle *triangle = (const bt_triangle *)mesh->triangles.items + i;
            const vec3 a = corner_of(instance, triangle->vertices[0]),
                       ab = vec3_sub(corner_of(instance, triangle->vertices[1]), a),
                       ac = vec3_sub(corner_of(instance, triangle->vertices[2]), a);
            const vec3 normal = vec3_cross(ab, ac), turned = vec3_cross(vec3_sub(a, origin), direction);
            const float facing = vec3_dot(direction, normal);
            if (fabsf(facing) < 1e-9f || (instance->one_sided && facing > 0))
                continue;
            const float b = vec3_dot(turned, ac) / facing, c = -vec3_dot(turned, ab) / facing,
                        t = vec3_dot(vec3_sub(a, origin), normal) / facing;
            const int color = b >= -1e-4f && c >= -1e-4f && b + c <= 1.0001f && t > 0 && t < nearest
                                  ? color_at(mesh, triangle, b, c)
                                  : NOTHING;
            seen = color == NOTHING ? seen : color;
            nearest = color == NOTHING ? nearest : t;
        }
    }
    return seen;
}

void check_bounds(const double expected[6], double tolerance, const char *file, int line) {
    static const char *const names[] = {"low x", "low y", "low z", "high x", "high y", "high z"};
    for (int i = 0; i < 6; i++)
        test_near(i < 3 ? shown.low[i] : shown.high[i - 3], expected[i], tolerance, names[i], file, line);
}
