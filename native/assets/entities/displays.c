// Block, item and text displays, and the names over entities.
#include "assets/entities/drawers.h"

#include "assets/entities/text.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXT_PIXEL 0.025f // Blocks.

enum {
    LINE_HEIGHT = 10,
    DEFAULT_BACKGROUND = 0x40000000,
};

// A quaternion, or an angle about an axis.
static bti_affine turn(bti_affine at, const bti_tag *rotation) {
    const bti_tag *axis = bti_tag_get(rotation, "axis");
    const bti_tag *numbers = axis ? axis : rotation;
    vec3 v = {{bti_element_float(numbers, 0, 0), bti_element_float(numbers, 1, 0), bti_element_float(numbers, 2, 0)}};
    float w = bti_element_float(numbers, 3, 1);
    if (axis) {
        const double half = bt_tag_number(bti_tag_get(rotation, "angle"), 0) / 2;
        v = vec3_scale(v, (float)sin(half) / (vec3_length(v) + 1e-20f));
        w = (float)cos(half);
    }
    return bti_rotate_by(at, v.at[0], v.at[1], v.at[2], w);
}

static bti_affine read_transformation(const bti_tag *stored) {
    bti_affine at = BT_IDENTITY;
    if (bti_tag_count(stored) == 16) {
        for (uint32_t i = 0; i < 12; i++)
            at.at[i / 4][i % 4] = bti_element_float(stored, i, 0) / bti_element_float(stored, 15, 1);
        return at;
    }
    const bti_tag *move = bti_tag_get(stored, "translation"), *scale = bti_tag_get(stored, "scale");
    at = bti_translate(at, bti_element_float(move, 0, 0), bti_element_float(move, 1, 0), bti_element_float(move, 2, 0));
    at = turn(at, bti_tag_get(stored, "left_rotation"));
    at =
        bti_stretch(at, bti_element_float(scale, 0, 1), bti_element_float(scale, 1, 1), bti_element_float(scale, 2, 1));
    return turn(at, bti_tag_get(stored, "right_rotation"));
}

static void place_display(bti_drawing *d, uint32_t flags) {
    bti_placement placement = bti_placement_of(d);
    placement.transform = read_transformation(bti_tag_get(d->entity.tags, "transformation"));
    for (int i = 0; i < 12; i++)
        if (!(fabsf(placement.transform.at[i / 4][i % 4]) <= BT_MAX_DISPLAY_SCALE))
            bti_drawing_fail(d, BT_ERROR_LIMIT, "moved or scaled past the limit of %d", BT_MAX_DISPLAY_SCALE);
    const bti_word billboard = bti_field_word(d->entity.tags, "billboard", "fixed");
    placement.yaw = bti_entity_angle(d, 0);
    placement.pitch = bti_entity_angle(d, 1);
    placement.flags = flags | (bti_matches(billboard.text, "vertical|center") ? BT_FOLLOWS_YAW : 0) |
                      (bti_matches(billboard.text, "horizontal|center") ? BT_FOLLOWS_PITCH : 0);
    bti_place(d, placement);
}

static bool is_bright(const bti_drawing *d) {
    return bti_field_int(bti_tag_get(d->entity.tags, "brightness"), "block", 0) >= 14;
}

void bti_draw_block_display(bti_drawing *d) {
    const size_t first = d->pieces.count;
    bti_draw_block(d, bti_tag_get(d->entity.tags, "block_state"), BT_IDENTITY);
    if (is_bright(d))
        bti_light_up(d, first);
    place_display(d, 0);
}

void bti_draw_item_display(bti_drawing *d) {
    const bti_item item = bti_item_of(d, bti_tag_get(d->entity.tags, "item"));
    const bti_word name = bti_field_word(d->entity.tags, "item_display", "none");
    const int context = bti_find_choice(BT_ITEM_CONTEXTS, name.text, strlen(name.text));
    const size_t first = d->pieces.count;
    // A head that no context turns faces south in the game's model, and north in its block.
    const bool head = context <= BT_ITEM_PLAIN && bti_matches(item.name.text, "*_head|*_skull|*_banner|*chest");
    bti_draw_item(d, &item, BT_MAX(context, BT_ITEM_PLAIN), bti_rotate(BT_IDENTITY, BT_Y, head ? 0 : 180));
    if (is_bright(d))
        bti_light_up(d, first);
    place_display(d, 0);
}

static const bti_sheet *plain_sheet(bti_drawing *d, bt_color color) {
    char key[BT_WORD_SIZE];
    snprintf(key, sizeof key, "plain %x", color);
    const bti_sheet *known = bti_known_sheet(d, key);
    if (known)
        return known;
    bti_png canvas = bti_canvas(d, 1, 1);
    bti_set_texel(&canvas, 0, 0, color);
    return bti_keep_sheet(d, key, &canvas);
}

// Centred over the origin. `alignment` is the share of a line's spare room that lies to its left.
static void draw_panel(bti_drawing *d, const bti_tag *component, float line_width, float alignment, bt_color background,
                       const bti_ink *ink) {
    bti_letters letters = {0};
    bti_read_text(d, component, &letters);
    float width = 0, height = 0;
    for (bti_line line = {0}; letters.count && line.next <= letters.count; height += LINE_HEIGHT) {
        line = bti_break_line(&letters, line.next, line_width);
        width = fmaxf(width, line.width);
    }
    bti_affine at = bti_translate(bti_scale(BT_IDENTITY, TEXT_PIXEL), 1 - width / 2, height - 1, 0);
    if (letters.count && background >> 24)
        bti_draw_piece(d, bti_unit_square(d), plain_sheet(d, background), 0,
                       bti_stretch(bti_translate(at, -1, 1 - height, -0.2f), width + 1, height, 1));
    for (bti_line line = {0}; letters.count && line.next <= letters.count; at = bti_translate(at, 0, -LINE_HEIGHT, 0)) {
        line = bti_break_line(&letters, line.next, line_width);
        bti_draw_line(d, &letters, line, ink, bti_translate(at, (width - line.width) * alignment, 0, 0));
    }
    free(letters.items);
}

void bti_draw_text_display(bti_drawing *d) {
    const bti_tag *tags = d->entity.tags;
    const bti_word alignment = bti_field_word(tags, "alignment", "center");
    const bt_color background = bti_field_flag(tags, "default_background")
                                    ? DEFAULT_BACKGROUND
                                    : (bt_color)bti_field_int(tags, "background", DEFAULT_BACKGROUND);
    draw_panel(d, bti_tag_get(tags, "text"), (float)bti_field_int(tags, "line_width", 200),
               !strcmp(alignment.text, "left")    ? 0
               : !strcmp(alignment.text, "right") ? 1
                                                  : 0.5f,
               background, &(bti_ink){0xffffffff, .glows = is_bright(d), .shadow = bti_field_flag(tags, "shadow")});
    place_display(d, BT_ONE_SIDED | BT_CASTS_NO_SHADOW);
}

void bti_draw_name(bti_drawing *d, float height) {
    if (d->strict || !bti_field_flag(d->entity.tags, "CustomNameVisible"))
        return;
    draw_panel(d, bti_tag_get(d->entity.tags, "CustomName"), INFINITY, 0.5f, DEFAULT_BACKGROUND,
               &(bti_ink){0xffffffff, .glows = true});
    bti_placement placement = bti_placement_of(d);
    placement.position[1] += height + 0.275;
    placement.flags = BT_FOLLOWS_YAW | BT_FOLLOWS_PITCH | BT_CASTS_NO_SHADOW;
    bti_place(d, placement);
}
