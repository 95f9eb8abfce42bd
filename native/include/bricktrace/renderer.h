// Traces a world. To record into a host's command buffer, see vulkan.h.
// Calls on one renderer must not overlap, but may come from different threads.
#pragma once

#include <bricktrace/device.h>
#include <bricktrace/environment.h>
#include <bricktrace/world.h>

BT_BEGIN_DECLS

typedef struct bt_renderer bt_renderer;
typedef struct bt_instance_desc bt_instance_desc; // In mesh.h, as is the next.
typedef struct bt_light bt_light;

enum {
    BT_MAX_IMAGE_SIDE = 16384,
    BT_MAX_IMAGE_PIXELS = 1 << 26,
    BT_MAX_TILED_SIDE = 65535, // Of a picture that is made in tiles.
    BT_MAX_DISTANCE = 4096,    // Blocks that a ray travels, without far terrain.
    BT_MAX_BOUNCES = 64,
    BT_MAX_PASSES = 16,
};

// How sections are put into acceleration structures. All give the same picture; the last three are for benchmarks,
// and need the rt backend.
typedef enum bt_layout {
    BT_LAYOUT_BRICKS,
    BT_LAYOUT_FALLBACK,  // Every section on the shared fallback BLAS.
    BT_LAYOUT_NONEMPTY,  // A full box for every brick that is not empty; rebuilt when an edit fills another.
    BT_LAYOUT_TRIANGLES, // Indexed triangles of the exposed faces; rebuilt on every edit.
} bt_layout;

typedef struct bt_renderer_params {
    bt_layout layout;
    // The VkFormats of the targets given to bt_renderer_record. Leave both 0 to render offscreen only.
    int32_t color_format, depth_format;
    // The host calls bt_world_prepare on its workers, so a frame prepares only edited sections itself.
    bool host_prepares;
    // Compile the pipelines in create, not in the first frame that needs them. That of the cost view still waits.
    bool compile_now;
    // From bt_renderer_get_cache in an earlier run. Data of another driver is ignored.
    const void *cache;
    size_t cache_size;
    const char *shader_directory; // SPIR-V files that replace the embedded ones of the same name.
    bt_listener listener;
    bool meshes;      // Allows all that is in mesh.h, at some cost to every ray. Needs the bricks layout.
    bool far_terrain; // Shows a world's far terrain (far.h), at some cost to every ray.
} bt_renderer_params;

// Submits nothing, so it can run on a worker while the host renders.
bt_result bt_renderer_create(bt_device *device, const bt_renderer_params *params, bt_renderer **out, bt_error *error);
// Every frame recorded into a host's command buffer must have completed.
void bt_renderer_destroy(bt_renderer **handle);

// Shows another world, or none. A world has one renderer at a time.
// The old world's GPU data is freed as the frames that use it complete.
bt_result bt_renderer_set_world(bt_renderer *renderer, bt_world *world, bt_error *error);

// Sections' data and BLASes stay within what the device can spare, and within `bytes` unless that is 0, the default.
// When they would not, the columns farthest from the camera are left out until there is room or it comes closer.
// The listener gets one warning for each world, and the statistics say how much is missing.
void bt_renderer_set_memory_limit(bt_renderer *renderer, uint64_t bytes);

// The pipeline cache. With `data` NULL, sets `size` to what is needed; otherwise `size` is the room, then the length.
bt_result bt_renderer_get_cache(bt_renderer *renderer, void *data, size_t *size, bt_error *error);

typedef enum bt_projection {
    BT_PROJECTION_PERSPECTIVE,
    // Rays start in the plane through `position`. They meet no edge fog or falling rain, and by default no haze.
    BT_PROJECTION_ORTHOGRAPHIC,
    BT_PROJECTION_PANORAMA, // Equirectangular: straight up in row 0, and `yaw` in the middle column.
} bt_projection;

typedef struct bt_camera {
    double position[3];
    // Degrees as on the game's F3 screen: yaw 0 faces +Z and 90 faces -X; positive pitch looks down.
    double yaw, pitch;
    double fov; // Vertical, in degrees. Default 70.
    // Replaces the three above unless all zero: a column-major perspective matrix from world axes, relative to
    // `position`, to Vulkan clip space, where y = -1 is row 0 of the image. It may move the eye, as view bobbing does.
    // The depth target gets this matrix's depth, and 0 for the sky. The default has reversed depth, 0.05 / distance
    // along the view axis, and row 0 at the top.
    float view_projection[16];
    // A thin lens, in stills: its diameter, and the distance along the view axis that is sharp. Both in blocks.
    double aperture, focus_distance;
    // Only a perspective camera can have a matrix, a depth target or a host's fog. With another, real-time frames
    // forget their past whenever it moves.
    bt_projection projection;
    double extent; // The height of an orthographic picture, in blocks.
} bt_camera;

