#include "formats/derive.h"

#include <stdio.h>

#include "formats/legacy_ids.h"
#include "formats/states.h"

// In the game's order, so that adding 1 turns clockwise and ^ 2 turns round.
typedef enum side {
    SOUTH,
    WEST,
    NORTH,
    EAST,
    SIDES,
} side;

static const char *const side_names[SIDES] = {"south", "west", "north", "east"};

static const char *const dyes[16] = {"white", "orange", "magenta",    "light_blue", "yellow", "lime",
                                     "pink",  "gray",   "light_gray", "cyan",       "purple", "blue",
                                     "brown", "green",  "red",        "black"};

typedef struct place {
    const bti_legacy_world *world;
    const int32_t *at;
    bti_legacy_block block;
    char *state;
} place;

static unsigned id_of(bti_legacy_block block) {
    return block >> 4;
}

static bti_legacy_block block_near(const place *p, int dx, int dy, int dz) {
    const bti_legacy_world *world = p->world;
    bti_legacy_block block = world->block_at(world->user, p->at[0] + dx, p->at[1] + dy, p->at[2] + dz);
    // A mod's block may have an id that a later game took. Most are cubes.
    return (world->mods && world->mods->states[id_of(block)]) || !bti_legacy_state(block) ? ID_STONE << 4 : block;
}

static bti_legacy_block beside(const place *p, side towards, int dy) {
    return block_near(p, (towards == EAST) - (towards == WEST), dy, (towards == SOUTH) - (towards == NORTH));
}

static bti_legacy_block above(const place *p) {
    return block_near(p, 0, 1, 0);
}

static bti_legacy_block below(const place *p) {
    return block_near(p, 0, -1, 0);
}

static side turned(side from, int quarters) {
    return (from + quarters) % SIDES;
}

// SIDES for a block that faces up, down or nowhere.
static side facing(bti_legacy_block block) {
    bti_text value = bti_state_property(bti_legacy_state(block), "facing");
    side towards = SOUTH;
    while (towards < SIDES && !bti_text_is(value, side_names[towards]))
        towards++;
    return towards;
}

static const bti_tag *entity_field(const place *p, const char *name) {
    const bti_tag *const *entity = bti_map_find(&p->world->block_entities, p->at, 3 * sizeof *p->at);
    return entity ? bti_tag_get(*entity, name) : NULL;
}

static void start_from(const place *p, bti_legacy_block block) {
    const char *state = bti_legacy_state(block);
    memcpy(p->state, state, strlen(state) + 1);
}

static void replace(const place *p, bti_text part, const char *with) {
    char *at = p->state + (part.chars - p->state);
    size_t length = strlen(with);
    memmove(at + length, at + part.length, strlen(at + part.length) + 1);
    memcpy(at, with, length); // NOLINT(bugprone-not-null-terminated-result): the rest of the state follows
}

// The state has that property.
static void set(const place *p, const char *property, const char *value) {
    replace(p, bti_state_property(p->state, property), value);
}

static void set_flag(const place *p, const char *property, bool value) {
    set(p, property, value ? "true" : "false");
}

static void set_number(const place *p, const char *property, int value) {
    char digits[12];
    snprintf(digits, sizeof digits, "%d", value);
    set(p, property, digits);
}

// Replaces the first word of the name.
static void set_dye(const place *p, int dye) {
    const char *name = strchr(p->state, ':') + 1;
    replace(p, (bti_text){name, strcspn(name, "_")}, dyes[dye & 15]);
}

static bool is_stairs(unsigned id) {
    return ID_IN(id, STAIRS_IDS);
}

static bool is_gate(unsigned id) {
    return ID_IN(id, GATE_IDS);
}

// What hides a wire, and carries it up its side.
static bool is_opaque_cube(unsigned id) {
    return bti_legacy_is_cube(id) && !ID_IN(id, GLASS_IDS, SEE_THROUGH_IDS, ID_OBSERVER, ID_REDSTONE_BLOCK, ID_TNT);
}

static bool has_full_top(bti_legacy_block block) {
    unsigned id = id_of(block);
    return is_opaque_cube(id) || (is_stairs(id) && block & 4) || (ID_IN(id, SLAB_IDS) && block & 8) ||
           ID_IN(id, ID_HOPPER, ID_GLOWSTONE);
}

