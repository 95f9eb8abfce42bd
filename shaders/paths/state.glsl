// A path between the stages of the path tracer. shared/paths.h has the layout.
//
//   eye      follows the view ray through water and glass, without any chance, to the first opaque surface: that is
//            what the denoiser works on. A second path starts with what one of the surfaces on the way sends back.
//   shade    samples lights and a new direction at a surface, and queues the rays. It traces nothing.
//   shadow   weakens a sampled light by what lies in its way.
//   bounce   traces the new direction, adds what it finds, and queues the path for the next round if it goes on.
//
// Shadow and bounce rays are traced at the same time, so they write different planes. No two invocations ever write
// one slot, and a queue's order therefore changes nothing in the picture.
//
// Once a path has been scattered it goes through water and glass unbent, with their Fresnel loss and absorption.
// Shadow rays can then agree with it exactly. For level water and flat glass the energy is right. Caustics come from a
// map.
#ifndef STATE_GLSL
#define STATE_GLSL
#include "lib/launch.glsl"

#include "lib/hit.glsl"
#include "lib/signal.glsl"

OUTPUT(Queues, gpu_queue, 16);

const uint PATH_BOUNCES = 127u;
const uint PATH_SPECULAR = 128u; // What it finds goes to the specular signal.
const uint PATH_ON_FILM = 256u;  // It is scattered at a translucent surface.
const uint PATH_LAYERED = 512u;  // The view ray has passed water or glass.
const uint PATH_WET = 1024u;     // The surface that is seen lies under open sky, in rain.
const uint PATH_TRAINS = 2048u;  // It takes a sample for the radiance cache.
const uint PATH_GLITTERS = 4096u; // It is the view ray, mirrored by open water.

struct Path {
    vec3 origin, direction;
    vec3 throughput;
    uint medium;
    float width, spread; // Of the ray's cone: at its origin, and for each block.
    uint flags;
};

uint bounces_of(Path path) {
    return path.flags & PATH_BOUNCES;
}

uint slot_index(uint plane, uint slot) {
    return plane * 2u * frame.band_pixels + slot;
}

#define PLANE(plane, slot) Uvec4sOut(frame.path_planes).at[slot_index(plane, slot)]
#define WORD(array, slot) WordsOut(frame.path_words).at[slot_index(array, slot)]
#define PIXEL_PLANE(plane, slot) Uvec4sOut(frame.pixel_planes).at[(plane) * frame.band_pixels + (slot)]

uint pixel_slot(ivec2 pixel) {
    return pixel_index(pixel - ivec2(0, push.first_row), frame.size);
}

uint reflection_slot(uint slot) {
    return slot + frame.band_pixels;
}

bool is_reflection(uint slot) {
    return slot >= frame.band_pixels;
}

ivec2 slot_pixel(uint slot) {
    slot -= is_reflection(slot) ? frame.band_pixels : 0u;
    uint row = uint(FLOOR_TO_INT((float(slot) + 0.5) / float(frame.size.x)));
    return ivec2(slot - row * frame.size.x, row + push.first_row);
}

// `stage` tells the stages of one round apart.
void resume_sampler(uint slot, uint stage) {
    start_sampler(slot_pixel(slot), push.index);
    fork_sampler((stage << 8 | push.round) * 2u + uint(is_reflection(slot)));
}

// Half floats would lose a throughput that deep water has weakened, and a pixel's narrow cone.
const float THROUGHPUT_SCALE = 256, CONE_SCALE = 64;

// All but the ray.
void store_state(uint slot, Path path) {
    vec3 throughput = path.throughput * THROUGHPUT_SCALE;
    PLANE(PLANE_STATE, slot) =
        uvec4(pack_halves(throughput.rg), pack_halves(vec2(throughput.b, path.spread * CONE_SCALE)),
              pack_halves(vec2(path.width * CONE_SCALE, 0)) | path.flags << 16, path.medium);
}

Path load_state(uint slot, vec3 origin, vec3 direction) {
    uvec4 bits = PLANE(PLANE_STATE, slot);
    vec2 second = unpackHalf2x16(bits.y);
    return Path(origin, direction, vec3(unpackHalf2x16(bits.x), second.x) / THROUGHPUT_SCALE, bits.w,
                unpackHalf2x16(bits.z).x / CONE_SCALE, second.y / CONE_SCALE, bits.z >> 16);
}

// How a direction was drawn, for multiple importance sampling.
struct Draw {
    float density;     // 0 after a mirror.
    float light_total; // As in LightChoice.
};

void store_departure(uint slot, Path path, Draw draw) {
    PLANE(PLANE_RAY, slot) = pack_ray(path.origin, path.direction);
    PLANE(PLANE_HIT, slot).xy = floatBitsToUint(vec2(draw.density, draw.light_total));
    store_state(slot, path);
}

Draw load_draw(uint slot) {
    vec2 values = uintBitsToFloat(PLANE(PLANE_HIT, slot).xy);
    return Draw(values.x, values.y);
}

// Moves the path up to its hit. A miss stays where it is, and keeps its exact direction in place of the hit.
void store_arrival(uint slot, Path path, Hit hit) {
    uvec4 what = uvec4(hit.what.entry, hit.what.extra, hit.what.cell_xz, hit.what.cell_y_quad);
    if (missed(hit)) {
        what.yzw = floatBitsToUint(path.direction);
    } else {
        path.origin += path.direction * hit.t;
        path.width += path.spread * hit.t;
    }
    PLANE(PLANE_RAY, slot) = pack_ray(path.origin, path.direction);
    PLANE(PLANE_HIT, slot) = what;
    store_state(slot, path);
}

Path load_arrival(uint slot, out Hit hit) {
    uvec4 ray = PLANE(PLANE_RAY, slot), what = PLANE(PLANE_HIT, slot);
    hit = Hit(gpu_hit(what.x, what.y, what.z, what.w), 0);
    return load_state(slot, packed_origin(ray), missed(hit) ? uintBitsToFloat(what.yzw) : packed_direction(ray));
}

// Adaptive sampling has stopped it.
bool has_converged(uint index) {
    return frame.noise_limit > 0 && Colors(frame.progress).at[index].w > 0;
}

void enqueue(uint queue, uint round_, uint slot) {
    Queues queues = Queues(frame.queues);
    uint counter = round_ * QUEUE_COUNT + queue, place = atomicAdd(queues.at[counter].count, 1u);
    WORD(queue, place) = slot;
    if (place % GROUP_LANES != 0u)
        return;
    atomicAdd(queues.at[counter].groups, 1u);
    if (place == 0u)
        queues.at[counter].height = queues.at[counter].depth = queues.at[counter].groups_y =
            queues.at[counter].groups_z = 1u;
}

// This invocation's slot from `push.queue`. Returns false past the queue's end.
bool dequeue(out uint slot) {
    bool within = LAUNCH_INDEX < Queues(frame.queues).at[push.round * QUEUE_COUNT + push.queue].count;
    slot = within ? WORD(push.queue, LAUNCH_INDEX) : 0u;
    return within;
}

#endif
