#include "shot/mtl.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/fail.h"
#include "shot/files.h"
#include "shot/values.h"

enum {
    MAX_MTL_MIB = 64
};

// A material as the file states it. NAN is not given.
typedef struct statement {
    const char *name, *texture;
    double diffuse[3], specular[3], emission[3], filter[3];
    double shininess, index, opacity, model, roughness, metalness;
} statement;

typedef struct reader {
    char path[BT_PATH_SIZE];
    palette *materials;
    bt_map *names;
    const bt_listener *listener;
} reader;

// Exporters often write paths of their own computer, for files that then travel in one folder.
static bt_result locate(const char *owner, const char *name, char out[BT_PATH_SIZE], bt_error *error) {
    char near[BT_PATH_SIZE];
    BT_TRY(path_beside(owner, name, out, error));
    BT_TRY(path_beside(owner, bt_path_name(out), near, error));
    if (access(out, F_OK) != 0 && access(near, F_OK) == 0)
        memcpy(out, near, sizeof near);
    return BT_OK;
}

static double largest(const double color[3]) {
    return fmax(color[0], fmax(color[1], color[2]));
}

static bt_finish_desc choose_finish(const statement *given, bool textured) {
    // With a texture, exporters leave Kd at black or at a default grey.
    bool grey = given->diffuse[0] == given->diffuse[1] && given->diffuse[1] == given->diffuse[2];
    bt_finish_desc finish = {.color = textured && grey ? 0 : color_from_linear(given->diffuse)};
    double roughness = isnan(given->roughness) ? sqrt(2 / (fmax(given->shininess, 0) + 2)) : pow(given->roughness, 2);
    bool glossy = !isnan(given->roughness) || !isnan(given->shininess);
    // Models 4, 6, 7 and 9 are the format's glass, but some exporters write 4 for everything.
    bool refracts = given->model == 6 || given->model == 7;
    if (!textured && (refracts || given->opacity < 0.999)) {
        finish.kind = BT_FINISH_GLASS;
        finish.index = given->index > 1 ? (float)fmin(given->index, 3) : 1.5f;
        finish.roughness = isnan(given->roughness) ? 0 : (float)fmin(roughness, 1);
        finish.color = largest(given->filter) > 0 ? color_from_linear(given->filter) : refracts ? 0 : finish.color;
    } else if (isnan(given->metalness) ? given->model == 3 || given->model == 5 : given->metalness >= 0.5) {
        finish.kind = BT_FINISH_METAL;
        finish.roughness = glossy ? (float)fmin(roughness, 1) : 0;
        if (!textured && isnan(given->metalness) && largest(given->specular) > largest(given->diffuse))
            finish.color = color_from_linear(given->specular);
    }
    for (int channel = 0; channel < 3; channel++)
        finish.emission[channel] = (float)fmin(fmax(given->emission[channel], 0), 1e4);
    return finish;
}

static bt_result add_material(const reader *self, const statement *given, bt_error *error) {
    if (!given->name)
        return BT_OK;
    palette_entry entry = {0};
    char path[BT_PATH_SIZE];
    bt_error problem;
    if (given->texture && (locate(self->path, given->texture, path, &problem) != BT_OK ||
                           palette_load_image(self->materials, path, &entry.image, &problem) != BT_OK))
        bt_warn(self->listener, "%s: %s; \"%s\" has no texture", self->path, problem.message, given->name);
    entry.finish = choose_finish(given, entry.image);
    bt_finish *slot = bt_map_find(self->names, given->name, strlen(given->name));
    if (!slot)
        slot = bt_map_add(self->names, given->name, strlen(given->name), sizeof *slot);
    return slot ? palette_add(self->materials, &entry, slot, error) : bt_out_of_memory(error);
}

// One number stands for all three.
static void read_color(char *text, double out[3]) {
    for (int channel = 0; channel < 3; channel++) {
        char *end;
        double value = strtod(text, &end);
        if (end == text && !channel)
            return;
        out[channel] = end == text ? out[0] : value;
        text = end;
    }
}

// The file's name, which may hold spaces, comes after options such as "-s 1 1 1" and "-clamp on".
static const char *skip_options(char *text) {
    while (*text == '-' && strpbrk(text, " \t")) {
        text_next_word(&text);
        text_next_word(&text);
        for (char *end; strtod(text, &end), end != text && (*end == ' ' || *end == '\t');)
            text_next_word(&text);
    }
    return text;
}

static void read_property(statement *given, const char *key, char *text) {
    const struct {
        const char *key;
        double *target;
    } colors[] = {{"Kd", given->diffuse}, {"Ks", given->specular}, {"Ke", given->emission}, {"Tf", given->filter}},
      numbers[] = {{"Ns", &given->shininess}, {"Ni", &given->index},     {"d", &given->opacity},
                   {"illum", &given->model},  {"Pr", &given->roughness}, {"Pm", &given->metalness}};
    for (size_t i = 0; i < BT_COUNT(colors); i++)
        if (!strcasecmp(key, colors[i].key))
            read_color(text, colors[i].target);
    double value[3] = {NAN};
    read_color(text, value);
    for (size_t i = 0; i < BT_COUNT(numbers); i++)
        if (!strcasecmp(key, numbers[i].key))
            *numbers[i].target = value[0];
    if (!strcasecmp(key, "Tr") && isnan(given->opacity) && value[0] < 1) // Some write 1 for opaque.
        given->opacity = 1 - value[0];
    if (!strcasecmp(key, "map_Kd") && *text)
        given->texture = skip_options(text);
}

static bt_result read_lines(const reader *self, char *cursor, bt_error *error) {
    statement given = {0};
    size_t number = 0;
    for (char *line; (line = text_next_line(&cursor, &number));) {
        const char *key = text_next_word(&line);
        if (strcasecmp(key, "newmtl") != 0) {
            read_property(&given, key, line);
            continue;
        }
        BT_TRY(add_material(self, &given, error));
        given = (statement){line,           .diffuse = {0.8, 0.8, 0.8}, .shininess = NAN,
                            .opacity = NAN, .roughness = NAN,           .metalness = NAN};
    }
    return add_material(self, &given, error);
}

static bt_result read_file(reader *self, const char *owner, bt_error *error) {
    char *text = NULL;
    bt_error problem;
    if (text_file_read(self->path, MAX_MTL_MIB, &text, &problem) != BT_OK) {
        bt_warn(self->listener, "%s: %s; its materials are plain grey", owner, problem.message);
        return BT_OK;
    }
    bt_result result = read_lines(self, text, error);
    free(text);
    return result;
}

bt_result mtl_read(const char *owner, const char *name, palette *materials, bt_map *names, const bt_listener *listener,
                   bt_error *error) {
    reader self = {.materials = materials, .names = names, .listener = listener};
    // One name with spaces, or several names: each ends at ".mtl".
    char one[BT_PATH_SIZE];
    while (*name) {
        size_t length = 0;
        while (name[length] && strncasecmp(name + length, ".mtl ", 5) != 0)
            length++;
        length += name[length] ? 4 : 0;
        size_t quotes = length > 2 && name[0] == '"' && name[length - 1] == '"';
        snprintf(one, sizeof one, "%.*s", (int)BT_MIN(length - 2 * quotes, sizeof one - 1), name + quotes);
        BT_TRY(locate(owner, one, self.path, error));
        BT_TRY(read_file(&self, owner, error));
        name += length + strspn(name + length, " \t");
    }
    return BT_OK;
}
