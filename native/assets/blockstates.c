#include "assets/blockstates.h"

#include "base/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WEIGHT = 1 << 20
}; // Of one model, so that the sum of BT_MAX_VARIANTS fits 31 bits.

// One block's file in every pack that has it.
typedef struct file_stack {
    BT_ARRAY(json_t *) files; // Topmost first.
    bool damaged;             // One was left out, with a warning.
    bool warned;
} file_stack;

// A part is one model, or an array of them to choose from.
typedef BT_ARRAY(const json_t *) part_list;

void bti_appearance_end_variant(bti_appearance *appearance, uint32_t weight) {
    appearance->variants[appearance->variant_count].end = appearance->mesh.faces.count;
    appearance->variants[appearance->variant_count++].weight = weight;
}

static void free_stack(file_stack *stack) {
    for (size_t i = 0; i < stack->files.count; i++)
        json_decref(stack->files.items[i]);
    free(stack->files.items);
}

static bt_result read_stack(bti_packs *packs, const char *path, file_stack *stack, bt_error *error) {
    for (size_t layer = packs->layers.count; layer > 0;) {
        json_t *file;
        bt_result result = bti_packs_json(packs, path, &layer, &file, error);
        stack->damaged |= result != BT_OK;
        BT_TRY(bti_packs_forgive(packs, result, error));
        if (file && !BT_PUSH(stack->files, file)) {
            json_decref(file);
            return bti_out_of_memory(error);
        }
    }
    return BT_OK;
}

// `*out` is NULL if no pack has the file.
static bt_result find_stack(bti_blockstates *self, const char *space, const char *name, file_stack **out,
                            bt_error *error) {
    char id[BT_NAME_SIZE], path[BT_PATH_SIZE];
    snprintf(id, sizeof id, "%s:%s", space, name);
    *out = NULL;
    if (!bti_resource_path(path, id, "blockstates", "json"))
        return BT_OK;
    file_stack *stack = bti_map_find(&self->files, path, strlen(path));
    if (!stack) {
        file_stack read = {0};
        bt_result result = read_stack(self->models->packs, path, &read, error);
        stack = result == BT_OK ? bti_map_add(&self->files, path, strlen(path), sizeof *stack) : NULL;
        if (!stack) {
            free_stack(&read);
            return bti_out_of_memory(error);
        }
        *stack = read;
    }
    *out = stack->files.count || stack->damaged ? stack : NULL;
    return BT_OK;
}

// Scores a key such as "axis=y,lit=true"; negative if it does not fit. A property that the state lacks, as in a pack
// for another version or a modded block given by name alone, fits any value, and a resting value best.
static int score_key(const bti_state *state, const char *key) {
    int score = 0;
    while (*key) {
        size_t length = strcspn(key, ",");
        char pair[2 * BT_PROPERTY_SIZE];
        snprintf(pair, sizeof pair, "%.*s", (int)BT_MIN(length, sizeof pair - 1), key);
        key += length + (key[length] == ',');
        char *wanted = strchr(pair, '=');
        if (!wanted)
            continue; // "normal", from before 1.13.
        *wanted++ = 0;
        const char *value = bti_state_get(state, pair + strspn(pair, " "));
        if (*value && strcmp(value, wanted) != 0)
            return -1;
        score += *value ? 2 : bti_matches(wanted, "false|0|none|y|north|bottom|lower|straight|single");
    }
    return score;
}

static const json_t *choose_variant(const bti_state *state, json_t *variants) {
    const json_t *best = NULL;
    int best_score = -1;
    for (void *at = json_object_iter(variants); at; at = json_object_iter_next(variants, at)) {
        int score = score_key(state, json_object_iter_key(at));
        if (score > best_score) {
            best = json_object_iter_value(at);
            best_score = score;
        }
    }
    return best;
}

// `wanted` is "a|b", "!a|b", or a bare boolean or number.
static bool property_holds(const bti_state *state, const char *property, const json_t *wanted) {
    const char *value = bti_state_get(state, property);
    if (json_is_number(wanted))
        return bti_state_number(state, property, 0, INT32_MAX) == json_number_value(wanted);
    const char *values = json_is_string(wanted) ? json_string_value(wanted) : json_is_true(wanted) ? "true" : "false";
    bool negated = *values == '!';
    values += negated;
    // Assets from before 1.16 have true and false where walls now have heights.
    const char *as_flag = bti_matches(value, "low|tall") ? "true" : bti_matches(value, "none|") ? "false" : value;
    return negated != (bti_matches(value, values) || bti_matches(as_flag, values));
}

// `*too_deep` is set if the condition nests past the limit.
static bool holds(const bti_state *state, json_t *condition, int depth, bool *too_deep) {
    *too_deep |= depth > BT_MAX_CONDITION_DEPTH;
    for (void *at = json_object_iter(condition); at && !*too_deep; at = json_object_iter_next(condition, at)) {
        const char *key = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        size_t met = 0, count = json_array_size(value);
        for (size_t i = 0; i < count; i++)
            met += holds(state, json_array_get(value, i), depth + 1, too_deep);
        if (strcmp(key, "OR") == 0 ? !met : strcmp(key, "AND") == 0 ? met < count : !property_holds(state, key, value))
            return false;
    }
    return true;
}

