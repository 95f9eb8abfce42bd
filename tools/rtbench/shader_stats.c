// --shader-stats: compiles every pipeline of each backend, with and without meshes, and reports what the driver says.
#include <math.h>
#include <string.h>

#include <bricktrace/shader_stats.h>

#include "base/names.h"
#include "rtbench/bench.h"

// The figures that tell most, under the names that Mesa's drivers for AMD, Intel and NVIDIA give them.
static const struct {
    const char *key, *names;
} figures[] = {
    {"registers", "VGPRs|Max live registers|Number of GPRs"},
    {"spills", "Spilled VGPRs|Spills|Spills to memory"},
    {"waves", "Subgroups per SIMD|Max warps/SM"},
    {"instructions", "Instructions|Instruction count"},
    {"code_bytes", "Code size"},
};

// One backend, with or without meshes.
typedef struct variant {
    const bench *run;
    json_t **report, *pipelines;
    bt_backend backend;
    bool meshes;
    double compile_ms, compile_cpu_ms;
} variant;

static json_t *describe_number(double value) {
    return value == floor(value) && fabs(value) < 0x1p53 ? json_integer((json_int_t)value) : json_measure(value);
}

static json_t *find_figure(const bt_shader_stats *shader, const char *names) {
    for (uint32_t i = 0; i < shader->statistic_count; i++)
        if (bti_find_choice(names, shader->statistics[i].name, strlen(shader->statistics[i].name)) >= 0)
            return describe_number(shader->statistics[i].value);
    return json_null();
}

static json_t *describe_shader(const bt_shader_stats *shader) {
    json_t *object = json_object(), *all = json_object();
    json_put(&object, "name", json_text(shader->name));
    json_put(&object, "subgroup_size", json_count(shader->subgroup_size));
    for (size_t i = 0; i < BT_COUNT(figures); i++)
        json_put(&object, figures[i].key, find_figure(shader, figures[i].names));
    for (uint32_t i = 0; i < shader->statistic_count; i++)
        json_put(&all, shader->statistics[i].name, describe_number(shader->statistics[i].value));
    json_put(&object, "statistics", all);
    return object;
}

static void print_heading(const variant *self, const bt_device_info *device) {
    if (!json_object_get(*self->report, "device")) {
        printf("BrickTrace %s on ", bt_version());
        console_write_text(stdout, device->name);
        printf(", ");
        console_write_text(stdout, device->driver);
        putchar('\n');
    }
    printf("\n%s, %s meshes\n%-12s %8s %8s  %-24s", bt_backend_name(self->backend), self->meshes ? "with" : "without",
           "pipeline", "ms", "cpu_ms", "shader");
    for (size_t i = 0; i < BT_COUNT(figures); i++)
        printf(" %s", figures[i].key);
    putchar('\n');
}

// A driver that has none of the figures under a known name gets all of its own printed.
static void print_shader(const bt_shader_stats *shader, const json_t *described) {
    printf("  ");
    console_write_text(stdout, shader->name);
    printf("%*s", (int)(24 - BT_MIN(strlen(shader->name), 24)), "");
    bool known = false;
    for (size_t i = 0; i < BT_COUNT(figures); i++) {
        const json_t *value = json_object_get(described, figures[i].key);
        known |= json_is_number(value);
        if (json_is_number(value))
            printf(" %*.0f", (int)strlen(figures[i].key), json_number_value(value));
        else
            printf(" %*s", (int)strlen(figures[i].key), "-");
    }
    for (uint32_t i = 0; !known && i < shader->statistic_count; i++) {
        printf("\n    ");
        console_write_text(stdout, shader->statistics[i].name);
        printf(": %.10g", shader->statistics[i].value);
    }
}

// Each is shown at once, since a slow compiler may never get to the last.
static void print_pipeline(const variant *self, const bt_pipeline_stats *stats, const json_t *shaders) {
    console_end_progress(self->run->user);
    if (!json_array_size(self->pipelines))
        print_heading(self, stats->device);
    printf("%-12s %8.0f %8.0f", stats->name, stats->compile_ms, stats->compile_cpu_ms);
    for (uint32_t i = 0; i < stats->shader_count; i++) {
        if (i)
            printf("\n%30s", "");
        print_shader(&stats->shaders[i], json_array_get(shaders, i));
    }
    putchar('\n');
    fflush(stdout);
}

