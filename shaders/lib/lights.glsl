// Sampling block lights.
//
// Each section lists its lights and their total power, so an edit changes one list and nothing else. A point draws
// candidates from the sections around it, and keeps one in a reservoir by its likely contribution. The cost does not
// depend on the number of lights. Lights further off are found by paths alone.
//
// The ray then aims at the box around the light's glowing texels, and takes whatever of that light it hits. That is
// exact for any shape, slope or animation.
#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL
#include "lib/hit.glsl"
#include "lib/light_grid.glsl"
#include "lib/sampler.glsl"

const float GOLDEN_RATIO = 0.618034;
// Of the sections' weights, as displayed. Lights that could hardly show, as most cannot by day, get few candidates.
const float WEIGHT_PER_CANDIDATE = 0.05;

struct Light {
    uint entry;
    ivec3 cell;
};

// Which of the three faces that look towards `offset` can shine.
vec3 open_faces(uint entry, vec3 offset) {
    uvec3 face = uvec3(0, 2, 4) + uvec3(greaterThan(offset, vec3(0)));
    return entry_kind(entry) == KIND_QUADS ? vec3(1) : vec3(uvec3(entry_faces(entry)) >> face & 1u);
}

// A guess at what a light gives a point. It is 0 only where the light gives nothing.
float light_worth(Light light, float power, vec3 position, vec3 normal, float through) {
    vec3 offset = position - vec3(light.cell) - 0.5;
    float distance2 = dot(offset, offset), inverse = inversesqrt(distance2 + 1e-4),
          cosine = -dot(offset, normal) * inverse;
    float shown = entry_kind(light.entry) == KIND_QUADS ? 0.25
                                                        : dot(open_faces(light.entry, offset), abs(offset) * inverse) /
                                                              float(bitCount(entry_faces(light.entry)));
    return power * shown * (clamp(cosine + 0.9 * inverse, 0, 1) + through + 1e-3) / (distance2 + 0.25);
}

// Stands for the chance of picking a given light of a section, in the weights of multiple importance sampling.
// Resampling has no closed density, but any stand-in is unbiased as long as both techniques use the same one.
float nominal_chance(ivec3 section, vec3 position, float total) {
    uint slot = grid_slot(grid_cell(section));
    float lights = float(Sections(frame.sections).at[slot].light_count);
    return min(float(frame.light_candidates) * section_weight(slot, section, position, 1) / (total * lights), 1);
}

struct LightChoice {
    Light light;
    float weight; // In place of one over its chance; 0 if there is no light.
    float nominal_chance;
    float total; // Of the sections' weights.
};

// The lights of a section.
struct LightList {
    Words words;
    uint first, count, small_count;
    ivec3 corner;
};

LightList light_list(ivec3 section) {
    Sections sections = Sections(frame.sections);
    uint slot = grid_slot(grid_cell(section));
    return LightList(Words(sections.at[slot].words), sections.at[slot].lights, sections.at[slot].light_count,
                     small_light_count(slot), section * 16);
}

// The light at `u` along one of the list's two parts, its power, and that part's length. The parts are its halves, or
// the small lights and the rest where those are fewer: a torch by a lake of lava would hardly ever be drawn.
Light listed_light(LightList list, bool second, float u, out float power, out float length_) {
    float count = float(list.count), split = float(list.small_count);
    split = split > 0 ? min(split, count / 2) : count / 2;
    length_ = second ? count - split : split;
    float along = (second ? split : 0) + u * length_;
    uint at = list.first + 2u * min(uint(FLOOR_TO_INT(along)), list.count - 1u);
    uint place = list.words.at[at + 1u];
    power = uintBitsToFloat(place & LIGHT_POWER_MASK);
    return Light(list.words.at[at], list.corner + bounds_low(place));
}