static size_t choice_count(const json_t *part) {
    return json_is_array(part) ? json_array_size(part) : 1;
}

static const json_t *choice_at(const json_t *part, size_t index) {
    return json_is_array(part) ? json_array_get(part, index) : part;
}

static uint64_t weight_of(const json_t *choice) {
    return bti_json_int(json_object_get(choice, "weight"), 1, MAX_WEIGHT, 1);
}

static uint64_t total_weight(const json_t *part) {
    uint64_t total = 0;
    for (size_t i = 0; i < choice_count(part); i++)
        total += weight_of(choice_at(part, i));
    return BT_MAX(total, 1);
}

static bt_result add_part(part_list *parts, const json_t *part, bt_error *error) {
    if (!choice_count(part))
        return bti_fail(error, BT_ERROR_FORMAT, "a list of models is empty");
    if (choice_count(part) > BT_MAX_VARIANTS)
        return bti_fail(error, BT_ERROR_LIMIT, "a list of models is longer than the limit of %d", BT_MAX_VARIANTS);
    if (parts->count == BT_MAX_QUADS)
        return bti_fail(error, BT_ERROR_LIMIT, "a state has more parts than the limit of %d", BT_MAX_QUADS);
    return BT_PUSH(*parts, part) ? BT_OK : bti_out_of_memory(error);
}

static bt_result select_multipart(const bti_state *state, const json_t *cases, part_list *parts, bt_error *error) {
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *one = json_array_get(cases, i);
        bool too_deep = false, applies = holds(state, json_object_get(one, "when"), 1, &too_deep);
        if (too_deep)
            return bti_fail(error, BT_ERROR_LIMIT, "a condition nests deeper than the limit of %d",
                            BT_MAX_CONDITION_DEPTH);
        if (applies)
            BT_TRY(add_part(parts, json_object_get(one, "apply"), error));
    }
    return BT_OK;
}

// As in the game, a state that the top pack does not mention is looked up in those below.
static bt_result select_parts(const file_stack *stack, const bti_state *state, part_list *parts, bool *multipart,
                              bt_error *error) {
    for (size_t i = 0; i < stack->files.count; i++) {
        const json_t *variant = choose_variant(state, json_object_get(stack->files.items[i], "variants"));
        const json_t *cases = json_object_get(stack->files.items[i], "multipart");
        *multipart = !variant && json_is_array(cases);
        if (variant || *multipart)
            return variant ? add_part(parts, variant, error) : select_multipart(state, cases, parts, error);
    }
    char text[BT_NAME_SIZE] = "";
    for (size_t i = 0, length = 0; i < state->property_count && length < sizeof text; i++)
        length += snprintf(text + length, sizeof text - length, "%s%s=%s", i ? "," : "", state->properties[i].name,
                           state->properties[i].value);
    return bti_fail(error, BT_ERROR_FORMAT, "no variant fits [%s]", text);
}

// The game rolls for every part with the same random number: a part's roll is that number's top bits if its total
// weight is a power of two, and the remainder otherwise. So one roll over a common multiple decides them all.
typedef struct dice {
    uint64_t sides;
    bool by_remainder;
} dice;

static dice common_dice(const part_list *parts) {
    uint64_t multiple = 1, largest = 1;
    for (size_t i = 0; i < parts->count; i++) {
        uint64_t total = total_weight(parts->items[i]), step = multiple;
        largest = BT_MAX(largest, total);
        while (multiple <= BT_MAX_VARIANTS && multiple % total)
            multiple += step;
    }
    if (multiple > BT_MAX_VARIANTS)
        return (dice){largest, false};
    return (dice){multiple, (multiple & (multiple - 1)) != 0};
}

// The model that `roll` picks. Lowers `*until` to the first roll that picks the part's next one.
static const json_t *pick(const json_t *part, dice with, uint64_t roll, uint64_t *until) {
    uint64_t total = total_weight(part), own = with.by_remainder ? roll % total : roll * total / with.sides;
    size_t index = 0;
    uint64_t end = weight_of(choice_at(part, 0));
    while (end <= own)
        end += weight_of(choice_at(part, ++index));
    uint64_t change = with.by_remainder ? roll + end - own : (end * with.sides + total - 1) / total;
    if (choice_count(part) > 1)
        *until = BT_MIN(*until, change);
    return choice_at(part, index);
}

static bt_result read_turn(const json_t *choice, const char *axis, int *out, bt_error *error) {
    *out = bti_json_int(json_object_get(choice, axis), -3600, 3600, 0);
    return *out % 90 ? bti_fail(error, BT_ERROR_FORMAT, "\"%s\": %d is not a multiple of 90", axis, *out) : BT_OK;
}

