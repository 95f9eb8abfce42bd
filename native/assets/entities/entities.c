// The entities of the columns that are loaded, as instances of shared meshes.
#include "assets/entities/drawers.h"

#include "assets/entities/font.h"
#include "assets/entities/meshing.h"

#include <stdio.h>
#include <stdlib.h>

#define EYE_HEIGHT 1.62
#define HEAD_RADIUS 0.5

// In a map whose key is its pieces.
typedef struct shared_mesh {
    size_t piece_count;
    uint32_t users;
    bt_mesh mesh; // 0 until the renderer has it.
} shared_mesh;

typedef struct instance {
    shared_mesh *mesh;
    bti_placement placement;
    bt_pose pose; // Unless it turns with the camera.
    // A block entity shows only while its block has this material. Air for other entities.
    bt_material material;
    int32_t block[3];
} instance;

typedef struct entity_column {
    int32_t at[2];
    BT_ARRAY(instance) instances;
} entity_column;

struct bt_entities {
    bti_entity_cache cache; // Under the assets' lock.

    pthread_mutex_t lock; // Guards the rest.
    bti_map columns, meshes;
    uint32_t instance_count;
    bool changed, warned_of_limit;
    BT_ARRAY(const entity_column *) sorted; // So that a picture does not depend on the order of arrival.
    BT_ARRAY(bt_instance_desc) frame;       // Its count is that of the frame's own, which come first.
};

bt_result bt_entities_create(const bt_entities_params *params, bt_assets *assets, bt_entities **out, bt_error *error) {
    const bt_entities_params defaults = {0};
    params = params ? params : &defaults;
    if (!assets || !out || (params->skin_count && !params->skins))
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_entities_create needs assets and a place for its result");
    bt_entities *self = *out = calloc(1, sizeof *self);
    if (!self)
        return bti_out_of_memory(error);
    pthread_mutex_init(&self->lock, NULL);
    self->cache.assets = assets;
    self->cache.decor_only = params->decor_only;
    bt_result result = bti_player_skins_open(&self->cache, params, error);
    if (result != BT_OK)
        bt_entities_destroy(out);
    return result;
}

static void free_cache(bti_entity_cache *cache) {
    size_t cursor = 0;
    for (bti_geometry *geometry; (geometry = bti_map_next(&cache->geometries, &cursor));)
        free(geometry->items);
    bti_map *const maps[] = {&cache->geometries, &cache->finishes,    &cache->textures, &cache->models,
                             &cache->items,      &cache->kinds,       &cache->species,  &cache->maps,
                             &cache->paintings,  &cache->player_skins};
    for (size_t i = 0; i < BT_COUNT(maps); i++)
        bti_map_free(maps[i]);
    bti_sheets_free(cache);
    bti_fonts_free(cache);
    bti_zip_close(&cache->zip);
    bti_arena_free(&cache->strings);
    free(cache->skins.items);
}

void bt_entities_destroy(bt_entities **entities) {
    bt_entities *self = entities ? *entities : NULL;
    if (!self)
        return;
    size_t cursor = 0;
    for (entity_column *column; (column = bti_map_next(&self->columns, &cursor));)
        free(column->instances.items);
    bti_map_free(&self->columns);
    bti_map_free(&self->meshes);
    free(self->sorted.items);
    free(self->frame.items);
    free_cache(&self->cache);
    pthread_mutex_destroy(&self->lock);
    free(self);
    *entities = NULL;
}

static bti_affine turned(const bti_placement *placement, float yaw, float pitch) {
    return bti_compose(bti_rotate(bti_rotate(BT_IDENTITY, BT_Y, -yaw), BT_X, pitch), placement->transform);
}

static bt_pose pose_of(const bti_placement *placement, float yaw, float pitch) {
    const bti_affine at = turned(placement, yaw, pitch);
    bt_pose pose;
    for (int row = 0; row < 3; row++) {
        pose.position[row] = placement->position[row] + at.at[row][3];
        memcpy(pose.matrix[row], at.at[row], sizeof pose.matrix[row]);
    }
    return pose;
}