// Whether its position is inside a full opaque block.
bool bt_camera_is_buried(const bt_camera *camera, bt_world *world);

typedef enum bt_view {
    BT_VIEW_COLOR,
    BT_VIEW_ALBEDO,
    BT_VIEW_NORMAL,   // Linear values are the unit normal, 0 on a miss.
    BT_VIEW_DEPTH,    // Linear values are blocks along the ray through the pixel's centre, 0 on a miss.
    BT_VIEW_MATERIAL, // Roughness (GGX alpha), reflectance at normal incidence, metalness.
    BT_VIEW_LAYERS,   // Height, subsurface scattering, emission.
    // What a view ray and its sun-shadow ray cost, shown as a heat map. Linear values are the boxes that they entered,
    // the cells that they crossed, and the cells or mesh pieces that they tested. The driver's own work is not seen.
    BT_VIEW_COST,
} bt_view;

typedef enum bt_preset {
    BT_PRESET_LOW, // Direct light: one primary and one sun-shadow ray, and more only through water and glass.
    BT_PRESET_MEDIUM,
    BT_PRESET_HIGH,
    BT_PRESET_ULTRA,
} bt_preset;

// Zero is sun and sky alone. Start from bt_preset_quality and change what you need.
typedef struct bt_quality {
    bool path_tracing;
    uint32_t bounces; // Diffuse and glossy bounces after the first hit; with 0, light comes only straight from lights.
    bool denoise;
    bool antialias;     // Temporal anti-aliasing and upscaling, in real-time frames.
    float render_scale; // 0.25 to 1 of the image's size is traced, in real-time frames. Default 1.
    bool no_shadows;    // Of the sun and moon, without path tracing.
    bool light_shafts;
    float bloom; // 0 to 1.
    // Block lights weighed for each one sampled; with 0, paths find them only by chance.
    // Without path tracing, how many of each section's lights shine, with no shadows.
    uint32_t light_candidates;
} bt_quality;

bt_quality bt_preset_quality(bt_preset preset);
// "low", "medium", "high" or "ultra"; NULL past the last.
const char *bt_preset_name(bt_preset preset);

// What a still shows where it sees no block or mesh. The sky lights it all the same.
typedef enum bt_background {
    BT_BACKGROUND_SKY,
    BT_BACKGROUND_TRANSPARENT,
    BT_BACKGROUND_SHADOW, // Transparent, but for the shadows on an unseen level ground.
} bt_background;

typedef struct bt_frame {
    bt_camera camera;
    bt_environment environment;
    bt_quality quality;
    bt_view view;
    // A fixed factor on the light, 1 for daylight. Default: adapts to the picture, within bounds that keep night and
    // caves dark, as the game's lightmap does.
    float exposure;
    uint32_t seed;
    uint32_t section_budget; // Sections that this frame may update, nearest first. Default 128.
    bool reset_history;      // After a camera cut: forget earlier frames and restart the sample sequence.
    bool count_rays;         // Fills bt_renderer_stats.rays, at some cost in time.
    bool refine; // Nothing has moved since the last frame, so real-time frames may go on averaging without end.
    const bt_instance_desc *instances;
    uint32_t instance_count;
    const bt_light *lights;
    uint32_t light_count;
    // Sections that edits have left on the fallback get a BLAS again, once they have been left alone for 120 frames
    // and a frame has nothing else to update. A still does not wait that long.
    bool idle_rebuilds;
    // Automatic exposure opens further under a roof by day, and holds bright regions back, so that a room and the view
    // from its window both show. This turns that off, for one exposure from 1 to 12 over the whole picture.
    bool no_local_tone;
    float exposure_stops; // -16 to 16: each doubles automatic exposure.
    bt_background background;
    double shadow_level; // The Y of that ground.
    bool previews_focus; // Real-time frames of a perspective camera blur roughly as its lens would in a still.
} bt_frame;

// Where an image lies in a larger picture, which is the one that the camera takes.
typedef struct bt_tile {
    uint32_t whole_width, whole_height; // 0: the image is all of the picture.
    uint32_t left, top;
} bt_tile;

