#include "scene_file/obj/obj.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "base/names.h"
#include "scene_file/files.h"
#include "scene_file/obj/model.h"
#include "scene_file/obj/mtl.h"

enum {
    MAX_VECTORS = 3 * BT_MAX_MESH_PIECES, // Of each kind.
    MAX_USED_NAMES = 65536,
};

#define MAX_COORDINATE 1e6 // Within what a renderer takes.

typedef struct obj_reader {
    const char *path;
    const bt_listener *listener;
    mtl_library library; // Without a palette, no MTL file is read.
    model shape;
    BT_ARRAY(bt_color) colors; // Of each position; 0 for none.
    // Faces hold 1 + the number of their material's name, since a file may name its MTL file last.
    bti_map used;
    uint32_t material, group;
    size_t line;
    bool met_unknown;
} obj_reader;

typedef struct number_list {
    double values[6];
    const char *words[6]; // As they are written.
    int count;
} number_list;

static bt_result read_numbers(char *text, int least, const char *what, number_list *out, bt_error *error) {
    for (*out = (number_list){0}; out->count < 6 && *text && *text != '#'; out->count++) {
        char *word = text_next_word(&text);
        out->words[out->count] = word;
        if (!text_read_number(word, &out->values[out->count]))
            return bti_fail(error, BT_ERROR_FORMAT, "expected a number, not \"%.40s\"", word);
    }
    return out->count >= least ? BT_OK : bti_fail(error, BT_ERROR_FORMAT, "expected %s", what);
}

static bt_result add_vector(vector_list *list, const char *key, model_vector vector, bt_error *error) {
    if (list->count == MAX_VECTORS)
        return bti_fail(error, BT_ERROR_LIMIT, "the model is past the limit of %d \"%s\" lines", MAX_VECTORS, key);
    return BT_PUSH(*list, vector) ? BT_OK : bti_out_of_memory(error);
}

static bt_result read_position(obj_reader *self, char *text, bt_error *error) {
    number_list numbers;
    BT_TRY(read_numbers(text, 3, "three numbers after \"v\"", &numbers, error));
    const double *values = numbers.values;
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(values[axis]) <= MAX_COORDINATE))
            return bti_fail(error, BT_ERROR_LIMIT, "expected a coordinate within %.0f of the origin, not %.40s",
                            MAX_COORDINATE, numbers.words[axis]);
    bt_color color = numbers.count == 6 ? 0xff : 0;
    double scale = fmax(values[3], fmax(values[4], values[5])) > 1 ? 1 : 255;
    for (int channel = 3; color && channel < 6; channel++)
        color = color << 8 | (bt_color)lround(fmin(fmax(values[channel] * scale, 0), 255));
    model_vector position = {{(float)values[0], (float)values[1], (float)values[2]}};
    BT_TRY(add_vector(&self->shape.positions, "v", position, error));
    return BT_PUSH(self->colors, color) ? BT_OK : bti_out_of_memory(error);
}

// Exporters write "nan" for the normal of a face that has no area. It becomes 0, which is none.
static bt_result read_attribute(vector_list *list, const char *key, char *text, int least, const char *what,
                                bt_error *error) {
    number_list numbers;
    BT_TRY(read_numbers(text, least, what, &numbers, error));
    const double *values = numbers.values;
    model_vector vector;
    for (int axis = 0; axis < 3; axis++)
        vector.v[axis] = fabs(values[axis]) <= MAX_ATTRIBUTE ? (float)values[axis] : 0;
    return add_vector(list, key, vector, error);
}

