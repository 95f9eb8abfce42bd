// Reads the text of a model.
#include "assets/entities/box_model.h"

#include "assets/builtin/color.h"

#include <stdio.h>
#include <stdlib.h>

// Texels. Each box is a little larger than the one before, so that no two have a face in one plane.
#define BOX_STEP 0.002f

enum {
    MAX_WORDS = 10
};

typedef struct statement {
    char words[MAX_WORDS][BT_PART_NAME_SIZE];
} statement;

typedef struct parser {
    bti_box_model *model;
    int part;
    float grow;
    bt_color color;
} parser;

int bti_box_model_part(const bti_box_model *model, const char *name) {
    for (int i = 0; i < model->part_count; i++)
        if (!strcmp(model->parts[i].name, name))
            return i;
    return -1;
}

// Not strtof, which follows the host's locale. An empty word is 0.
static float number_of(const char *word) {
    float value = 0, unit = 1;
    bool fraction = false;
    for (const char *at = word + (*word == '-'); *at; at++) {
        unit *= fraction ? 10 : 1;
        fraction |= *at == '.';
        value = *at == '.' ? value : value * 10 + (float)(*at - '0');
    }
    return (*word == '-' ? -value : value) / unit;
}

static void read_numbers(const statement *s, int first, int count, float *out) {
    for (int i = 0; i < count; i++)
        out[i] = number_of(s->words[first + i]);
}

static bti_joint read_joint(const statement *s, int first) {
    bti_joint joint = {.scale = 1};
    read_numbers(s, first, 3, joint.pivot);
    read_numbers(s, first + 3, 3, joint.degrees);
    return joint;
}

static bool start_part(parser *p, const char name[BT_PART_NAME_SIZE], bti_joint rest, int parent) {
    bti_box_model *model = p->model;
    p->part = bti_box_model_part(model, name);
    if (p->part < 0 && model->part_count == BT_MAX_PARTS)
        return false;
    p->part = p->part < 0 ? model->part_count++ : p->part;
    memcpy(model->parts[p->part].name, name, BT_PART_NAME_SIZE);
    model->parts[p->part].rest = rest;
    model->parts[p->part].parent = parent;
    int kept = 0;
    for (int i = 0; i < model->box_count; i++)
        if (model->boxes[i].part != p->part)
            model->boxes[kept++] = model->boxes[i];
    model->box_count = kept;
    return true;
}

static bool add_box(parser *p, bti_model_box box) {
    if (p->part < 0 || p->model->box_count == BT_MAX_BOXES)
        return false;
    box.part = p->part;
    p->model->boxes[p->model->box_count++] = box;
    return true;
}

static bool add_twin(parser *p, const statement *s) {
    bti_box_model *model = p->model;
    const int original = p->part;
    bti_joint rest = model->parts[original].rest;
    rest.pivot[BT_X] *= -1;
    rest.degrees[BT_Y] *= -1;
    rest.degrees[BT_Z] *= -1;
    bool good = start_part(p, s->words[1], rest, model->parts[original].parent);
    for (int i = 0, count = model->box_count; good && i < count; i++) {
        bti_model_box box = model->boxes[i];
        box.low[BT_X] = -box.low[BT_X] - box.size[BT_X];
        box.mirrored = !*s->words[2] && !box.mirrored;
        if (*s->words[2])
            read_numbers(s, 2, 2, box.uv);
        good = box.part != original || add_box(p, box);
    }
    return good;
}

static bool add_move(bti_box_model *model, const statement *s) {
    int part = bti_box_model_part(model, s->words[2]);
    if (part < 0 || model->move_count == BT_MAX_MOVES)
        return false;
    memcpy(model->moves[model->move_count].pose, s->words[1], BT_PART_NAME_SIZE);
    model->moves[model->move_count].part = part;
    model->moves[model->move_count++].joint = read_joint(s, 3);
    return true;
}

static bool parse(parser *p, const char *text);