// This and the next need the lock.
static void release(bt_entities *self, entity_column *column) {
    for (size_t i = 0; i < column->instances.count; i++)
        column->instances.items[i].mesh->users--;
    free(column->instances.items);
    self->changed = true;
}

static bool keep_groups(bt_entities *self, const bti_drawing *d, bt_material material, entity_column *column) {
    for (size_t i = 0, first = 0; i < d->groups.count; first = d->groups.items[i++].end) {
        const bti_group *group = &d->groups.items[i];
        const size_t size = (group->end - first) * sizeof(bti_piece);
        shared_mesh *mesh = bti_map_find(&self->meshes, d->pieces.items + first, size);
        if (!mesh && !(mesh = bti_map_add(&self->meshes, d->pieces.items + first, size, sizeof *mesh)))
            return false;
        mesh->piece_count = group->end - first;
        instance made = {mesh, group->placement,
                         pose_of(&group->placement, group->placement.yaw, group->placement.pitch), material};
        for (int axis = 0; material && axis < 3; axis++)
            made.block[axis] = (int32_t)d->entity.position[axis];
        if (!BT_PUSH(column->instances, made))
            return false;
        mesh->users++;
    }
    return true;
}

static bt_result add_entity(bt_entities *self, bti_drawing *d, const bt_source_entity *entity, bool of_block,
                            entity_column *column, bt_error *error) {
    bt_assets *assets = self->cache.assets;
    const char *text = of_block ? bti_column_state(d->column, entity->position) : NULL;
    bti_block_drawer *draw = text ? bti_find_block_drawer(text) : NULL;
    bti_state state;
    bt_material material = BT_MATERIAL_AIR;
    if (of_block && (!draw || !bti_state_parse(text, d->column->data_version, &state)))
        return BT_OK;
    if (of_block)
        BT_TRY(bt_assets_material(assets, text, d->column->data_version, &material, error));
    d->entity = *entity;
    d->pieces.count = d->groups.count = 0;
    pthread_mutex_lock(&assets->lock);
    if (of_block)
        draw(d, &state);
    else
        bti_draw_entity(d);
    if (d->error.code != BT_OK && d->error.code != BT_ERROR_MEMORY) {
        char name[BT_NAME_SIZE];
        snprintf(name, sizeof name, "%.60s (%.100s)", entity->id, d->error.message);
        d->error.code = BT_OK;
        d->groups.count = 0;
        bti_drawing_omit(d, BT_DAMAGED_ENTITY, name);
    }
    pthread_mutex_unlock(&assets->lock);
    if (d->error.code != BT_OK)
        return bti_fail(error, d->error.code, "%s", d->error.message);
    pthread_mutex_lock(&self->lock);
    bool kept = keep_groups(self, d, material, column);
    pthread_mutex_unlock(&self->lock);
    return kept ? BT_OK : bti_out_of_memory(error);
}

// Some tools write blocks without their block entities.
static bt_result add_unrecorded(bt_entities *self, bti_drawing *d, const bt_source_section *section, entity_column *out,
                                bt_error *error) {
    const bt_source_column *column = d->column;
    bool any = false, recorded[BT_SECTION_BLOCKS];
    for (uint32_t i = 0; i < section->state_count; i++)
        any |= bti_draws_without_record(section->states[i]);
    if (!any)
        return BT_OK;
    memset(recorded, 0, sizeof recorded);
    for (uint32_t i = 0; i < column->block_entity_count; i++) {
        const double *at = column->block_entities[i].position;
        if ((int32_t)at[1] >> 4 == section->y)
            recorded[((int32_t)at[1] & 15) * 256 + ((int32_t)at[2] & 15) * 16 + ((int32_t)at[0] & 15)] = true;
    }
    for (int i = 0; i < BT_SECTION_BLOCKS; i++) {
        const char *state = section->states[section->blocks ? section->blocks[i] : 0];
        const bt_source_entity bare = {
            state,
            {column->x * 16 + (i & 15), section->y * 16 + (i >> 8), column->z * 16 + (i >> 4 & 15)},
            column->data_version};
        if (!recorded[i] && bti_draws_without_record(state))
            BT_TRY(add_entity(self, d, &bare, true, out, error));
    }
    return BT_OK;
}

