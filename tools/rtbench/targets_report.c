// The targets themselves, and the table that sets the figures beside them.
#include <math.h>
#include <string.h>

#include "rtbench/targets.h"

#define MIB (1024.0 * 1024.0)

typedef struct target {
    const char *key, *measure, *unit;
    bool at_least;
    double bound;
} target;

static const char *const backend_keys[BACKENDS] = {"rt", "compute"};

// A row with no figure is left out.
static void add_row(json_t **rows, target goal, const char *detail, const double values[BACKENDS]) {
    if (isnan(values[BRICKS_RT]) && isnan(values[BRICKS_COMPUTE]))
        return;
    json_t *row = json_pack("{ss ss ss ss sf}", "key", goal.key, "measure", goal.measure, "case", detail, "unit",
                            goal.unit, goal.at_least ? "at_least" : "at_most", goal.bound);
    for (int ours = 0; ours < BACKENDS; ours++) {
        if (isnan(values[ours]))
            continue;
        json_t *value = json_measure(values[ours]);
        bool met = goal.at_least ? json_number_value(value) >= goal.bound : json_number_value(value) <= goal.bound;
        json_put(&row, backend_keys[ours], json_pack("{so sb}", "value", value, "met", met));
    }
    json_append(rows, row);
}

static void add_cases(json_t **rows, target goal, const double values[CASES][BACKENDS]) {
    for (size_t i = 0; i < CASES; i++)
        add_row(rows, goal, case_names[i], values[i]);
}

static void add_edits(json_t **rows, const target_figures *figures) {
    const target goal = {"edit", "One edit, times cheaper than with triangles", "x", true, 20};
    const edit_cost *rt = &figures->edit[BRICKS_RT], *compute = &figures->edit[BRICKS_COMPUTE],
                    *theirs = &figures->edit[TRIANGLES];
    add_row(rows, goal, "mean, without the TLAS",
            (double[]){theirs->mean_without_tlas / rt->mean_without_tlas,
                       theirs->mean_without_tlas / compute->mean_without_tlas});
    add_row(rows, goal, "median, with the TLAS",
            (double[]){theirs->median / rt->median, theirs->median / compute->median});
    add_row(rows, goal, "mean, with the TLAS", (double[]){theirs->mean / rt->mean, theirs->mean / compute->mean});
    add_row(rows, goal, "mean, without deferred builds",
            (double[]){theirs->mean_in_frames / rt->mean_in_frames, theirs->mean_in_frames / compute->mean_in_frames});
}

// Squares of chunks are never exactly ten to one, so the ratios are scaled to that.
static void add_loading(json_t **rows, const target_figures *figures) {
    const target goal = {"load", "Loading ten times the chunks", "x", false, 11};
    double time[BACKENDS], memory[BACKENDS];
    for (int ours = 0; ours < BACKENDS; ours++) {
        const footprint *whole = &figures->whole[ours], *tenth = &figures->tenth[ours];
        double scale = 10 * tenth->chunks / whole->chunks;
        time[ours] = scale * whole->load_ms / tenth->load_ms;
        memory[ours] = scale * (device_bytes(whole) + whole->host_bytes) / (device_bytes(tenth) + tenth->host_bytes);
    }
    add_row(rows, goal, "time", time);
    add_row(rows, goal, "host and device memory", memory);
}

static json_t *describe_rows(const target_figures *figures) {
    char far[64], edited[80];
    snprintf(far, sizeof far, "Frame time at %d chunks against %d", figures->radius, figures->near_radius);
    snprintf(edited, sizeof edited, "Frame time after %zu edits, against a fresh load", figures->many_edits);
    json_t *rows = json_array();
    add_cases(&rows, (target){"nonempty", "Speed against `nonempty`", "x", true, figures->on_cpu ? 1.2 : 1.5},
              figures->ratios[RATIO_NONEMPTY]);
    add_cases(&rows, (target){"triangles", "Speed against `triangles`", "x", true, 1},
              figures->ratios[RATIO_TRIANGLES]);
    add_row(&rows, (target){"memory", "Voxel data and acceleration structures", " MiB", false, 200}, "",
            (double[]){device_bytes(&figures->whole[BRICKS_RT]) / MIB,
                       device_bytes(&figures->whole[BRICKS_COMPUTE]) / MIB});
    add_edits(&rows, figures);
    add_cases(&rows, (target){"edited", edited, "x", false, 1.15}, figures->ratios[RATIO_EDITED]);
    add_cases(&rows, (target){"rebuilt", "The same, after idle rebuilds", "x", false, 1.15},
              figures->ratios[RATIO_REBUILT]);
    add_row(&rows, (target){"pixels", "Pixels unlike the fresh load's", "", false, 0}, "", figures->wrong_pixels);
    add_cases(&rows, (target){"far", far, "x", false, 1.5}, figures->ratios[RATIO_FAR]);
    add_cases(&rows, (target){"flight", "Flying: 95th percentile against the median", "x", false, 1.3},
              figures->ratios[RATIO_FLIGHT]);
    add_loading(&rows, figures);
    return rows;
}