// One of "1", "1/2", "1//3" and "1/2/3". Negative numbers count back from the newest.
static bt_result read_corner(const model *shape, const char *word, model_corner *out, bt_error *error) {
    static const char *const names[] = {"vertex", "texture coordinate", "normal"};
    const size_t counts[] = {shape->positions.count, shape->uvs.count, shape->normals.count};
    uint32_t indices[] = {MODEL_NONE, MODEL_NONE, MODEL_NONE};
    const char *at = word;
    for (int part = 0; part < 3 && *at; part++) {
        char *end;
        long long number = strtoll(at, &end, 10), count = (long long)counts[part];
        bool given = end != at && (!part || (number && count)); // Some files refer to lists that they leave out.
        if (given && (!number || number > count || number < -count))
            return bti_fail(error, BT_ERROR_FORMAT, "there is no %s %lld: %lld came before this line", names[part],
                            number, count);
        if (given)
            indices[part] = (uint32_t)(number > 0 ? number - 1 : count + number);
        at = end + (*end == '/');
    }
    if (*at || indices[0] == MODEL_NONE)
        return bti_fail(error, BT_ERROR_FORMAT, "expected a corner such as 1, 1/2, 1//3 or 1/2/3, not \"%.40s\"", word);
    *out = (model_corner){indices[0], indices[1], indices[2]};
    return BT_OK;
}

static bt_color mean_color(const obj_reader *self, const model_face *face) {
    bt_color mean = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = 0;
        for (int k = 0; k < 3; k++) {
            bt_color color = self->colors.items[face->corners[k].position];
            sum += (color ? color : 0xffffffff) >> shift & 255;
        }
        mean |= sum / 3 << shift;
    }
    return mean == 0xffffffff ? 0 : mean;
}

static bt_result read_face(obj_reader *self, char *text, bt_error *error) {
    model_corner corners[MAX_POLYGON_CORNERS];
    float places[MAX_POLYGON_CORNERS][3];
    uint32_t count = 0, triangles[MAX_POLYGON_CORNERS][3];
    for (; *text && *text != '#'; count++) {
        if (count == MAX_POLYGON_CORNERS)
            return bti_fail(error, BT_ERROR_LIMIT, "a face is past the limit of %d corners", MAX_POLYGON_CORNERS);
        BT_TRY(read_corner(&self->shape, text_next_word(&text), &corners[count], error));
        memcpy(places[count], self->shape.positions.items[corners[count].position].v, sizeof places[count]);
    }
    if (count < 3)
        return BT_OK; // A line or a point, which has nothing to show.
    if (self->shape.faces.count + count - 2 > BT_MAX_MESH_PIECES)
        return bti_fail(error, BT_ERROR_LIMIT, "the model is past the limit of %d triangles", BT_MAX_MESH_PIECES);
    polygon_triangulate(places, count, triangles);
    for (uint32_t i = 0; i + 2 < count; i++) {
        const uint32_t *picked = triangles[i];
        model_face face = {
            {corners[picked[0]], corners[picked[1]], corners[picked[2]]}, self->material, 0, self->group};
        face.color = mean_color(self, &face);
        if (!BT_PUSH(self->shape.faces, face))
            return bti_out_of_memory(error);
    }
    return BT_OK;
}

static bt_result use_material(obj_reader *self, const char *name, bt_error *error) {
    uint32_t *number = bti_map_find(&self->used, name, strlen(name));
    if (!number && self->used.count == MAX_USED_NAMES)
        return bti_fail(error, BT_ERROR_LIMIT, "the model is past the limit of %d materials", MAX_USED_NAMES);
    if (!number && (number = bti_map_add(&self->used, name, strlen(name), sizeof *number)))
        *number = (uint32_t)self->used.count;
    if (!number)
        return bti_out_of_memory(error);
    self->material = *number;
    return BT_OK;
}

// A statement that is misspelt, or set off by a no-break space, would otherwise vanish and shift the numbers after it.
static void check_known(obj_reader *self, const char *key) {
    static const char known[] =
        "|#*|\x1a|s|o|g|l|p|vp|mg|usemtl|mtllib|usemap|maplib|cstype|deg|bmat|step|curv|curv2|surf|"
        "parm|trim|hole|scrv|sp|end|con|bevel|c_interp|d_interp|lod|shadow_obj|trace_obj|ctech|stech";
    if (self->met_unknown || bti_matches(key, known))
        return;
    self->met_unknown = true;
    bti_warn(self->listener, "%s: line %zu: \"%.40s\" is no OBJ statement; such lines are left out", self->path,
             self->line, key);
}

