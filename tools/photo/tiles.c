#include "photo/tiles.h"

#include "base/array.h"
#include "cli/image_file.h"

enum {
    WHOLE_PIXELS = 1920 * 1200,
    USUAL_SIDE = 1024,
    STRIP_PIXELS = 10 << 20, // A row of tiles is kept until it is written.
    LEAST_ROWS = 128,
};

// Into about `across` by `down` equal tiles.
static tile_layout divide(uint32_t width, uint32_t height, uint32_t across, uint32_t down, uint32_t apron) {
    tile_layout layout = {{width, height}, .count = {across, down}, .apron = apron};
    for (int axis = 0; axis < 2; axis++) {
        uint32_t unit = STRIP_ROWS * layout.count[axis];
        layout.side[axis] = (layout.size[axis] + unit - 1) / unit * STRIP_ROWS;
        layout.count[axis] = (layout.size[axis] + layout.side[axis] - 1) / layout.side[axis];
    }
    return layout;
}

tile_layout tiles_for_memory(uint32_t width, uint32_t height, uint32_t side, uint32_t apron) {
    if (!side && (uint64_t)width * height <= WHOLE_PIXELS && BT_MAX(width, height) <= BT_MAX_IMAGE_SIDE)
        return divide(width, height, 1, 1, apron);
    uint32_t columns = side ? side : USUAL_SIDE, rows = BT_MIN(columns, BT_MAX(STRIP_PIXELS / width, LEAST_ROWS));
    return divide(width, height, (width + columns - 1) / columns, (height + rows - 1) / rows, apron);
}

// The squarest tiles have the least apron.
tile_layout tiles_for_parts(uint32_t width, uint32_t height, uint32_t count, uint32_t apron) {
    uint32_t best = 1;
    for (uint32_t across = 2; across <= count; across++)
        if (count % across == 0 && (double)width / across + (double)height * across / count <
                                       (double)width / best + (double)height * best / count)
            best = across;
    return divide(width, height, best, count / best, apron);
}

uint32_t tile_count(const tile_layout *self) {
    return self->count[0] * self->count[1];
}

static pixel_box grown_tile(const tile_layout *self, uint32_t index, uint32_t margin) {
    const uint32_t place[2] = {index % self->count[0], index / self->count[0]};
    uint32_t low[2], high[2];
    for (int axis = 0; axis < 2; axis++) {
        uint32_t start = place[axis] * self->side[axis];
        low[axis] = start - BT_MIN(start, margin);
        high[axis] = BT_MIN(start + self->side[axis] + margin, self->size[axis]);
    }
    return (pixel_box){low[0], low[1], high[0] - low[0], high[1] - low[1]};
}

pixel_box tile_core(const tile_layout *self, uint32_t index) {
    return grown_tile(self, index, 0);
}

pixel_box tile_window(const tile_layout *self, uint32_t index) {
    return grown_tile(self, index, self->apron);
}
