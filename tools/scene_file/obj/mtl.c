#include "scene_file/obj/mtl.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/fail.h"
#include "scene_file/files.h"
#include "scene_file/obj/mtl_maps.h"
#include "scene_file/values.h"

#define NEARLY_OPAQUE 0.999

enum {
    MAX_MTL_MIB = 64,
    MAX_MTL_FILES = 1024,
};

static const char *const map_keys[MTL_MAP_KINDS] = {"map_Kd", "map_d", "map_Ke"};

// A material as the file states it. NAN is not given.
typedef struct statement {
    const char *name, *files[MTL_MAP_KINDS];
    mtl_map maps[MTL_MAP_KINDS];
    double ambient[3], diffuse[3], specular[3], emission[3], filter[3];
    double shininess, index, opacity, model, roughness, metalness;
} statement;

typedef struct mtl_reader {
    mtl_library *library;
    char path[BT_PATH_SIZE];
    size_t line;
    bool met_bad_number;
    bool from_blender;     // Its opening comment says so.
    char unused_maps[200]; // The statements for maps that are not drawn, each as " norm,".
} mtl_reader;

static double largest(const double color[3]) {
    return fmax(color[0], fmax(color[1], color[2]));
}

static bool is_grey(const double color[3]) {
    return color[0] == color[1] && color[1] == color[2];
}

// Blender writes its Principled shader in the format's older terms. This turns them back.
static void undo_blender_export(statement *given) {
    if (isnan(given->roughness) && !isnan(given->shininess))
        given->roughness = 1 - sqrt(BT_CLAMP(given->shininess / 1000, 0, 1));
    bool metallic = given->model == 3 || given->model == 6;
    if (isnan(given->metalness) && metallic)
        given->metalness = isnan(given->ambient[0]) ? 1 : given->ambient[0];
    // Tf is how much is transmitted, not its colour.
    bool transmits = largest(given->filter) >= 0.5;
    memcpy(given->filter, given->diffuse, sizeof given->filter);
    given->model = transmits ? 7 : 2;
}

// An older metal has its colour in Ks, over a darker Kd. Newer exporters put it in Kd, and leave Ks at some grey.
static bool has_color_in_specular(const statement *given) {
    bool is_default = is_grey(given->specular) && (given->specular[0] == 0.5 || !is_grey(given->diffuse));
    return isnan(given->metalness) && largest(given->specular) > largest(given->diffuse) &&
           (!is_default || largest(given->diffuse) == 0);
}

static bt_finish_desc choose_finish(const statement *given, bool mapped) {
    bool textured = given->maps[MTL_COLOR].image;
    // With a texture, exporters leave Kd at black or at a default grey.
    bt_finish_desc finish = {.color = textured && is_grey(given->diffuse) ? 0 : color_from_linear(given->diffuse)};
    double roughness = isnan(given->roughness) ? sqrt(2 / (fmax(given->shininess, 0) + 2)) : pow(given->roughness, 2);
    bool glossy = !isnan(given->roughness) || !isnan(given->shininess);
    // Models 4, 6, 7 and 9 are the format's glass, but some exporters write 4 for everything.
    bool refracts = given->model == 6 || given->model == 7;
    if (!mapped && (refracts || given->opacity < NEARLY_OPAQUE)) {
        finish.kind = BT_FINISH_GLASS;
        finish.index = given->index > 1 ? (float)fmin(given->index, 3) : 1.5f;
        finish.roughness = isnan(given->roughness) ? 0 : (float)fmin(roughness, 1);
        finish.color = largest(given->filter) > 0 ? color_from_linear(given->filter) : refracts ? 0 : finish.color;
    } else if (isnan(given->metalness) ? given->model == 3 || given->model == 5 : given->metalness >= 0.5) {
        finish.kind = BT_FINISH_METAL;
        finish.roughness = glossy ? (float)fmin(roughness, 1) : 0;
        if (!textured && has_color_in_specular(given))
            finish.color = color_from_linear(given->specular);
    }
    // With a map, exporters leave Ke out, or at black.
    bool only_mapped = given->maps[MTL_EMISSION].image && largest(given->emission) <= 0;
    for (int channel = 0; channel < 3; channel++)
        finish.emission[channel] = only_mapped ? 1 : (float)fmin(fmax(given->emission[channel], 0), 1e4);
    return finish;
}

// Returns whether there is any.
static bool load_maps(const mtl_reader *self, statement *given) {
    bool any = false;
    for (int kind = 0; kind < MTL_MAP_KINDS; kind++) {
        char path[BT_PATH_SIZE];
        bt_error problem;
        if (!given->files[kind])
            continue;
        if (path_find(self->path, given->files[kind], path, &problem) == BT_OK &&
            palette_load_image(self->library->materials, path, &given->maps[kind].image, &problem) == BT_OK)
            any = true;
        else
            bti_warn(self->library->listener, "%s: %s; \"%s\" has no %s", self->path, problem.message, given->name,
                     kind == MTL_COLOR ? "texture" : map_keys[kind]);
    }
    return any;
}

static bt_result add_material(const mtl_reader *self, statement *given, bt_error *error) {
    if (!given->name)
        return BT_OK;
    mtl_library *library = self->library;
    if (self->from_blender)
        undo_blender_export(given);
    bool mapped = load_maps(self, given);
    model_material *slot = bti_map_find(&library->names, given->name, strlen(given->name));
    if (!slot)
        slot = bti_map_add(&library->names, given->name, strlen(given->name), sizeof *slot);
    if (!slot)
        return bti_out_of_memory(error);
    // A d of 0 beside a map means that the map alone says what is opaque.
    bool fades = mapped && given->opacity > 0 && given->opacity < NEARLY_OPAQUE;
    return mtl_maps_apply(given->maps, fades ? given->opacity : 1, choose_finish(given, mapped), library->materials,
                          slot, error);
}