// Before 1.13 a blockstate left "block/" out of a model's id.
static const char *complete_id(const bti_packs *packs, const char *id, char buffer[BT_NAME_SIZE]) {
    char path[BT_PATH_SIZE];
    const char *colon = strchr(id, ':'), *name = colon ? colon + 1 : id;
    if (bti_matches(name, "block/*") || !bti_resource_path(path, id, "models", "json") ||
        bti_packs_find(packs, path, BT_ALL_LAYERS) != BT_NO_LAYER)
        return id;
    snprintf(buffer, BT_NAME_SIZE, "%.*sblock/%s", (int)(name - id), id, name);
    bool found =
        bti_resource_path(path, buffer, "models", "json") && bti_packs_find(packs, path, BT_ALL_LAYERS) != BT_NO_LAYER;
    return found ? buffer : id;
}

static bt_result add_choice(bti_models *models, const json_t *choice, bti_appearance *out, bt_error *error) {
    const char *id = json_string_value(json_object_get(choice, "model"));
    if (!id && (json_object_get(choice, "type") || json_object_get(choice, "fabric:type"))) {
        out->needs_code = true; // A kind of model that a mod has registered.
        return BT_OK;
    }
    if (!id || !*id)
        return bti_fail(error, BT_ERROR_FORMAT, "a variant names no model");
    BT_TRY(bti_json_check_numbers(choice, (const char *[]){"x", "y", "z", "weight", NULL}, error));
    int x, y, z;
    BT_TRY(read_turn(choice, "x", &x, error));
    BT_TRY(read_turn(choice, "y", &y, error));
    BT_TRY(read_turn(choice, "z", &z, error));
    const bti_model *model;
    char buffer[BT_NAME_SIZE];
    BT_TRY(bti_models_get(models, complete_id(models->packs, id, buffer), &model, error));
    out->needs_game |= model->needs_game;
    out->needs_code |= model->needs_code;
    out->particle = out->particle ? out->particle : model->particle;
    size_t first = out->mesh.faces.count;
    bti_face_list_append(&out->mesh, &model->mesh);
    bti_face_list_turn(&out->mesh, first, x, y, z, bti_json_flag(json_object_get(choice, "uvlock")));
    return BT_OK;
}

static bt_result combine(bti_models *models, const part_list *parts, bti_appearance *out, bt_error *error) {
    dice with = common_dice(parts);
    for (uint64_t roll = 0, until; roll < with.sides && out->variant_count < BT_MAX_VARIANTS; roll = until) {
        size_t first = out->mesh.faces.count;
        until = with.sides;
        for (size_t i = 0; i < parts->count; i++) {
            BT_TRY(add_choice(models, pick(parts->items[i], with, roll, &until), out, error));
            if (out->mesh.faces.count - first > BT_MAX_QUADS)
                return bti_fail(error, BT_ERROR_LIMIT, "a state has more faces than the limit of %d", BT_MAX_QUADS);
        }
        bti_appearance_end_variant(out, (uint32_t)(until - roll));
    }
    return BT_OK;
}

// A mod loader's own kind of file gives no faces here, and at most a texture for the stand-in.
static bool leave_to_code(const json_t *file, bti_appearance *out) {
    if (!json_object_get(file, "forge_marker") && !json_object_get(file, "neoforge:definition_type"))
        return false;
    json_t *textures = json_object_get(json_object_get(file, "defaults"), "textures");
    const json_t *particle = json_object_get(textures, "particle");
    out->particle = json_string_value(particle ? particle : json_object_iter_value(json_object_iter(textures)));
    out->needs_code = true;
    bti_appearance_end_variant(out, 1);
    return true;
}

bt_result bti_blockstates_bake(bti_blockstates *blockstates, const bti_state *state, bti_appearance *out,
                               bt_error *error) {
    file_stack *stack;
    BT_TRY(find_stack(blockstates, state->space, state->name, &stack, error));
    const char *former = bti_state_former_name(state);
    if (!stack && former)
        BT_TRY(find_stack(blockstates, state->space, former, &stack, error));
    if (!stack || (stack->files.count && leave_to_code(stack->files.items[0], out)))
        return BT_OK;

    part_list parts = {0};
    bt_result result = select_parts(stack, state, &parts, &out->multipart, error);
    if (result == BT_OK)
        result = combine(blockstates->models, &parts, out, error);
    free(parts.items);
    if (result == BT_ERROR_MEMORY || (result == BT_OK && !out->needs_game))
        return result;

    out->mesh.faces.count = out->variant_count = 0;
    out->multipart = false;
    if (result == BT_OK)
        return BT_OK;
    if (!stack->warned && stack->files.count)
        bti_warn(&blockstates->models->packs->listener, "blockstate %s:%s: %s", state->space, state->name,
                 error->message);
    stack->warned = true;
    BT_TRY(bti_models_add_missing(blockstates->models, &out->mesh, error));
    bti_appearance_end_variant(out, 1);
    return BT_OK;
}

void bti_blockstates_free(bti_blockstates *blockstates) {
    size_t cursor = 0;
    for (file_stack *stack; (stack = bti_map_next(&blockstates->files, &cursor));)
        free_stack(stack);
    bti_map_free(&blockstates->files);
}