// Whether a block that lies towards that side offers a face to hold a fence, a wall or a pane.
static bool holds(bti_legacy_block block, side towards) {
    unsigned id = id_of(block);
    if (is_stairs(id))
        return facing(block) == turned(towards, 2);
    return bti_legacy_is_cube(id) &&
           !ID_IN(id, GLASS_IDS, SEE_THROUGH_IDS, ID_BARRIER, ID_MELON, ID_PUMPKIN, ID_JACK_O_LANTERN) &&
           (id < ID_FIRST_SHULKER_BOX || id > ID_LAST_SHULKER_BOX);
}

static bool is_gate_across(bti_legacy_block block, side towards) {
    return is_gate(id_of(block)) && facing(block) % 2 != towards % 2;
}

static void derive_fence(const place *p) {
    for (side s = SOUTH; s < SIDES; s++) {
        bti_legacy_block other = beside(p, s, 0);
        bool alike = id_of(p->block) == ID_NETHER_BRICK_FENCE ? id_of(other) == ID_NETHER_BRICK_FENCE
                                                              : ID_IN(id_of(other), WOODEN_FENCE_IDS);
        set_flag(p, side_names[s], alike || is_gate_across(other, s) || holds(other, s));
    }
}

static void derive_wall(const place *p) {
    unsigned joined = 0;
    for (side s = SOUTH; s < SIDES; s++) {
        bti_legacy_block other = beside(p, s, 0);
        joined |= (unsigned)(id_of(other) == ID_WALL || is_gate_across(other, s) || holds(other, s)) << s;
        set_flag(p, side_names[s], joined >> s & 1);
    }
    bool straight = joined == (1 << SOUTH | 1 << NORTH) || joined == (1 << WEST | 1 << EAST);
    set_flag(p, "up", !straight || id_of(above(p)) != ID_AIR);
}

static void derive_pane(const place *p) {
    for (side s = SOUTH; s < SIDES; s++) {
        bti_legacy_block other = beside(p, s, 0);
        set_flag(p, side_names[s], ID_IN(id_of(other), PANE_IDS, GLASS_IDS) || holds(other, s));
    }
}

static void derive_gate(const place *p) {
    side front = facing(p->block);
    set_flag(p, "in_wall",
             id_of(beside(p, turned(front, 1), 0)) == ID_WALL || id_of(beside(p, turned(front, 3), 0)) == ID_WALL);
}

// The way that the stairs on that side face, if they are in the same half; else SIDES.
static side stairs_beside(const place *p, side towards) {
    bti_legacy_block other = beside(p, towards, 0);
    return is_stairs(id_of(other)) && (other & 4) == (p->block & 4) ? facing(other) : SIDES;
}

// Stairs turn a corner with those behind or before them, unless that would break a straight run.
static void derive_stairs(const place *p) {
    side own = facing(p->block), left = turned(own, 3);
    side behind = stairs_beside(p, own), before = stairs_beside(p, turned(own, 2));
    if (behind != SIDES && behind % 2 != own % 2 && stairs_beside(p, turned(behind, 2)) != own)
        set(p, "shape", behind == left ? "outer_left" : "outer_right");
    else if (before != SIDES && before % 2 != own % 2 && stairs_beside(p, before) != own)
        set(p, "shape", before == left ? "inner_left" : "inner_right");
}

// The lower half knows the facing and whether the door is open; the upper one knows the hinge and the power.
static void derive_door(const place *p) {
    bool is_upper = p->block & 8;
    bti_legacy_block lower = is_upper ? below(p) : p->block, upper = is_upper ? p->block : above(p);
    if (id_of(lower) != id_of(upper) || lower & 8 || !(upper & 8))
        return;
    start_from(p, lower);
    set(p, "half", is_upper ? "upper" : "lower");
    set(p, "hinge", upper & 1 ? "right" : "left");
    set_flag(p, "powered", upper & 2);
}

static void derive_double_plant(const place *p) {
    if (p->block & 8 && id_of(below(p)) == ID_DOUBLE_PLANT)
        start_from(p, below(p) | 8);
}

static void derive_snowy(const place *p) {
    set_flag(p, "snowy", ID_IN(id_of(above(p)), ID_SNOW_LAYER, ID_SNOW_BLOCK));
}

static bool takes_wire(bti_legacy_block block, side towards) {
    unsigned id = id_of(block);
    if (ID_IN(id, REPEATER_IDS))
        return facing(block) % 2 == towards % 2;
    return id == ID_OBSERVER ? facing(block) == towards : ID_IN(id, ID_WIRE, POWER_SOURCE_IDS);
}

