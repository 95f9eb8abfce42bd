#include "view/overlay.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/fail.h"

enum {
    GLYPH = SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE,
    MARGIN = 2,
    LINE_HEIGHT = GLYPH + 2 * MARGIN,
    PAPER = 32,
    INK = 232,
    CROSSHAIR_ARM = 4,
};

bt_result overlay_create(const sdl_functions *sdl, overlay *out, bt_error *error) {
    *out = (overlay){.sdl = sdl, .pixels = malloc(OVERLAY_MAX_PIXELS * sizeof *out->pixels)};
    if (!out->pixels)
        return bti_out_of_memory(error);
    out->line = sdl->CreateSurface(OVERLAY_MAX_COLUMNS * GLYPH + 2 * MARGIN, LINE_HEIGHT, SDL_PIXELFORMAT_BGRA32);
    out->painter = out->line ? sdl->CreateSoftwareRenderer(out->line) : NULL;
    if (!out->painter)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "cannot draw text: %s", sdl->GetError());
    return BT_OK;
}

void overlay_destroy(overlay *self) {
    if (self->painter)
        self->sdl->DestroyRenderer(self->painter);
    if (self->line)
        self->sdl->DestroySurface(self->line);
    free(self->pixels);
    *self = (overlay){0};
}

void overlay_begin(overlay *self, VkExtent2D size) {
    self->size = size;
    self->scale = (int)BT_CLAMP(BT_MIN(size.width / 900, size.height / 500), 1, 3);
    self->line_height = LINE_HEIGHT * self->scale;
    self->pixel_count = self->patch_count = 0;
}

static bool is_covered(const overlay *self, int x, int y, int width, int height) {
    for (uint32_t i = 0; i < self->patch_count; i++) {
        VkOffset3D at = self->patches[i].imageOffset;
        VkExtent3D extent = self->patches[i].imageExtent;
        if (x < at.x + (int)extent.width && at.x < x + width && y < at.y + (int)extent.height && at.y < y + height)
            return true;
    }
    return false;
}

// Returns the new patch, whose pixels are still to be filled, or NULL if it is left out.
static const VkBufferImageCopy *add_patch(overlay *self, int x, int y, int width, int height) {
    width = BT_MIN(width, (int)self->size.width - x);
    height = BT_MIN(height, (int)self->size.height - y);
    if (x < 0 || y < 0 || width <= 0 || height <= 0 || self->patch_count == OVERLAY_MAX_PATCHES ||
        self->pixel_count + width * height > OVERLAY_MAX_PIXELS || is_covered(self, x, y, width, height))
        return NULL;
    VkBufferImageCopy *patch = &self->patches[self->patch_count++];
    *patch = (VkBufferImageCopy){
        .bufferOffset = self->pixel_count * sizeof *self->pixels,
        .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageOffset = {x, y, 0},
        .imageExtent = {width, height, 1},
    };
    self->pixel_count += width * height;
    return patch;
}

void overlay_text(overlay *self, int x, int y, const char *text) {
    int columns = 0;
    for (const char *byte = text; *byte && columns < OVERLAY_MAX_COLUMNS; byte++)
        columns += (*byte & 0xc0) != 0x80; // One for each character of UTF-8.
    const VkBufferImageCopy *patch =
        columns ? add_patch(self, x, y, (columns * GLYPH + 2 * MARGIN) * self->scale, self->line_height) : NULL;
    if (!patch)
        return;
    const sdl_functions *sdl = self->sdl;
    sdl->SetRenderDrawColor(self->painter, PAPER, PAPER, PAPER, 255);
    sdl->RenderClear(self->painter);
    sdl->SetRenderDrawColor(self->painter, INK, INK, INK, 255);
    sdl->RenderDebugText(self->painter, MARGIN, MARGIN, text);
    sdl->FlushRenderer(self->painter);
    uint32_t *out = (uint32_t *)((char *)self->pixels + patch->bufferOffset);
    for (uint32_t row = 0; row < patch->imageExtent.height; row++) {
        const uint32_t *drawn = (const uint32_t *)((char *)self->line->pixels + row / self->scale * self->line->pitch);
        for (uint32_t column = 0; column < patch->imageExtent.width; column++)
            *out++ = drawn[column / self->scale];
    }
}

static void add_white_box(overlay *self, int x, int y, int width, int height) {
    const VkBufferImageCopy *patch = add_patch(self, x, y, width, height);
    if (patch)
        memset((char *)self->pixels + patch->bufferOffset, 255,
               patch->imageExtent.width * patch->imageExtent.height * sizeof *self->pixels);
}

void overlay_crosshair(overlay *self) {
    int x = (int)self->size.width / 2, y = (int)self->size.height / 2;
    int thickness = self->scale, arm = CROSSHAIR_ARM * self->scale;
    add_white_box(self, x - arm, y, 2 * arm + thickness, thickness);
    add_white_box(self, x, y - arm, thickness, arm);
    add_white_box(self, x, y + thickness, thickness, arm);
}

void overlay_panel(overlay *self, int x, VkExtent2D size, const uint32_t *pixels) {
    VkExtent2D frame = self->size;
    self->size = (VkExtent2D){x + size.width, size.height};
    const VkBufferImageCopy *patch = add_patch(self, x, 0, (int)size.width, (int)size.height);
    self->size = frame;
    if (patch)
        memcpy((char *)self->pixels + patch->bufferOffset, pixels, (size_t)size.width * size.height * sizeof *pixels);
}