static bool run(parser *p, const statement *s) {
    enum {
        SIZE,
        USE,
        PART,
        IN,
        ADD,
        BOX,
        MIRROR,
        TWIN,
        GROW,
        POSE,
        COLOR,
        FACE
    };
    bti_box_model *model = p->model;
    bti_model_box *last = &model->boxes[BT_MAX(model->box_count - 1, 0)];
    bti_model_box box = {.grow = p->grow, .color = p->color};
    const char *word = s->words[1];
    switch (bti_find_choice("size|use|part|in|add|box|mirror|twin|grow|pose|color|face", s->words[0],
                            strlen(s->words[0]))) {
    case SIZE:
        read_numbers(s, 1, 2, model->sheet_size);
        return true;
    case USE:
        return parse(p, bti_box_model_text(word));
    case PART:
        return start_part(p, word, read_joint(s, 2), -1);
    case IN:
        return p->part >= 0 && (model->parts[p->part].parent = bti_box_model_part(model, word)) >= 0;
    case ADD:
        return (p->part = bti_box_model_part(model, word)) >= 0;
    case BOX:
        read_numbers(s, 1, 2, box.uv);
        read_numbers(s, 3, 3, box.low);
        read_numbers(s, 6, 3, box.size);
        box.grow += number_of(s->words[9]);
        return add_box(p, box);
    case MIRROR:
        last->mirrored = true;
        return true;
    case TWIN:
        return p->part >= 0 && add_twin(p, s);
    case GROW:
        p->grow = number_of(word);
        return true;
    case POSE:
        return add_move(model, s);
    case COLOR:
        p->color = !strcmp(word, "coat")   ? BT_COAT
                   : !strcmp(word, "none") ? BT_CLEAR
                                           : BT_OPAQUE | (bt_color)strtoul(word, NULL, 16);
        return true;
    case FACE:
        memcpy(last->face, word, BT_PART_NAME_SIZE);
        return true;
    default:
        return false;
    }
}

static bool parse(parser *p, const char *text) {
    for (; text && *text; text++) {
        statement s = {0};
        for (int count = 0; *(text += strspn(text, " ")) != ';'; count++) {
            size_t length = strcspn(text, " ;");
            if (!length || length >= BT_PART_NAME_SIZE || count == MAX_WORDS)
                return false;
            memcpy(s.words[count], text, length);
            text += length;
        }
        if (!run(p, &s))
            return false;
    }
    return text;
}

static void unfold(bti_drawing *d, const bti_model_box *box, float grow, float sheet_width, bti_geometry *out) {
    const float w = box->size[BT_X], h = box->size[BT_Y], depth = box->size[BT_Z], u = box->uv[0], v = box->uv[1];
    const float front = u + depth, east = front + w, back = east + depth, top = v + depth, bottom = top + h;
    const float uvs[][4] = {
        [BT_SIDE_WEST] = {front, bottom, u, top},     [BT_SIDE_EAST] = {back, bottom, east, top},
        [BT_SIDE_DOWN] = {front, v, east, top},       [BT_SIDE_UP] = {east, top, east + w, v},
        [BT_SIDE_NORTH] = {east, bottom, front, top}, [BT_SIDE_SOUTH] = {back + w, bottom, back, top},
    };
    bti_cuboid cuboid;
    for (int axis = 0; axis < 3; axis++) {
        cuboid.low[axis] = box->low[axis] - grow;
        cuboid.high[axis] = box->low[axis] + box->size[axis] + grow;
    }
    bti_face_list faces = {0};
    for (bt_side side = BT_SIDE_WEST; side <= BT_SIDE_SOUTH; side++)
        if (uvs[side][0] != uvs[side][2] && uvs[side][1] != uvs[side][3])
            bti_face_list_add(&faces, &cuboid, &(bti_model_face){.side = side}, uvs[side], 0);
    for (size_t i = 0; i < faces.faces.count; i++) {
        const bti_mesh_quad plain = bti_mesh_quad_of(&faces.faces.items[i].quad, 1.0f / 16, 1 / sheet_width);
        bti_mesh_quad quad = plain;
        for (int corner = 0; box->mirrored && corner < 4; corner++) {
            quad.corners[corner] = plain.corners[3 - corner];
            quad.corners[corner].at[BT_X] = (2 * box->low[BT_X] + w) / 16 - quad.corners[corner].at[BT_X];
            memcpy(quad.uv[corner], plain.uv[3 - corner], sizeof quad.uv[corner]);
        }
        bti_geometry_add(d, out, &quad);
    }
    bti_drawing_check(d, !faces.out_of_memory);
    bti_face_list_free(&faces);
}

const bti_box_model *bti_box_model_get(bti_drawing *d, const char *name) {
    static const bti_box_model none = {"none", {64, 64}};
    bool added;
    bti_box_model *model = bti_cached(d, &d->cache->models, name, sizeof *model, &added);
    if (!added)
        return model ? model : &none;
    *model = none;
    model->name = bti_map_key(model);
    if (!parse(&(parser){model, -1, .color = BT_COAT}, bti_box_model_text(name))) {
        bti_drawing_fail(d, BT_ERROR_FORMAT, "the model %s is faulty", name);
        bti_map_remove(&d->cache->models, model);
        return &none;
    }
    for (int i = 0; i < model->box_count; i++) {
        const bti_model_box *box = &model->boxes[i];
        char key[BT_NAME_SIZE];
        snprintf(key, sizeof key, "part %s %d", name, box->part);
        bti_geometry *geometry = bti_cached(d, &d->cache->geometries, key, sizeof *geometry, &added);
        if (geometry)
            unfold(d, box, box->grow + BOX_STEP * (float)(i + 1), model->sheet_size[0], geometry);
        model->parts[box->part].geometry = geometry;
    }
    return model;
}
