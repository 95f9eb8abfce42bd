// What is not a block: meshes, their instances, and lights that have no surface.
// The renderer must have been created with `meshes`. Meshes share the materials and the light of the blocks.
// Their instances are in a small TLAS of their own, so moving them never rebuilds the world's.
#pragma once

#include <bricktrace/renderer.h>

BT_BEGIN_DECLS

enum {
    BT_MAX_MESH_PIECES = 1 << 23, // Triangles, or exact shapes, of one mesh.
    BT_MAX_INSTANCES = 1 << 15,
    BT_MAX_LIGHTS = 64,
};

typedef enum bt_finish_kind {
    BT_FINISH_DIFFUSE,
    BT_FINISH_METAL,
    BT_FINISH_GLASS, // For closed meshes, whose fronts face outwards.
} bt_finish_kind;

// The material of a mesh's surface. Every surface can be seen from both sides.
typedef struct bt_finish_desc {
    bt_finish_kind kind;
    bt_color color;     // Multiplies the texture. Glass has it at a thickness of one block.
    bt_texture texture; // Repeats. Its alpha cuts holes, or makes the surface translucent. LabPBR maps apply.
    float roughness;    // GGX alpha, 0 to 1: a metal's fuzz, or glass's frosting.
    float index;        // Of refraction, 1 to 3. Default 1.5.
    float emission[3];  // Linear radiance, multiplied by the texture. White ground at noon is about 1.
} bt_finish_desc;

typedef uint32_t bt_finish; // Lasts as long as the world. 0 is plain white.

// Safe from any thread. Equal descriptions give the same finish.
bt_result bt_world_add_finish(bt_world *world, const bt_finish_desc *desc, bt_finish *out, bt_error *error);

typedef struct bt_vertex {
    float position[3];
    float normal[3]; // For smooth shading. All 0: flat.
    float uv[2];     // From the texture's top left corner.
    float motion[3]; // Where it was in the last frame, less where it is; up to 2 each way.
} bt_vertex;

typedef struct bt_triangle {
    uint32_t vertices[3]; // Anticlockwise seen from the front.
    bt_finish finish;
    bt_color color; // Multiplies the finish's.
} bt_triangle;

typedef struct bt_sphere {
    float centre[3], radius;
    bt_finish finish;
} bt_sphere;

// What a straight line sweeps out around the Y axis: a piece of a cylinder, a cone or a flat ring. A cylinder, a tube
// or any turned profile is a few of these. The front faces away from the axis where the line rises, so a solid's
// profile runs from the middle of its bottom, outwards, up, and back to the middle of its top.
typedef struct bt_band {
    float from[2], to[2];               // Distance from the axis, and height.
    float from_normal[2], to_normal[2]; // Outwards and up, for smooth shading. All 0: the line's own.
    bt_finish finish;
} bt_band;

// Either triangles, or exact shapes. Textures wrap once around exact shapes.
typedef struct bt_mesh_desc {
    const bt_vertex *vertices;
    uint32_t vertex_count;
    const bt_triangle *triangles;
    uint32_t triangle_count;
    const bt_sphere *spheres;
    uint32_t sphere_count;
    const bt_band *bands;
    uint32_t band_count;
    bool changes_often; // It is replaced in most frames, so a quick build counts for more than a quick trace.
} bt_mesh_desc;

typedef uint32_t bt_mesh; // 0 is none.

// Makes a mesh if `*mesh` is 0, and otherwise replaces that one. It may be empty. The next frame builds it.
// Its finishes are those of the renderer's world, and bt_renderer_set_world removes every mesh.
bt_result bt_renderer_set_mesh(bt_renderer *renderer, const bt_mesh_desc *desc, bt_mesh *mesh, bt_error *error);
void bt_renderer_remove_mesh(bt_renderer *renderer, bt_mesh *mesh);

typedef struct bt_pose {
    double position[3]; // Of the mesh's origin, in the world.
    float matrix[3][3]; // Turns and scales it: world = position + matrix[row] . point. All 0: neither.
} bt_pose;

// bt_frame lists these anew for each frame.
struct bt_instance_desc {
    bt_mesh mesh;
    bt_pose pose;
    bool moved; // It was at `previous` in the last frame.
    bt_pose previous;
    // The host draws it: it casts shadows and shows in reflections, but is not in the picture or the depth itself,
    // not even behind water or glass.
    bool host_drawn;
    // The opposite: it is in the picture, but casts no shadow and is not reflected. For rain, or the viewer's hand.
    bool view_only;
    // Rays pass through its triangles from behind, so light reaches what lies within it: the viewer's own head.
    bool one_sided;
};

typedef enum bt_light_kind {
    BT_LIGHT_POINT,
    BT_LIGHT_SPOT,
    BT_LIGHT_DIRECTIONAL,
} bt_light_kind;

// It lights surfaces, but cannot itself be seen.
struct bt_light {
    bt_light_kind kind;
    double position[3];
    float direction[3]; // In which a spot or a directional light shines.
    // Linear irradiance on a surface that faces it, from a distance of one block unless it is directional.
    // The sun at noon gives about 3.
    float intensity[3];
    float radius;        // Softens shadows: blocks, or for a directional light degrees.
    float cone, feather; // Degrees from a spot's axis to its edge, and over how many of them it fades.
};

BT_END_DECLS