bt_result bt_entities_add_column(bt_entities *entities, const bt_source_column *column, bt_error *error) {
    if (!entities)
        return BT_OK;
    if (!column || (column->entity_count && !column->entities) ||
        (column->block_entity_count && !column->block_entities) || (column->section_count && !column->sections))
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_entities_add_column needs a column with its entities");
    bti_drawing d = {&entities->cache, column};
    entity_column made = {{column->x, column->z}};
    bt_result result = BT_OK;
    for (uint32_t i = 0; i < column->block_entity_count && result == BT_OK; i++)
        result = add_entity(entities, &d, &column->block_entities[i], true, &made, error);
    for (uint32_t i = 0; i < column->section_count && result == BT_OK; i++)
        result = add_unrecorded(entities, &d, &column->sections[i], &made, error);
    for (uint32_t i = 0; i < column->entity_count && result == BT_OK; i++)
        result = add_entity(entities, &d, &column->entities[i], false, &made, error);
    free(d.pieces.items);
    free(d.groups.items);
    bt_entities_remove_column(entities, column->x, column->z);

    pthread_mutex_lock(&entities->lock);
    bool wanted = result == BT_OK && made.instances.count && !bti_map_find(&entities->columns, made.at, sizeof made.at);
    entity_column *kept = wanted ? bti_map_add(&entities->columns, made.at, sizeof made.at, sizeof *kept) : NULL;
    if (kept) {
        *kept = made;
        entities->instance_count += (uint32_t)made.instances.count;
        entities->changed = true;
    } else if (made.instances.items) {
        release(entities, &made);
    }
    pthread_mutex_unlock(&entities->lock);
    return wanted && !kept ? bti_out_of_memory(error) : result;
}

void bt_entities_remove_column(bt_entities *entities, int32_t x, int32_t z) {
    if (!entities)
        return;
    const int32_t at[2] = {x, z};
    pthread_mutex_lock(&entities->lock);
    entity_column *column = bti_map_find(&entities->columns, at, sizeof at);
    if (column) {
        entities->instance_count -= (uint32_t)column->instances.count;
        release(entities, column);
        bti_map_remove(&entities->columns, column);
    }
    pthread_mutex_unlock(&entities->lock);
}

bt_entities_stats bt_entities_get_stats(bt_entities *entities) {
    bt_entities_stats stats = {0};
    if (!entities)
        return stats;
    pthread_mutex_lock(&entities->lock);
    stats.instances = entities->instance_count;
    size_t cursor = 0;
    for (const shared_mesh *mesh; (mesh = bti_map_next(&entities->meshes, &cursor));)
        stats.meshes += mesh->users > 0;
    pthread_mutex_unlock(&entities->lock);
    return stats;
}

static int compare_columns(const void *first, const void *second) {
    const int32_t *a = (*(entity_column *const *)first)->at, *b = (*(entity_column *const *)second)->at;
    return a[1] != b[1] ? a[1] - b[1] : a[0] - b[0];
}

// From here to bt_entities_place, all need the lock.
static bool take_stock(bt_entities *self, bt_renderer *renderer) {
    shared_mesh **unused = calloc(self->meshes.count + 1, sizeof(shared_mesh *));
    size_t cursor = 0, count = 0;
    for (shared_mesh *mesh; unused && (mesh = bti_map_next(&self->meshes, &cursor));)
        if (!mesh->users)
            unused[count++] = mesh;
    while (count--) {
        bt_renderer_remove_mesh(renderer, &unused[count]->mesh);
        bti_map_remove(&self->meshes, unused[count]);
    }
    bool good = unused && bti_array_reserve(&self->sorted.items, &self->sorted.capacity, self->columns.count + 1,
                                            sizeof(entity_column *));
    free(unused);
    self->sorted.count = cursor = 0;
    for (const entity_column *column; good && (column = bti_map_next(&self->columns, &cursor));)
        self->sorted.items[self->sorted.count++] = column;
    if (good)
        qsort(self->sorted.items, self->sorted.count, sizeof(entity_column *), compare_columns);
    self->changed = !good;
    return good;
}

