// What a ray hit, and the geometry that tracing and shading share.
#ifndef HIT_GLSL
#define HIT_GLSL
#include "lib/frame.glsl"

struct Hit {
    gpu_hit what;
    float t;
};

const uint NO_HIT = 0xffffffffu;
const gpu_hit NOTHING = gpu_hit(NO_HIT, 0u, 0u, 0u);

bool missed(Hit hit) {
    return hit.what.entry == NO_HIT;
}

bool lets_light_through(Hit hit) {
    return (hit.what.entry & HIT_TRANSLUCENT) != 0u;
}

bool on_mesh(gpu_hit hit) {
    return MESHES && (hit.entry & ENTRY_MESH) != 0u;
}

bool is_moving(Hit hit) {
    return !missed(hit) && on_mesh(hit.what) && Instances(frame.instances).at[hit.what.cell_y_quad].moving != 0u;
}

uint entry_kind(uint entry) {
    return entry >> ENTRY_KIND_SHIFT & 3u;
}

uint entry_faces(uint entry) {
    return entry >> ENTRY_FACES_SHIFT & 63u;
}

uint entry_quad(uint entry, uint quad) {
    return (entry & ENTRY_SHAPE_MASK) + 1u + quad;
}

gpu_hit make_hit(uint entry, uint extra, ivec3 cell, uint quad) {
    uvec3 bits = uvec3(cell) & 0xffffu;
    return gpu_hit(entry, extra, bits.x | bits.z << 16, bits.y | quad << 16);
}

uint hit_level(gpu_hit hit) {
    return FAR && !on_mesh(hit) ? hit.cell_y_quad >> HIT_LEVEL_SHIFT : 0u;
}

bool on_far(gpu_hit hit) {
    return hit_level(hit) != 0u;
}

// Blocks from the corner that a level's cells count from to the frame's origin.
ivec3 level_offset(uint level) {
    return frame.far_terrain.origin.xyz & (16 << level) - 1;
}

// In cells of the hit's level.
ivec3 stored_cell(gpu_hit hit) {
    return ivec3(hit.cell_xz << 16, hit.cell_y_quad << 16, hit.cell_xz) >> 16;
}

// Its lowest block.
ivec3 hit_cell(gpu_hit hit) {
    return FAR ? (stored_cell(hit) << hit_level(hit)) - level_offset(hit_level(hit)) : stored_cell(hit);
}

uint hit_quad(gpu_hit hit) {
    return (hit.cell_y_quad ^ hit_level(hit) << HIT_LEVEL_SHIFT) >> 16;
}

uint piece_kind(uint piece) {
    return piece >> PIECE_KIND_SHIFT & 7u;
}

// Of its bottom and its top, in blocks from the cell's floor.
vec2 piece_heights(uint piece) {
    bool calm = piece_kind(piece) == FAR_WATER && (piece >> PIECE_SIDE_COVER_SHIFT & 8u) != 0u;
    return vec2(piece & 31u, piece >> PIECE_TOP_SHIFT & 31u) + vec2(0, calm ? 1 - FAR_WATER_DROP : 1);
}

// Surfaces in one plane are ordered by moving their distances apart by fractions of this: quads come first, then
// the fronts of cubes and fluids, then the backs of media. So an opaque face always wins against the end of a lake.
float tie_gap(float t) {
    return 1e-4 + t * 2e-6;
}

// Where a ray goes on from after a translucent hit.
float just_after(float t) {
    return t + 2 * tie_gap(t);
}

vec3 safe_inverse(vec3 direction) {
    return 1 / mix(direction, vec3(1e-20), lessThan(abs(direction), vec3(1e-20)));
}

vec3 shape_shift(uint extra) {
    return vec3(ivec3(extra << 22, extra << 12, extra << 2) >> 22) / SHIFT_UNITS;
}

// The heights at (x, z) = 00, 10, 01, 11.
vec4 fluid_corners(uint extra) {
    return vec4(uvec4(extra) >> uvec4(0, 6, 12, 18) & 63u) / FLUID_UNITS;
}

// How the height grows along x and z, in the triangle of the top that has x >= z or in the other.
vec2 fluid_slope(vec4 corners, bool x_half) {
    return x_half ? corners.yw - corners.xy : corners.wz - corners.zx;
}

vec3 face_normal(uint face) {
    return vec3(equal(uvec3(face >> 1), uvec3(0, 1, 2))) * ((face & 1u) != 0u ? 1.0 : -1.0);
}

// The (a, b) of a point on a cube's face.
vec2 face_point(vec3 point, uint face) {
    return face < 2u ? point.yz : face < 4u ? point.zx : point.xy;
}

vec2 quad_point(uint quad, vec3 point) {
    return vec2(dot(Quads(frame.shapes).at[quad].a, vec4(point, 1)),
                dot(Quads(frame.shapes).at[quad].b, vec4(point, 1)));
}

vec2 quad_uv(uint quad, vec2 ab) {
    vec4 matrix = Quads(frame.shapes).at[quad].uv_matrix;
    ab = clamp(ab, 1e-4, 1 - 1e-4);
    return Quads(frame.shapes).at[quad].uv_origin + ab.x * matrix.xy + ab.y * matrix.zw;
}

uint texel_index(uvec2 size, vec2 uv) {
    uvec2 at = min(uvec2(FLOOR_TO_INT(clamp(uv, 0, 1) * vec2(size))), size - 1u);
    return at.y * size.x + at.x;
}

const uint COVER_NONE = 0u, COVER_PARTIAL = 1u, COVER_FULL = 2u;

// Always from the full-size texture: averaged alpha is what makes far leaves thin out.
uint texel_cover(uint quad, uint flags, uint entry, vec2 uv) {
    uint map = Quads(frame.shapes).at[quad].texture_index * MAP_COUNT;
    uint size = Bitmaps(frame.bitmaps).at[map].size, first = Bitmaps(frame.bitmaps).at[map].frame;
    uint alpha = Words(frame.texels).at[first + texel_index(uvec2(size & 0xffffu, size >> 16), uv)] >> 24;
    if ((flags & QUAD_CUTOUT) != 0u)
        return alpha >= 128u ? COVER_FULL : COVER_NONE;
    return alpha >= 250u ? COVER_FULL : alpha > 5u || (entry & ENTRY_CLEAR) != 0u ? COVER_PARTIAL : COVER_NONE;
}

uint quad_cover(uint quad, uint flags, uint entry, vec2 ab) {
    if ((flags & (QUAD_CUTOUT | QUAD_TRANSLUCENT)) == 0u)
        return COVER_FULL;
    return texel_cover(quad, flags, entry, quad_uv(quad, ab));
}

#endif
