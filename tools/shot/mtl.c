#include "shot/mtl.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/fail.h"
#include "shot/files.h"
#include "shot/values.h"

enum {
    MAX_MTL_MIB = 64,
    MAX_MTL_FILES = 1024,
};

// A material as the file states it. NAN is not given.
typedef struct statement {
    const char *name, *texture;
    double diffuse[3], specular[3], emission[3], filter[3];
    double shininess, index, opacity, model, roughness, metalness;
} statement;

typedef struct reader {
    mtl_library *library;
    char path[BT_PATH_SIZE];
    size_t line;
    bool met_bad_number;
} reader;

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
    mtl_library *library = self->library;
    palette_entry entry = {0};
    char path[BT_PATH_SIZE];
    bt_error problem;
    if (given->texture && (path_find(self->path, given->texture, path, &problem) != BT_OK ||
                           palette_load_image(library->materials, path, &entry.image, &problem) != BT_OK))
        bt_warn(library->listener, "%s: %s; \"%s\" has no texture", self->path, problem.message, given->name);
    entry.finish = choose_finish(given, entry.image);
    bt_finish *slot = bt_map_find(&library->names, given->name, strlen(given->name));
    if (!slot)
        slot = bt_map_add(&library->names, given->name, strlen(given->name), sizeof *slot);
    return slot ? palette_add(library->materials, &entry, slot, error) : bt_out_of_memory(error);
}

// Up to three; one stands for all. If they are no numbers, leaves `out` alone and says so, once for each file.
static bool read_numbers(reader *self, char *text, double out[3]) {
    double values[3];
    int count = 0;
    do {
        char *word = text_next_word(&text);
        if (text_read_number(word, &values[count]) && isfinite(values[count]))
            continue;
        if (!self->met_bad_number)
            bt_warn(self->library->listener, "%s: line %zu: expected a number, not \"%.40s\"; such lines are left out",
                    self->path, self->line, word);
        self->met_bad_number = true;
        return false;
    } while (++count < 3 && *text && *text != '#');
    for (int channel = 0; channel < 3; channel++)
        out[channel] = values[channel < count ? channel : 0];
    return true;
}

// The file's name, which may hold spaces, comes after options such as "-s 1 1 1" and "-clamp on".
static const char *skip_options(char *text) {
    while (*text == '-' && strpbrk(text, " \t")) {
        text_next_word(&text);
        text_next_word(&text);
        for (size_t length; (length = strspn(text, "+-.,0123456789eE")) && strpbrk(text, " \t") == text + length;)
            text_next_word(&text);
    }
    return text;
}

static void read_property(reader *self, statement *given, const char *key, char *text) {
    const struct {
        const char *key;
        double *target;
    } colors[] = {{"Kd", given->diffuse}, {"Ks", given->specular}, {"Ke", given->emission}, {"Tf", given->filter}},
      numbers[] = {{"Ns", &given->shininess}, {"Ni", &given->index},     {"d", &given->opacity},
                   {"illum", &given->model},  {"Pr", &given->roughness}, {"Pm", &given->metalness}};
    for (size_t i = 0; i < BT_COUNT(colors); i++)
        if (!strcasecmp(key, colors[i].key))
            read_numbers(self, text, colors[i].target);
    double value[3] = {NAN};
    for (size_t i = 0; i < BT_COUNT(numbers); i++)
        if (!strcasecmp(key, numbers[i].key) && read_numbers(self, text, value))
            *numbers[i].target = value[0];
    // Some write a Tr of 1 for opaque.
    if (!strcasecmp(key, "Tr") && isnan(given->opacity) && read_numbers(self, text, value) && value[0] < 1)
        given->opacity = 1 - value[0];
    if (!strcasecmp(key, "map_Kd") && *text)
        given->texture = skip_options(text);
}

static bt_result read_lines(reader *self, char *cursor, bt_error *error) {
    statement given = {0};
    for (char *line; (line = text_next_line(&cursor, &self->line));) {
        const char *key = text_next_word(&line);
        if (strcasecmp(key, "newmtl") != 0) {
            read_property(self, &given, key, line);
            continue;
        }
        BT_TRY(add_material(self, &given, error));
        given = (statement){line,           .diffuse = {0.8, 0.8, 0.8}, .shininess = NAN,
                            .opacity = NAN, .roughness = NAN,           .metalness = NAN};
    }
    return add_material(self, &given, error);
}

static bt_result read_file(mtl_library *library, const char *owner, const char *name, bt_error *error) {
    if (bt_map_find(&library->files, name, strlen(name)))
        return BT_OK;
    if (library->files.count == MAX_MTL_FILES)
        return bt_fail(error, BT_ERROR_LIMIT, "the model is past the limit of %d MTL files", MAX_MTL_FILES);
    if (!bt_map_add(&library->files, name, strlen(name), 1))
        return bt_out_of_memory(error);
    reader self = {library};
    char *text = NULL;
    bt_error problem;
    if (path_find(owner, name, self.path, &problem) != BT_OK ||
        text_file_read(self.path, MAX_MTL_MIB, &text, &problem) != BT_OK) {
        bt_warn(library->listener, "%s: %s; its materials are plain grey", owner, problem.message);
        return BT_OK;
    }
    size_t before = library->materials->entries.count;
    bt_result result = read_lines(&self, text, error);
    free(text);
    if (result == BT_OK && library->materials->entries.count == before)
        bt_warn(library->listener, "%s has no \"newmtl\" line, so it defines no material", self.path);
    return result;
}

// One name with spaces, or several names: each ends at ".mtl", or at its closing quote.
static size_t name_length(const char *names) {
    const char *closing = *names == '"' ? strchr(names + 1, '"') : NULL;
    if (closing)
        return closing + 1 - names;
    size_t length = 0;
    for (; names[length]; length++)
        if (!strncasecmp(names + length, ".mtl ", 5) || !strncasecmp(names + length, ".mtl\t", 5))
            return length + 4;
    return length;
}

bt_result mtl_read(mtl_library *self, const char *owner, const char *names, bt_error *error) {
    char name[BT_PATH_SIZE];
    while (*names) {
        size_t length = name_length(names);
        snprintf(name, sizeof name, "%.*s", (int)BT_MIN(length, sizeof name - 1), names);
        BT_TRY(read_file(self, owner, name, error));
        names += length + strspn(names + length, " \t");
    }
    return BT_OK;
}

void mtl_library_destroy(mtl_library *self) {
    bt_map_free(&self->names);
    bt_map_free(&self->files);
}