static json_t *describe_layout(const target_figures *figures, contender which) {
    const footprint *whole = &figures->whole[which];
    const edit_cost *edit = &figures->edit[which];
    json_t *layout = json_pack("{ss}", "name", contender_names[which]), *frames = json_object();
    for (int i = 0; i < CASES; i++)
        json_put(&frames, case_names[i], json_measure(figures->frame_ms[i][which]));
    json_put(&layout, "frame_ms", frames);
    json_put(&layout, "voxel_bytes", json_count((uint64_t)whole->voxel_bytes));
    json_put(&layout, "acceleration_bytes", json_count((uint64_t)whole->acceleration_bytes));
    json_put(&layout, "dropped_sections", json_count((uint64_t)whole->dropped_sections));
    json_put(&layout, "flight_update_ms", json_measure(figures->flight_update_ms[which]));
    json_put(&layout, "load_ms", json_measure(whole->load_ms));
    json_put(&layout, "edit_us",
             json_pack("{so so so so}", "median", json_measure(edit->median), "mean", json_measure(edit->mean),
                       "mean_without_tlas", json_measure(edit->mean_without_tlas), "mean_in_frames",
                       json_measure(edit->mean_in_frames)));
    return layout;
}

void describe_targets(json_t **report, const target_figures *figures) {
    json_t *layouts = json_array();
    for (int which = 0; which < CONTENDERS; which++)
        if (!isnan(figures->whole[which].voxel_bytes))
            json_append(&layouts, describe_layout(figures, which));
    json_put(report, "targets", describe_rows(figures));
    json_put(report, "layouts", layouts);
}

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double value_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

// A table's cell, to three figures.
static void print_cell(const json_t *value, double scale, const char *unit, const char *remark) {
    double number = json_number_value(value) * scale;
    if (json_is_number(value))
        printf(" %.*f%s%s |", !*unit ? 0 : number < 10 ? 2 : number < 100 ? 1 : 0, number, unit, remark);
    else
        printf(" - |");
}

static void print_row(const json_t *row, const json_t *before) {
    const char *unit = text_at(row, "unit");
    bool at_least = json_object_get(row, "at_least");
    if (before && strcmp(text_at(before, "key"), text_at(row, "key")) == 0)
        printf("| | |");
    else
        printf("| %s | %s %g%s |", text_at(row, "measure"), at_least ? "at least" : "at most",
               value_at(row, at_least ? "at_least" : "at_most"), unit);
    printf(" %s |", text_at(row, "case"));
    for (int ours = 0; ours < BACKENDS; ours++) {
        const json_t *figure = json_object_get(row, backend_keys[ours]);
        print_cell(json_object_get(figure, "value"), 1, unit,
                   json_is_true(json_object_get(figure, "met")) ? "" : " **missed**");
    }
    putchar('\n');
}

static void print_layouts(const json_t *layouts) {
    printf("\n| Layout |");
    for (int i = 0; i < CASES; i++)
        printf(" Frame: %s |", case_names[i]);
    printf(" Voxel data | Structures | Load | Median edit | Update in flight, p95 "
           "|\n|---|---|---|---|---|---|---|---|---|---|\n");
    const json_t *layout;
    size_t index;
    json_array_foreach(layouts, index, layout) {
        printf("| %s |", text_at(layout, "name"));
        for (int i = 0; i < CASES; i++)
            print_cell(json_object_get(json_object_get(layout, "frame_ms"), case_names[i]), 1, " ms", "");
        print_cell(json_object_get(layout, "voxel_bytes"), 1 / MIB, " MiB", "");
        print_cell(json_object_get(layout, "acceleration_bytes"), 1 / MIB, " MiB", "");
        print_cell(json_object_get(layout, "load_ms"), 1e-3, " s", "");
        print_cell(json_object_get(json_object_get(layout, "edit_us"), "median"), 1e-3, " ms", "");
        print_cell(json_object_get(layout, "flight_update_ms"), 1, " ms", "");
        putchar('\n');
    }
    json_array_foreach(layouts, index, layout) {
        if (value_at(layout, "dropped_sections") > 0)
            printf("\n**%s ran out of memory** and left out %.0f sections, so its figures are for a smaller world.\n",
                   text_at(layout, "name"), value_at(layout, "dropped_sections"));
    }
}

// No path is printed, since this goes into bug reports.
void print_targets(json_t *report) {
    const char *looks = json_is_true(json_object_get(report, "untextured")) ? "no textures"
                        : strcmp(text_at(report, "assets"), "none") == 0    ? "built-in textures"
                                                                            : "the game's assets";
    printf("BrickTrace %s on %s, %s.\n%.0f chunks with %s; %.0f x %.0f, %.0f rounds, path mode at `%s`.\n\n",
           text_at(report, "version"), text_at(report, "device"), text_at(report, "driver"), value_at(report, "chunks"),
           looks, value_at(report, "width"), value_at(report, "height"), value_at(report, "frames"),
           text_at(report, "preset"));
    printf("| Measure | Target | Case | `rt` | `compute` |\n|---|---|---|---|---|\n");
    const json_t *rows = json_object_get(report, "targets");
    for (size_t i = 0; i < json_array_size(rows); i++)
        print_row(json_array_get(rows, i), i ? json_array_get(rows, i - 1) : NULL);
    print_layouts(json_object_get(report, "layouts"));
}