enum {
    // Pixels. Further than this from its border, a tile's linear values are exactly those of the whole picture.
    BT_DENOISER_REACH = 64
};

typedef struct bt_image {
    uint32_t width, height;
    // 0: one real-time frame, as bt_renderer_record makes it, within the frame's section budget.
    // Otherwise a still: the world is brought up to date, and this many samples a pixel are averaged.
    // Views other than colour take one sample, through the pixel's centre.
    uint32_t samples;
    // Outputs, row 0 first. Either may be NULL.
    uint8_t *rgba; // sRGB, as displayed. Its alpha is straight.
    float *linear; // RGB, before exposure and post-processing; multiplied by alpha.
    // Adaptive sampling, in path-traced stills: pixels stop once their noise is about this share of white as displayed.
    // 0.01 is hard to see. Default: every pixel gets every sample.
    float noise_limit;
    // Motion blur, in stills. Before each sample this gets a copy of the frame, and sets its camera, instances and
    // lights for `moment`, from 0 (the shutter opens) to 1. What it points to must last until the next call.
    void (*shutter)(void *user, double moment, bt_frame *frame);
    void *shutter_user;
    float *alpha; // An output, beside `linear`. May be NULL. All 1 unless the background is transparent.
    // For stills and for developing. With adaptive sampling, `left` and `top` should be multiples of 8.
    bt_tile tile;
    // The `linear` and `alpha` of a small picture of the same frame. If given, exposure, tone mapping and bloom follow
    // it, and so have no seams between tiles. It must last as long as the still.
    const struct bt_image *overview;
} bt_image;

// Renders offscreen on the device's queue and waits for the result. The listener gets a still's progress (see still.h).
// If it stops the tracing, the result is BT_ERROR_CANCELLED and the outputs hold the picture so far; if it stops an
// earlier stage, they are left as they were.
// This and bt_renderer_flush need every frame that was recorded for a host to have been submitted.
bt_result bt_renderer_render(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error);

// Makes `rgba` from `linear` and `alpha`, which here are the input, with the frame's bloom, exposure and tone mapping.
// For a host that has effects of its own to apply in between.
bt_result bt_renderer_develop(bt_renderer *renderer, const bt_frame *frame, const bt_image *image, bt_error *error);

// Empties the dirty-section queue on all cores, builds and compacts what is due, and waits for the GPU.
bt_result bt_renderer_flush(bt_renderer *renderer, const bt_camera *camera, bt_error *error);

typedef struct bt_pass_time {
    const char *name; // A static string.
    double ms;
} bt_pass_time;

typedef struct bt_renderer_stats {
    uint32_t sections, bricks; // On the GPU: those that a ray can reach.
    uint32_t fallback_sections;
    uint32_t lights;
    uint64_t voxel_bytes;        // All per-section data, in use.
    uint64_t acceleration_bytes; // In use.
    uint64_t reserved_bytes;     // All device memory that the bt_device holds.
    // Totals since the renderer was created. Builds are counted at the Vulkan call.
    uint64_t blas_builds, tlas_builds, bytes_uploaded, sections_updated;
    double update_cpu_ms; // What the last frame spent on the CPU bringing the GPU's copy of the world up to date.
    // GPU timestamps of the last frame that is known to have completed; 0 where the queue has no timestamps.
    double frame_ms, trace_ms, update_ms;
    bt_pass_time passes[BT_MAX_PASSES];
    uint32_t pass_count;
    uint64_t rays;        // Traced in that frame, if it had `count_rays`.
    uint64_t mesh_builds; // BLAS builds for meshes, which are not among `blas_builds`.
    // Left out for lack of memory, and the distance in blocks at which they begin. Both 0 when everything fits.
    uint32_t dropped_sections;
    double kept_distance;
    uint64_t idle_builds; // By `idle_rebuilds`. They are not among `blas_builds`.
    // Of the TLAS of meshes and of sections that edits have just outgrown. They are not among `tlas_builds`.
    uint64_t small_tlas_builds;
    uint64_t screen_bytes; // The buffers that grow with the picture, the path tracer's queues among them.
    uint64_t cache_bytes;  // The radiance cache.
    uint32_t far_sections; // Among `sections`.
} bt_renderer_stats;

void bt_renderer_get_stats(const bt_renderer *renderer, bt_renderer_stats *out);

BT_END_DECLS