static bt_result upload(shared_mesh *mesh, bt_renderer *renderer, bt_error *error) {
    bti_triangles triangles = {0};
    bti_piece *pieces = malloc(mesh->piece_count * sizeof *pieces); // A key need not be aligned.
    if (pieces)
        memcpy(pieces, bti_map_key(mesh), mesh->piece_count * sizeof *pieces);
    bt_result result = pieces && bti_triangles_add(&triangles, pieces, mesh->piece_count, BT_IDENTITY)
                           ? bti_triangles_upload(&triangles, renderer, &mesh->mesh, error)
                           : bti_out_of_memory(error);
    bti_triangles_free(&triangles);
    free(pieces);
    return result;
}

static double distance_squared(const double a[3], const double b[3], double lift) {
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] + lift - b[1]) * (a[1] + lift - b[1]) + (a[2] - b[2]) * (a[2] - b[2]);
}

static bt_instance_desc describe(const instance *each, const bt_camera *camera) {
    const bti_placement *placement = &each->placement;
    const uint32_t flags = placement->flags;
    bt_instance_desc desc = {each->mesh->mesh, each->pose, .view_only = flags & BT_CASTS_NO_SHADOW,
                             .one_sided = flags & BT_ONE_SIDED};
    if (flags & (BT_FOLLOWS_YAW | BT_FOLLOWS_PITCH))
        desc.pose =
            pose_of(placement, flags & BT_FOLLOWS_YAW ? (float)remainder(camera->yaw + 180, 360) : placement->yaw,
                    flags & BT_FOLLOWS_PITCH ? (float)-camera->pitch : placement->pitch);
    if (flags & BT_HOLDS_CAMERA)
        desc.host_drawn =
            distance_squared(placement->position, camera->position, EYE_HEIGHT) < HEAD_RADIUS * HEAD_RADIUS;
    return desc;
}