static bt_result read_line(obj_reader *self, char *line, bt_error *error) {
    const char *key = text_next_word(&line);
    if (!strcmp(key, "v"))
        return read_position(self, line, error);
    if (!strcmp(key, "f"))
        return read_face(self, line, error);
    if (!strcmp(key, "vt"))
        return read_attribute(&self->shape.uvs, key, line, 1, "a number after \"vt\"", error);
    if (!strcmp(key, "vn"))
        return read_attribute(&self->shape.normals, key, line, 3, "three numbers after \"vn\"", error);
    if (!strcmp(key, "s"))
        self->group = !strcmp(line, "on") ? 1 : (uint32_t)strtoul(line, NULL, 10);
    if (!strcmp(key, "surf"))
        bti_warn(self->listener, "%s: free-form surfaces are left out; export them as polygons", self->path);
    if (self->library.materials && !strcmp(key, "usemtl"))
        return use_material(self, line, error);
    if (self->library.materials && !strcmp(key, "mtllib"))
        return mtl_read(&self->library, self->path, line, error);
    check_known(self, key);
    return BT_OK;
}

static bt_result assign_materials(obj_reader *self, bt_finish plain_finish, bt_error *error) {
    if (!BT_RESERVE(self->shape.materials, self->used.count + 1))
        return bti_out_of_memory(error);
    self->shape.materials.count = self->used.count + 1;
    model_material *materials = self->shape.materials.items;
    materials[0] = (model_material){plain_finish, MODEL_NONE, UV_IDENTITY};
    size_t cursor = 0;
    for (const uint32_t *number; (number = bti_map_next(&self->used, &cursor));) {
        const char *name = bti_map_key(number);
        const model_material *found = bti_map_find(&self->library.names, name, strlen(name));
        materials[*number] = found ? *found : materials[0];
        if (!found && self->library.names.count)
            bti_warn(self->listener, "%s: no MTL file defines \"%s\", so it is plain grey", self->path, name);
    }
    return BT_OK;
}

static bt_result read_text(obj_reader *self, char *cursor, bt_error *error) {
    for (char *line; (line = text_next_line(&cursor, &self->line));) {
        bt_result result = read_line(self, line, error);
        if (result != BT_OK)
            return bti_fail(error, result, "%s: line %zu: %s", self->path, self->line, error->message);
    }
    return BT_OK;
}

bt_result obj_read(const char *path, palette *materials, bt_finish plain, const bt_listener *listener, geometry *out,
                   bt_error *error) {
    char *text = NULL;
    BT_TRY(text_file_read(path, MAX_OBJ_MIB, &text, error));
    obj_reader self = {path, listener, {materials, listener}, .group = 1};
    bt_result result = read_text(&self, text, error);
    free(text);
    if (result == BT_OK)
        result = assign_materials(&self, plain, error);
    if (result == BT_OK)
        result = model_to_geometry(&self.shape, out, error);
    if (result == BT_OK && !out->triangles.count)
        result = bti_fail(error, BT_ERROR_FORMAT, "%s has no faces; expected an OBJ model with \"f\" lines", path);
    if (result == BT_OK && out->triangles.count > BT_MAX_MESH_PIECES)
        result =
            bti_fail(error, BT_ERROR_LIMIT, "%s is past the limit of %d triangles: those with a map_Ke count twice",
                     path, BT_MAX_MESH_PIECES);
    model_destroy(&self.shape);
    free(self.colors.items);
    mtl_library_destroy(&self.library);
    bti_map_free(&self.used);
    return result;
}