static void derive_wire(const place *p) {
    bool covered = is_opaque_cube(id_of(above(p)));
    for (side s = SOUTH; s < SIDES; s++) {
        bti_legacy_block other = beside(p, s, 0);
        if (takes_wire(other, s) || (!is_opaque_cube(id_of(other)) && id_of(beside(p, s, -1)) == ID_WIRE))
            set(p, side_names[s], "side");
        else if (!covered && has_full_top(other) && id_of(beside(p, s, 1)) == ID_WIRE)
            set(p, side_names[s], bti_legacy_is_cube(id_of(other)) ? "up" : "side");
    }
}

static void derive_repeater(const place *p) {
    for (int quarters = 1; quarters < SIDES; quarters += 2) {
        side s = turned(facing(p->block), quarters);
        bti_legacy_block other = beside(p, s, 0);
        if (ID_IN(id_of(other), REPEATER_IDS, COMPARATOR_IDS) && facing(other) == s &&
            bti_text_is(bti_state_property(bti_legacy_state(other), "powered"), "true"))
            set_flag(p, "locked", true);
    }
}

static void derive_tripwire(const place *p) {
    for (side s = SOUTH; s < SIDES; s++) {
        bti_legacy_block other = beside(p, s, 0);
        set_flag(p, side_names[s],
                 id_of(other) == ID_TRIPWIRE || (id_of(other) == ID_TRIPWIRE_HOOK && facing(other) == turned(s, 2)));
    }
}

static void derive_chest(const place *p) {
    for (int quarters = 1; quarters < SIDES; quarters += 2) {
        bti_legacy_block other = beside(p, turned(facing(p->block), quarters), 0);
        if (id_of(other) == id_of(p->block) && facing(other) == facing(p->block))
            set(p, "type", quarters == 1 ? "left" : "right");
    }
}

static void derive_stem(const place *p) {
    bool melon = id_of(p->block) == ID_MELON_STEM;
    for (side s = SOUTH; s < SIDES && (p->block & 7) == 7; s++)
        if (id_of(beside(p, s, 0)) == (melon ? ID_MELON : ID_PUMPKIN))
            snprintf(p->state, BT_DERIVED_STATE_SIZE, "minecraft:attached_%s_stem[facing=%s]",
                     melon ? "melon" : "pumpkin", side_names[s]);
}

// Every pumpkin had a face. The game's upgrade takes those on grass or dirt for grown ones, which have none.
static void derive_pumpkin(const place *p) {
    if (id_of(below(p)) == ID_GRASS_BLOCK || below(p) == ID_DIRT << 4)
        snprintf(p->state, BT_DERIVED_STATE_SIZE, "minecraft:pumpkin");
}

static void derive_vine(const place *p) {
    set_flag(p, "up", is_opaque_cube(id_of(above(p))) || ID_IN(id_of(above(p)), LEAVES_IDS));
}

static void derive_chorus_plant(const place *p) {
    for (side s = SOUTH; s < SIDES; s++)
        set_flag(p, side_names[s], ID_IN(id_of(beside(p, s, 0)), CHORUS_IDS));
    set_flag(p, "up", ID_IN(id_of(above(p)), CHORUS_IDS));
    set_flag(p, "down", ID_IN(id_of(below(p)), CHORUS_IDS, ID_END_STONE));
}

static bool burns(bti_legacy_block block) {
    return ID_IN(id_of(block), FLAMMABLE_IDS);
}

// Fire with nothing under it clings to what burns.
static void derive_fire(const place *p) {
    if (has_full_top(below(p)) || burns(below(p)))
        return;
    for (side s = SOUTH; s < SIDES; s++)
        set_flag(p, side_names[s], burns(beside(p, s, 0)));
    set_flag(p, "up", burns(above(p)));
}

// Before 1.7 a portal did not store its axis.
static void derive_portal(const place *p) {
    if ((p->block & 3) == 0 && (id_of(beside(p, SOUTH, 0)) == ID_PORTAL || id_of(beside(p, NORTH, 0)) == ID_PORTAL))
        set(p, "axis", "z");
}

static void derive_bed(const place *p) {
    const bti_tag *color = entity_field(p, "color"); // From 1.12 on.
    if (color)
        set_dye(p, bti_tag_int(color, 0));
}

static void derive_banner(const place *p) {
    set_dye(p, 15 - (bti_tag_int(entity_field(p, "Base"), 15) & 15));
}