static int compare_numbers(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// The square of the distance within which there are at most `room` instances. Negative when memory runs out.
static double find_reach(bt_entities *self, const double eye[3], uint32_t room) {
    if (self->instance_count <= room)
        return INFINITY;
    double *distances = malloc(self->instance_count * sizeof *distances);
    if (!distances)
        return -1;
    size_t count = 0;
    for (size_t i = 0; i < self->sorted.count; i++)
        for (size_t k = 0; k < self->sorted.items[i]->instances.count; k++)
            distances[count++] = distance_squared(self->sorted.items[i]->instances.items[k].placement.position, eye, 0);
    qsort(distances, count, sizeof *distances, compare_numbers);
    const double reach = distances[room];
    free(distances);
    if (!self->warned_of_limit)
        bti_warn(&self->cache.assets->packs.listener,
                 "entities more than %.0f blocks away are left out, since %u are past the limit of %d", sqrt(reach),
                 self->instance_count, BT_MAX_INSTANCES);
    self->warned_of_limit = true;
    return reach;
}

static bt_result list_instances(bt_entities *self, bt_renderer *renderer, bt_frame *frame, bt_error *error) {
    const bool again = frame->instances && frame->instances == self->frame.items;
    const uint32_t own = again ? (uint32_t)self->frame.count : frame->instance_count;
    if (own > BT_MAX_INSTANCES || (own && !frame->instances))
        return bti_fail(error, BT_ERROR_ARGUMENT, "a frame has at most %d instances, and needs their array",
                        BT_MAX_INSTANCES);
    if ((self->changed && !take_stock(self, renderer)) ||
        !BT_RESERVE(self->frame, (size_t)own + self->instance_count + 1))
        return bti_out_of_memory(error);
    const double reach = find_reach(self, frame->camera.position, BT_MAX_INSTANCES - own);
    if (reach < 0)
        return bti_out_of_memory(error);
    self->frame.count = own;
    if (own && !again)
        memcpy(self->frame.items, frame->instances, own * sizeof *frame->instances);
    frame->instances = self->frame.items;
    frame->instance_count = own;
    for (size_t i = 0; i < self->sorted.count; i++) {
        const entity_column *column = self->sorted.items[i];
        for (const instance *each = column->instances.items; each < column->instances.items + column->instances.count;
             each++) {
            if (!(distance_squared(each->placement.position, frame->camera.position, 0) < reach) ||
                (each->material && each->material != bt_world_get_block(self->cache.assets->world, each->block[0],
                                                                        each->block[1], each->block[2])))
                continue;
            if (!each->mesh->mesh)
                BT_TRY(upload(each->mesh, renderer, error));
            self->frame.items[frame->instance_count++] = describe(each, &frame->camera);
        }
    }
    return BT_OK;
}

bt_result bt_entities_place(bt_entities *entities, bt_renderer *renderer, bt_frame *frame, bt_error *error) {
    if (!entities)
        return BT_OK;
    if (!renderer || !frame)
        return bti_fail(error, BT_ERROR_ARGUMENT, "bt_entities_place needs a renderer and a frame");
    pthread_mutex_lock(&entities->lock);
    bt_result result = list_instances(entities, renderer, frame, error);
    pthread_mutex_unlock(&entities->lock);
    return result;
}

static bt_result merge_groups(const bti_drawing *d, bti_triangles *out, float low[3], float high[3], bt_error *error) {
    for (size_t i = 0, first = 0; i < d->groups.count; first = d->groups.items[i++].end) {
        const bti_placement *placement = &d->groups.items[i].placement;
        bti_affine at = turned(placement, placement->yaw, placement->pitch);
        for (int row = 0; row < 3; row++)
            at.at[row][3] += (float)placement->position[row];
        if (!bti_triangles_add(out, d->pieces.items + first, d->groups.items[i].end - first, at))
            return bti_out_of_memory(error);
    }
    bti_aabb bounds = out->vertices.count ? BT_EMPTY_AABB : (bti_aabb){0};
    for (size_t i = 0; i < out->vertices.count; i++)
        bti_aabb_add(&bounds, vec3_from(out->vertices.items[i].position));
    if (low && high) {
        memcpy(low, bounds.low.at, sizeof bounds.low.at);
        memcpy(high, bounds.high.at, sizeof bounds.high.at);
    }
    return BT_OK;
}

bt_result bt_entities_make_mesh(bt_entities *entities, const bt_entity_desc *desc, bt_renderer *renderer, bt_mesh *mesh,
                                float low[3], float high[3], bt_error *error) {
    if (!entities || !desc || !desc->id || !renderer != !mesh)
        return bti_fail(error, BT_ERROR_ARGUMENT,
                        "bt_entities_make_mesh needs entities, an id, and both or neither of a renderer and a mesh");
    const char *data = desc->data ? desc->data : "{}";
    bti_json_tags tags = {0};
    bti_triangles triangles = {0};
    bti_drawing d = {&entities->cache, .skin = desc->skin, .strict = true};
    d.error.code = bti_json_tags_parse((bti_text){data, strlen(data)}, &tags, &d.error);
    if (!bti_tag_is(tags.value, BT_NBT_COMPOUND))
        bti_drawing_fail(&d, BT_ERROR_FORMAT, "its data is not a JSON object");
    if (d.error.code == BT_OK) {
        d.entity = (bt_source_entity){desc->id, {0}, BT_VERSION_NEWEST, true, tags.value};
        pthread_mutex_lock(&entities->cache.assets->lock);
        bti_draw_entity(&d);
        pthread_mutex_unlock(&entities->cache.assets->lock);
    }
    bt_result result = d.error.code ? bti_fail(error, d.error.code, "%s: %s", desc->id, d.error.message)
                                    : merge_groups(&d, &triangles, low, high, error);
    if (result == BT_OK && renderer)
        result = bti_triangles_upload(&triangles, renderer, mesh, error);
    bti_triangles_free(&triangles);
    bti_json_tags_free(&tags);
    free(d.pieces.items);
    free(d.groups.items);
    return result;
}
