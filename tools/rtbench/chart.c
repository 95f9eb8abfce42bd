// The chart of `--targets`: a panel for each figure, with a bar for each layout.
#include <math.h>

#include "base/output_file.h"
#include "rtbench/targets.h"

enum {
    PANELS = CASES + 2,
    PANEL_WIDTH = 400,
    PANEL_HEIGHT = 125,
    LABEL_WIDTH = 110,
    LONGEST_BAR = 200,
    ROW_HEIGHT = 21,
    MARGIN = 16,
    TITLE_HEIGHT = 56,
};

typedef struct chart {
    const target_figures *figures;
    const char *title;
} chart;

static void draw_panel(FILE *file, int index, const char *name, const char *unit, const double values[CONTENDERS]) {
    static const char *const colors[CONTENDERS] = {"#b5412b", "#e69f00", "#9aa5b1", "#52606d"};
    double largest = 0;
    for (int which = 0; which < CONTENDERS; which++)
        largest = fmax(largest, values[which]);
    fprintf(file, "<g transform='translate(%d %d)'><text font-weight='bold'>%s%s</text>\n",
            MARGIN + index % 2 * PANEL_WIDTH, TITLE_HEIGHT + index / 2 * PANEL_HEIGHT, index < CASES ? "Frame: " : "",
            name);
    for (int which = 0, y = 9; which < CONTENDERS; which++, y += ROW_HEIGHT) {
        if (isnan(values[which]))
            continue;
        double length = LONGEST_BAR * values[which] / largest;
        fprintf(file, "<text y='%d'>%s</text><rect x='%d' y='%d' width='%.1f' height='16' fill='%s'/>", y + 13,
                contender_names[which], LABEL_WIDTH, y, length, colors[which]);
        fprintf(file, "<text x='%.1f' y='%d'>%.*f %s</text>\n", LABEL_WIDTH + length + 6, y + 13, values[which] < 100,
                values[which], unit);
    }
    fputs("</g>\n", file);
}

static bool draw_chart(FILE *file, const void *user) {
    const chart *self = user;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='13'>\n"
            "<rect width='100%%' height='100%%' fill='white'/>\n<text x='%d' y='24'><![CDATA[%s]]></text>\n",
            2 * PANEL_WIDTH + MARGIN, TITLE_HEIGHT + PANELS / 2 * PANEL_HEIGHT - MARGIN, MARGIN, self->title);
    for (int i = 0; i < CASES; i++)
        draw_panel(file, i, case_names[i], "ms", self->figures->frame_ms[i]);
    double memory[CONTENDERS], load[CONTENDERS];
    for (int which = 0; which < CONTENDERS; which++) {
        const footprint *whole = &self->figures->whole[which];
        memory[which] = device_bytes(whole) / (1 << 20);
        load[which] = whole->load_ms / 1000;
    }
    draw_panel(file, CASES, "Section data and acceleration structures", "MiB", memory);
    draw_panel(file, CASES + 1, "Load", "s", load);
    fputs("</svg>\n", file);
    return true;
}

bt_result write_chart(const char *path, const target_figures *figures, const char *title, bt_error *error) {
    return bti_output_write(path, draw_chart, &(chart){figures, title}, error);
}