static void derive_note_block(const place *p) {
    int32_t note = bti_tag_int(entity_field(p, "note"), 0);
    set_number(p, "note", BT_CLAMP(note, 0, 24));
    set_flag(p, "powered", bti_tag_int(entity_field(p, "powered"), 0));
}

static void derive_skull(const place *p) {
    static const char *const mobs[] = {"skeleton", "wither_skeleton", "zombie", "player", "creeper", "dragon"};
    uint32_t mob = bti_tag_int(entity_field(p, "SkullType"), 0);
    mob = mob < BT_COUNT(mobs) ? mob : 0;
    const char *noun = mob < 2 ? "skull" : "head";
    side front = facing(p->block);
    if (front == SIDES)
        snprintf(p->state, BT_DERIVED_STATE_SIZE, "minecraft:%s_%s[rotation=%d]", mobs[mob], noun,
                 bti_tag_int(entity_field(p, "Rot"), 0) & 15);
    else
        snprintf(p->state, BT_DERIVED_STATE_SIZE, "minecraft:%s_wall_%s[facing=%s]", mobs[mob], noun,
                 side_names[front]);
}

// Before 1.7 the data told the plant. Then a block entity did: by its id, and from 1.8 on by its name.
static void derive_flower_pot(const place *p) {
    const bti_tag *item = entity_field(p, "Item");
    if (!item)
        return;
    bti_text name = bti_without_namespace(bti_tag_text(item));
    unsigned id = name.chars ? bti_legacy_id(name.chars, name.length) : bti_tag_int(item, 0);
    unsigned data = id == ID_TALL_GRASS ? 2 : bti_tag_int(entity_field(p, "Data"), 0) & 15; // Only a fern fits.
    start_from(p, ID_FLOWER_POT << 4);
    if (ID_IN(id, POTTED_IDS)) {
        const char *plant = strchr(bti_legacy_state((bti_legacy_block)(id << 4 | data)), ':') + 1;
        snprintf(p->state, BT_DERIVED_STATE_SIZE, "minecraft:potted_%.*s", (int)strcspn(plant, "["), plant);
    }
}

typedef void rule(const place *p);

static rule *rule_for(bti_legacy_block block) {
    static rule *const rules[BT_LEGACY_GAME_IDS] = {
        [ID_GRASS_BLOCK] = derive_snowy,
        [ID_MYCELIUM] = derive_snowy,
        [ID_NOTE_BLOCK] = derive_note_block,
        [ID_BED] = derive_bed,
        [ID_FIRE] = derive_fire,
        [ID_CHEST] = derive_chest,
        [ID_TRAPPED_CHEST] = derive_chest,
        [ID_WIRE] = derive_wire,
        [ID_PUMPKIN] = derive_pumpkin,
        [ID_PORTAL] = derive_portal,
        [ID_PUMPKIN_STEM] = derive_stem,
        [ID_MELON_STEM] = derive_stem,
        [ID_VINE] = derive_vine,
        [ID_NETHER_BRICK_FENCE] = derive_fence,
        [ID_TRIPWIRE] = derive_tripwire,
        [ID_WALL] = derive_wall,
        [ID_FLOWER_POT] = derive_flower_pot,
        [ID_SKULL] = derive_skull,
        [ID_DOUBLE_PLANT] = derive_double_plant,
        [ID_BANNER] = derive_banner,
        [ID_WALL_BANNER] = derive_banner,
        [ID_CHORUS_PLANT] = derive_chorus_plant,
    };
    unsigned id = id_of(block);
    if (id == ID_DIRT) // Of which podzol takes snow.
        return bti_state_property(bti_legacy_state(block), "snowy").chars ? derive_snowy : NULL;
    return rules[id]                     ? rules[id]
           : is_stairs(id)               ? derive_stairs
           : is_gate(id)                 ? derive_gate
           : ID_IN(id, WOODEN_FENCE_IDS) ? derive_fence
           : ID_IN(id, PANE_IDS)         ? derive_pane
           : ID_IN(id, DOOR_IDS)         ? derive_door
           : ID_IN(id, REPEATER_IDS)     ? derive_repeater
                                         : NULL;
}

bool bti_derive_state(const bti_legacy_world *world, const int32_t at[3], bti_legacy_block block,
                      char out[BT_DERIVED_STATE_SIZE]) {
    rule *derive = rule_for(block);
    if (!derive)
        return false;
    const place p = {world, at, block, out};
    start_from(&p, block);
    derive(&p);
    return true;
}
