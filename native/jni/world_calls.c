// Entry points for worlds, and for their textures and materials.
#include <stdlib.h>

#include <bricktrace/world.h>

#include "base/array.h"
#include "base/fail.h"
#include "bridge.h"
#include "wire.h"

static jlong create_world(BT_JNI_STATIC) {
    bt_error error;
    bti_object contents = {.kind = BT_OBJECT_WORLD};
    int64_t handle = 0;
    bt_result result = bt_world_create(&(bt_world_params){.listener = bti_jni_listener()}, &contents.world, &error);
    if (result == BT_OK)
        result = bti_handle_open(contents, &handle, &error);
    bti_jni_check(env, result, &error);
    return handle;
}

// Bitmap.
static bt_bitmap read_bitmap(bti_wire *wire) {
    _Static_assert(sizeof(bt_animation_step) == 8, "steps are read in place");
    bt_bitmap bitmap = {0};
    bitmap.frame_count = bti_wire_u32(wire);
    if (!bitmap.frame_count)
        return bitmap;
    bitmap.width = bti_wire_u32(wire);
    bitmap.height = bti_wire_u32(wire);
    bitmap.interpolate = bti_wire_u32(wire);
    bitmap.step_count = bti_wire_u32(wire);
    const bt_animation_step *steps = BT_WIRE_ARRAY(wire, bt_animation_step, bitmap.step_count);
    bitmap.steps = bitmap.step_count ? steps : NULL;
    bitmap.rgba = bti_wire_take(wire, (uint64_t)bitmap.width * bitmap.height, (size_t)bitmap.frame_count * 4, 1);
    return bitmap;
}

static bt_result add_texture_from(bt_world *world, bti_wire wire, bt_texture *out, bt_error *error) {
    bt_texture_desc desc = {0};
    desc.color = read_bitmap(&wire);
    desc.normal = read_bitmap(&wire);
    desc.specular = read_bitmap(&wire);
    BT_TRY(bti_wire_check(&wire, "a texture", error));
    return bt_world_add_texture(world, &desc, out, error);
}

static jint add_texture(BT_JNI_STATIC, jlong handle, jobject buffer) {
    bt_texture texture = 0;
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, add_texture_from(object->world, bti_wire_open(env, buffer), &texture, error));
    return (jint)texture;
}

// Material.Quad.
static void read_quad(bti_wire *wire, bt_quad *quad) {
    bti_wire_read(wire, quad->position, sizeof quad->position);
    bti_wire_read(wire, quad->uv, sizeof quad->uv);
    quad->texture = bti_wire_u32(wire);
    quad->color = bti_wire_u32(wire);
    quad->tint = bti_wire_u32(wire);
    quad->cull = bti_wire_u32(wire);
    quad->light_level = bti_wire_u32(wire);
}

// Material, up to its variants.
static bt_material_desc read_material(bti_wire *wire) {
    bt_material_desc desc = {0};
    desc.multipart = bti_wire_u32(wire);
    desc.offset_horizontal = bti_wire_f32(wire);
    desc.offset_vertical = bti_wire_f32(wire);
    desc.surface = bti_wire_u32(wire);
    desc.light_level = bti_wire_u32(wire);
    desc.cull_group = bti_wire_u32(wire);
    desc.cull_sides = (uint8_t)bti_wire_u32(wire);
    desc.solid = bti_wire_u32(wire);
    desc.fluid.kind = bti_wire_u32(wire);
    desc.fluid.level = bti_wire_u32(wire);
    desc.fluid.still = bti_wire_u32(wire);
    desc.fluid.flowing = bti_wire_u32(wire);
    desc.fluid.color = bti_wire_u32(wire);
    desc.fluid.tint = bti_wire_u32(wire);
    desc.variant_count = bti_wire_u32(wire);
    return desc;
}

static bt_result add_material_from(bt_world *world, bti_wire wire, bt_material *out, bt_error *error) {
    bt_material_desc desc = read_material(&wire);
    if (desc.variant_count > BT_MAX_VARIANTS)
        return bti_fail(error, BT_ERROR_LIMIT, "a block has more than %d variants", BT_MAX_VARIANTS);
    bt_variant variants[BT_MAX_VARIANTS] = {0};
    size_t quad_count = 0;
    for (uint32_t i = 0; i < desc.variant_count; i++) {
        variants[i].weight = bti_wire_u32(&wire);
        variants[i].quad_count = bti_wire_u32(&wire);
        if (variants[i].quad_count > BT_MAX_QUADS)
            return bti_fail(error, BT_ERROR_LIMIT, "a block has more than %d quads", BT_MAX_QUADS);
        quad_count += variants[i].quad_count;
    }
    bt_quad *quads = calloc(quad_count + 1, sizeof *quads), *next = quads;
    if (!quads)
        return bti_out_of_memory(error);
    for (uint32_t i = 0; i < desc.variant_count; i++) {
        variants[i].quads = next;
        for (uint32_t j = 0; j < variants[i].quad_count; j++)
            read_quad(&wire, next++);
    }
    desc.variants = variants;
    bt_result result = bti_wire_check(&wire, "a material", error);
    if (result == BT_OK)
        result = bt_world_add_material(world, &desc, out, error);
    free(quads);
    return result;
}