static bt_result add_pipeline(void *user, const bt_pipeline_stats *stats, bt_error *error) {
    variant *self = user;
    json_t *shaders = json_array();
    for (uint32_t i = 0; i < stats->shader_count; i++)
        json_append(&shaders, describe_shader(&stats->shaders[i]));
    if (!self->run->options->json)
        print_pipeline(self, stats, shaders);
    if (!stats->shader_count)
        console_note(self->run->user, "This driver gives no statistics, so there are only the times");
    self->compile_ms += stats->compile_ms;
    self->compile_cpu_ms += stats->compile_cpu_ms;
    json_put(self->report, "device", json_text(stats->device->name));
    json_put(self->report, "driver", json_text(stats->device->driver));
    json_append(&self->pipelines,
                json_pack("{sssososo}", "name", stats->name, "compile_ms", json_measure(stats->compile_ms),
                          "compile_cpu_ms", json_measure(stats->compile_cpu_ms), "shaders", shaders));
    return self->pipelines && *self->report ? BT_OK : bti_out_of_memory(error);
}

static bt_result add_variant(variant self, bt_device_params device, json_t **variants, bt_error *error) {
    const bench_options *options = self.run->options;
    device.backend = self.backend;
    self.pipelines = json_array();
    bt_shader_stats_params params = {device, options->rigs[0].layout, self.meshes, options->shaders, add_pipeline,
                                     &self};
    const chunk_area area = {.radius = options->scene.radius < 0 ? DEFAULT_RADIUS : (int32_t)options->scene.radius};
    const detail_limits limits = detail_limits_of(options->scene.detail, options->scene.radius, &area);
    params.far_terrain = detail_needs_far_terrain(&limits) && params.layout <= BT_LAYOUT_FALLBACK;
    bt_result result = bt_compile_shaders(&params, error);
    if (result == BT_OK && !options->json)
        printf("%-12s %8.0f %8.0f\n", "all", self.compile_ms, self.compile_cpu_ms);
    json_append(variants, json_pack("{sssbsososo}", "backend", bt_backend_name(self.backend), "meshes", self.meshes,
                                    "compile_ms", json_measure(self.compile_ms), "compile_cpu_ms",
                                    json_measure(self.compile_cpu_ms), "pipelines", self.pipelines));
    return result;
}

static bt_result add_variants(const bench *run, json_t **report, json_t **variants, bt_error *error) {
    static const bt_backend backends[] = {BT_BACKEND_RT, BT_BACKEND_QUERY, BT_BACKEND_COMPUTE};
    const rig_choice *choice = &run->options->rigs[0];
    bt_device_params device = device_options_as_given(&run->options->device, run->user);
    device.backend = choice->backend;
    bt_device_info chosen;
    BT_TRY(device_choose(&device, &chosen, error));
    device.use_index = true;
    device.index = chosen.index;
    for (const bt_backend *backend = backends; backend < backends + BT_COUNT(backends); backend++) {
        if (!device_supports(&chosen, *backend) || (device.backend != BT_BACKEND_AUTO && device.backend != *backend))
            continue;
        // Only bricks go with meshes.
        for (int meshes = 0; meshes <= (choice->layout == BT_LAYOUT_BRICKS); meshes++)
            BT_TRY(add_variant((variant){run, report, .backend = *backend, .meshes = meshes}, device, variants, error));
    }
    return BT_OK;
}

bt_result run_shader_stats(const bench *run, bt_error *error) {
    json_t *report = json_pack("{ss}", "version", bt_version()), *variants = json_array();
    bt_result result = add_variants(run, &report, &variants, error);
    json_put(&report, "variants", variants);
    console_end_progress(run->user);
    if (result == BT_OK && run->options->json)
        return json_print(report, error);
    json_decref(report);
    return result;
}