// `shown` is the factor from the light that falls on the point to the picture as displayed.
LightChoice choose_light(vec3 position, vec3 normal, float through, float shown, vec2 u) {
    LightChoice choice = LightChoice(Light(0u, ivec3(0)), 0, 0, 0);
    if (frame.light_candidates == 0u)
        return choice;
    ivec3 cell = light_cell_at(position);
    bool tabled = in_light_grid(cell);
    uint count = (frame.light_candidates + 1u) / 2u;
    SectionDraws drawn = SectionDraws(uvec4(0), vec4(0), table_total(cell_table(cell)));
    if (!tabled)
        drawn = draw_by_weighing(position, u.x, min(count, 4u));
    choice.total = drawn.total;
    if (!(choice.total > 0))
        return choice;

    if (tabled)
        count = uint(FLOOR_TO_INT(clamp(ceil(choice.total * shown / (2 * WEIGHT_PER_CANDIDATE)), 1, count)));
    else if (count > 4u)
        count = count + 3u & ~3u; // The four drawn sections take equal turns.
    float sum = 0, kept_worth = 0, keep = u.y, start = random();
    uint i = 0u;
    [[dont_unroll]] do {
        ivec3 section = nearby_section(cell, drawn.indices.x);
        float chance = drawn.weights.x / choice.total;
        drawn.indices = drawn.indices.yzwx;
        drawn.weights = drawn.weights.yzwx;
        if (tabled)
            section = draw_section(cell, vec2((float(i) + u.x) / float(count), random()), chance);
        LightList list = light_list(section);
        float along = fract(start + float(i) * GOLDEN_RATIO);
        [[unroll]] for (int half_ = 0; half_ < 2; half_++) {
            float power, length_;
            Light light = listed_light(list, half_ == 1, along, power, length_);
            float worth = light_worth(light, power, position, normal, through), weight = worth * length_ / chance;
            if (weight > 0) {
                // `keep` stays evenly spread over the sum, so that one number serves for all the choices.
                float place = keep * (sum + weight);
                bool takes = place < weight || kept_worth == 0;
                choice.light = takes ? light : choice.light;
                kept_worth = takes ? worth : kept_worth;
                keep = min((takes ? place : place - weight) / (takes ? weight : max(sum, 1e-30)), 0.9999999);
                sum += weight;
            }
        }
    } while (++i < count);
    if (sum > 0) {
        choice.weight = sum / (float(count) * kept_worth);
        choice.nominal_chance = nominal_chance(choice.light.cell >> 4, position, choice.total);
    }
    return choice;
}

// A light's box, relative to a point.
struct LightBox {
    vec3 low, high;
    vec3 cones; // For each axis, the area of the face that looks at the point, times the point's height above it.
};

LightBox light_box(Light light, vec3 position) {
    uint shape = light.entry & ENTRY_SHAPE_MASK;
    vec3 corner = vec3(light.cell) - position;
    float padding = entry_kind(light.entry) == KIND_QUADS ? 1e-3 : 0;
    vec3 low = corner + Shapes(frame.shapes).at[shape].glow_low - padding;
    vec3 high = corner + Shapes(frame.shapes).at[shape].glow_high + padding, size = high - low;
    return LightBox(low, high, size.yzx * size.zxy * max(max(low, -high), 0) * open_faces(light.entry, -high));
}

// A direction through the box, with its density by solid angle in w; 0 if no face looks at the point.
vec4 sample_light_box(LightBox box, vec2 u) {
    float total = box.cones.x + box.cones.y + box.cones.z, along = u.x * total;
    if (total <= 0)
        return vec4(0);
    bvec3 axis = bvec3(along < box.cones.x, false, along >= box.cones.x + box.cones.y && box.cones.z > 0);
    axis.y = !axis.x && !axis.z;
    u.x = axis.x   ? along / box.cones.x
          : axis.y ? (along - box.cones.x) / max(box.cones.y, 1e-20)
                   : (total - along) / box.cones.z;
    vec3 point = mix(box.low, box.high, axis.x ? vec3(0, u) : axis.y ? vec3(u.x, 0, u.y) : vec3(u, 0));
    point = mix(point, mix(box.high, box.low, greaterThan(box.low, vec3(0))), axis);
    float distance = length(point);
    return vec4(point / distance, distance * distance * distance / total);
}

float light_box_density(LightBox box, vec3 direction) {
    vec3 inverse = 1 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
    vec3 near = min(box.low * inverse, box.high * inverse), far = max(box.low * inverse, box.high * inverse);
    float t = max3(near), cone = t == near.x ? box.cones.x : t == near.y ? box.cones.y : box.cones.z;
    return t > 0 && t <= min3(far) * 1.00001 && cone > 0 ? t * t * t / (box.cones.x + box.cones.y + box.cones.z) : 0;
}

// The block that a hit belongs to, which for an overhang is not the cell that it was found in.
Light light_of(gpu_hit hit) {
    return Light(hit.entry, hit_cell(hit) + (entry_kind(hit.entry) == KIND_QUADS ? ivec3(round(shape_shift(hit.extra)))
                                                                                 : ivec3(0)));
}

// The nominal density with which light sampling at `position` would have gone where a path went by itself.
float light_density(gpu_hit hit, vec3 position, vec3 direction, float total) {
    Light light = light_of(hit);
    ivec3 section = light.cell >> 4;
    uint cell = grid_cell(section);
    if (total <= 0 || (cell & GRID_LIGHTS) == 0u ||
        Shapes(frame.shapes).at[hit.entry & ENTRY_SHAPE_MASK].light_power <= 0)
        return 0;
    ivec3 from = light_cell_at(position);
    if (sections_apart(section, from) > (in_light_grid(from) && small_light_count(grid_slot(cell)) > 0u ? 2 : 1))
        return 0;
    return nominal_chance(section, position, total) *
           light_box_density(light_box(light, position), direction);
}

#endif