static jint add_material(BT_JNI_STATIC, jlong handle, jobject buffer) {
    bt_material material = BT_MATERIAL_AIR;
    BT_JNI_CALL(handle, BT_OBJECT_WORLD,
                add_material_from(object->world, bti_wire_open(env, buffer), &material, error));
    return material;
}

static jint block_surface(BT_JNI_STATIC, jstring block) {
    const char *name = block ? (*env)->GetStringUTFChars(env, block, NULL) : NULL;
    bt_surface surface = bt_block_surface(name);
    if (name)
        (*env)->ReleaseStringUTFChars(env, block, name);
    return (jint)surface;
}

// SectionBuffer.
static bt_result set_section_from(bt_world *world, bt_section_desc desc, bool empty, bti_wire wire, bt_error *error) {
    const bt_material *blocks = BT_WIRE_ARRAY(&wire, bt_material, BT_SECTION_BLOCKS);
    bt_biome_colors biomes[BT_SECTION_BIOME_CELLS] = {0};
    for (int i = 0; i < BT_SECTION_BIOME_CELLS; i++) {
        biomes[i].grass = bti_wire_u32(&wire);
        biomes[i].foliage = bti_wire_u32(&wire);
        biomes[i].dry_foliage = bti_wire_u32(&wire);
        biomes[i].water = bti_wire_u32(&wire);
    }
    BT_TRY(bti_wire_check(&wire, "a section", error));
    desc.blocks = empty ? NULL : blocks;
    desc.biomes = biomes;
    desc.biome_count = BT_SECTION_BIOME_CELLS;
    return bt_world_set_section(world, &desc, error);
}

static void set_section(BT_JNI_STATIC, jlong handle, jint x, jint y, jint z, jboolean empty, jobject buffer) {
    bt_section_desc desc = {.x = x, .y = y, .z = z};
    BT_JNI_CALL(handle, BT_OBJECT_WORLD,
                set_section_from(object->world, desc, empty, bti_wire_open(env, buffer), error));
}

static void finish_column(BT_JNI_STATIC, jlong handle, jint x, jint z) {
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, bt_world_finish_column(object->world, x, z, error));
}

static void remove_column(BT_JNI_STATIC, jlong handle, jint x, jint z) {
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, (bt_world_remove_column(object->world, x, z), BT_OK));
}

static void set_block(BT_JNI_STATIC, jlong handle, jint x, jint y, jint z, jchar material) {
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, bt_world_set_block(object->world, x, y, z, material, error));
}

static jchar get_block(BT_JNI_STATIC, jlong handle, jint x, jint y, jint z) {
    bt_material material = BT_MATERIAL_AIR;
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, (material = bt_world_get_block(object->world, x, y, z), BT_OK));
    return material;
}

static jint prepare(BT_JNI_STATIC, jlong handle, jint limit) {
    uint32_t prepared = 0;
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, bt_world_prepare(object->world, (uint32_t)limit, &prepared, error));
    return (jint)prepared;
}

// World.Stats.
static bt_result write_stats(bt_world *world, bti_wire wire, bt_error *error) {
    bt_world_stats stats;
    bt_world_get_stats(world, &stats);
    bti_wire_put_u64(&wire, stats.sections);
    bti_wire_put_u64(&wire, stats.materials);
    bti_wire_put_u64(&wire, stats.textures);
    bti_wire_put_u64(&wire, (uint64_t)stats.dirty_sections + stats.prepared_sections);
    bti_wire_put_u64(&wire, stats.section_bytes);
    return bti_wire_check(&wire, "a world's statistics", error);
}

static void world_stats(BT_JNI_STATIC, jlong handle, jobject buffer) {
    BT_JNI_CALL(handle, BT_OBJECT_WORLD, write_stats(object->world, bti_wire_open(env, buffer), error));
}

jint bti_jni_register_world(JNIEnv *env, jclass natives) {
    static const JNINativeMethod methods[] = {
        {"createWorld", "()J", create_world},
        {"addTexture", "(J" BT_JAVA_BUFFER ")I", add_texture},
        {"addMaterial", "(J" BT_JAVA_BUFFER ")I", add_material},
        {"blockSurface", "(Ljava/lang/String;)I", block_surface},
        {"setSection", "(JIIIZ" BT_JAVA_BUFFER ")V", set_section},
        {"finishColumn", "(JII)V", finish_column},
        {"removeColumn", "(JII)V", remove_column},
        {"setBlock", "(JIIIC)V", set_block},
        {"getBlock", "(JIII)C", get_block},
        {"prepare", "(JI)I", prepare},
        {"worldStats", "(J" BT_JAVA_BUFFER ")V", world_stats},
    };
    return (*env)->RegisterNatives(env, natives, methods, BT_COUNT(methods));
}