// Up to three; one stands for all. If they are no numbers, leaves `out` alone and says so, once for each file.
static bool read_numbers(mtl_reader *self, char *text, double out[3]) {
    double values[3];
    int count = 0;
    do {
        char *word = text_next_word(&text);
        if (text_read_number(word, &values[count]) && isfinite(values[count]))
            continue;
        if (!self->met_bad_number)
            bti_warn(self->library->listener, "%s: line %zu: expected a number, not \"%.40s\"; such lines are left out",
                     self->path, self->line, word);
        self->met_bad_number = true;
        return false;
    } while (++count < 3 && *text && *text != '#');
    for (int channel = 0; channel < 3; channel++)
        out[channel] = values[channel < count ? channel : 0];
    return true;
}

// Whether a number comes next, and is not the last word, which is the file's name.
static bool number_is_next(const char *text) {
    size_t length = strspn(text, "+-.,0123456789eE");
    return strcspn(text, "0123456789") < length && strpbrk(text, " \t") == text + length;
}

// The file's name, which may hold spaces, comes after options such as "-s 1 1 1" and "-clamp on".
static const char *read_map_options(char *text, mtl_map *out) {
    *out = (mtl_map){.transform = UV_IDENTITY};
    while (*text == '-' && strpbrk(text, " \t")) {
        const char *option = text_next_word(&text);
        double *target = !strcmp(option, "-s") ? out->transform.scale : NULL;
        target = !strcmp(option, "-o") ? out->transform.offset : target;
        for (size_t i = 0; !i || (i < 3 && number_is_next(text)); i++) {
            char *word = text_next_word(&text);
            double value;
            if (target && i < 2 && text_read_number(word, &value) && fabs(value) <= MAX_ATTRIBUTE)
                target[i] = value;
            if (!strcmp(option, "-imfchan"))
                out->channel = *word;
        }
    }
    return text;
}

static void read_map(mtl_reader *self, statement *given, const char *key, char *text) {
    static const char *const unused[] = {"map_Ks", "map_Ns",   "map_refl", "refl", "map_Pr", "map_Pm", "map_Ps",
                                         "map_Tr", "map_Bump", "bump",     "norm", "disp",   "decal"};
    for (int kind = 0; kind < MTL_MAP_KINDS; kind++)
        if (!strcasecmp(key, map_keys[kind]))
            given->files[kind] = read_map_options(text, &given->maps[kind]);
    for (size_t i = 0; i < BT_COUNT(unused); i++) {
        char word[16];
        snprintf(word, sizeof word, " %s,", unused[i]);
        size_t length = strlen(self->unused_maps);
        if (!strcasecmp(key, unused[i]) && !strstr(self->unused_maps, word))
            snprintf(self->unused_maps + length, sizeof self->unused_maps - length, "%s", word);
    }
}

static void read_property(mtl_reader *self, statement *given, const char *key, char *text) {
    const struct {
        const char *key;
        double *target;
    } colors[] = {{"Ka", given->ambient},
                  {"Kd", given->diffuse},
                  {"Ks", given->specular},
                  {"Ke", given->emission},
                  {"Tf", given->filter}},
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
    if (*text)
        read_map(self, given, key, text);
}

static bt_result read_lines(mtl_reader *self, char *cursor, bt_error *error) {
    statement given = {0};
    for (char *line; (line = text_next_line(&cursor, &self->line));) {
        self->from_blender |= !given.name && *line == '#' && strstr(line, "Blender");
        const char *key = text_next_word(&line);
        if (strcasecmp(key, "newmtl") != 0) {
            read_property(self, &given, key, line);
            continue;
        }
        BT_TRY(add_material(self, &given, error));
        given = (statement){line,
                            .ambient = {NAN},
                            .diffuse = {0.8, 0.8, 0.8},
                            .shininess = NAN,
                            .opacity = NAN,
                            .roughness = NAN,
                            .metalness = NAN};
    }
    return add_material(self, &given, error);
}

static bt_result read_file(mtl_library *library, const char *owner, const char *name, bt_error *error) {
    if (bti_map_find(&library->files, name, strlen(name)))
        return BT_OK;
    if (library->files.count == MAX_MTL_FILES)
        return bti_fail(error, BT_ERROR_LIMIT, "the model is past the limit of %d MTL files", MAX_MTL_FILES);
    if (!bti_map_add(&library->files, name, strlen(name), 1))
        return bti_out_of_memory(error);
    mtl_reader self = {library};
    char *text = NULL;
    bt_error problem;
    if (path_find(owner, name, self.path, &problem) != BT_OK ||
        text_file_read(self.path, MAX_MTL_MIB, &text, &problem) != BT_OK) {
        bti_warn(library->listener, "%s: %s; its materials are plain grey", owner, problem.message);
        return BT_OK;
    }
    size_t before = library->materials->entries.count;
    bt_result result = read_lines(&self, text, error);
    free(text);
    if (*self.unused_maps)
        bti_warn(library->listener, "%s: these maps are not drawn:%s so bake what matters of them into map_Kd",
                 self.path, self.unused_maps);
    if (result == BT_OK && library->materials->entries.count == before)
        bti_warn(library->listener, "%s has no \"newmtl\" line, so it defines no material", self.path);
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
    bti_map_free(&self->names);
    bti_map_free(&self->files);
}
