#include "cli/image_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include <stb_image_write.h>

#include "base/array.h"
#include "base/fail.h"
#include "base/output_file.h"
#include "cli/image_formats.h"
#include "cli/webp_file.h"
#include "load/settings.h"

enum {
    JPEG_QUALITY = 95
};

bt_result image_create(uint32_t width, uint32_t height, image_pixels pixels, bt_image *out, bt_error *error) {
    *out = (bt_image){.width = width, .height = height};
    size_t count = (size_t)width * height;
    if (pixels == IMAGE_DISPLAY)
        out->rgba = calloc(count, 4);
    if (pixels == IMAGE_LINEAR)
        out->linear = calloc(count, 3 * sizeof(float));
    return pixels == IMAGE_NO_PIXELS || out->rgba || out->linear ? BT_OK : bti_out_of_memory(error);
}

void image_destroy(bt_image *image) {
    free(image->rgba);
    free(image->linear);
    *image = (bt_image){0};
}

bt_result image_stream_reach(image_stream *self, uint32_t row) {
    if (ferror(self->file))
        return bti_fail(self->error, BT_ERROR_IO, "cannot write the picture");
    while (row >= self->strip->box.top + self->strip->box.height)
        BT_TRY(self->source->next(self->source->user, &self->strip, self->error));
    return BT_OK;
}

void *image_stream_row(const image_stream *self, layer which, uint32_t row) {
    return layer_row(self->strip, which, row - self->strip->box.top);
}

bt_result image_stream_gather(image_stream *self, layer which, layers *out) {
    BT_TRY(layers_create((pixel_box){0, 0, self->source->width, self->source->height}, 1u << which, out, self->error));
    for (uint32_t row = 0; row < out->box.height; row += self->strip->box.height) {
        BT_TRY(image_stream_reach(self, row));
        layers_copy(self->strip, self->strip->box, out);
    }
    return BT_OK;
}

static void put_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, size, file);
}

static bt_result write_jpeg(image_stream *stream) {
    layers whole = {0};
    bt_result result = image_stream_gather(stream, LAYER_RGBA, &whole);
    if (result == BT_OK && !stbi_write_jpg_to_func(put_bytes, stream->file, whole.box.width, whole.box.height, 4,
                                                   whole.at[LAYER_RGBA], JPEG_QUALITY))
        result = bti_out_of_memory(stream->error);
    layers_destroy(&whole);
    return result;
}

static bt_result write_hdr(image_stream *stream) {
    layers whole = {0};
    bt_result result = image_stream_gather(stream, LAYER_LINEAR, &whole);
    float *values = whole.at[LAYER_LINEAR];
    for (size_t i = 0; result == BT_OK && i < layer_bytes(&whole, LAYER_LINEAR) / sizeof *values; i++)
        values[i] = fmaxf(values[i], 0); // The format has no sign, and normals do.
    if (result == BT_OK &&
        !stbi_write_hdr_to_func(put_bytes, stream->file, whole.box.width, whole.box.height, 3, values))
        result = bti_out_of_memory(stream->error);
    layers_destroy(&whole);
    return result;
}

static bt_result write_ppm(image_stream *stream) {
    const image_source *source = stream->source;
    fprintf(stream->file, "P6\n%u %u\n255\n", source->width, source->height);
    for (uint32_t row = 0; row < source->height; row++) {
        BT_TRY(image_stream_reach(stream, row));
        const uint8_t *rgba = image_stream_row(stream, LAYER_RGBA, row);
        for (size_t x = 0; x < source->width; x++)
            fwrite(rgba + 4 * x, 3, 1, stream->file);
    }
    return BT_OK;
}

// Its rows are stored from the bottom up.
static bt_result write_pfm(image_stream *stream) {
    const image_source *source = stream->source;
    double scale = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? -1 : 1; // Its sign gives the byte order.
    off_t start = fprintf(stream->file, "PF\n%u %u\n%.1f\n", source->width, source->height, scale);
    size_t row_bytes = source->width * layer_pixel_bytes(LAYER_LINEAR);
    for (uint32_t row = 0; row < source->height; row++) {
        BT_TRY(image_stream_reach(stream, row));
        if (fseeko(stream->file, start + (off_t)((source->height - 1 - row) * row_bytes), SEEK_SET) != 0)
            return bti_fail(stream->error, BT_ERROR_IO, "cannot write the picture: %s", strerror(errno));
        fwrite(image_stream_row(stream, LAYER_LINEAR, row), row_bytes, 1, stream->file);
    }
    return BT_OK;
}

typedef struct image_format {
    const char *extension;
    bt_result (*write)(image_stream *stream);
    image_traits traits; // Limits that are 0 are those of every picture.
} image_format;

static const image_format formats[] = {
    {".png", png_file_write, {LAYER_BIT(RGBA), .has_alpha = true}},
    {".jpg", write_jpeg, {LAYER_BIT(RGBA)}},
    {".jpeg", write_jpeg, {LAYER_BIT(RGBA)}},
    {".webp",
     webp_file_write,
     {LAYER_BIT(RGBA), .has_alpha = true, .most_side = WEBP_MOST_SIDE, .most_pixels = 1 << 26}},
    {".ppm", write_ppm, {LAYER_BIT(RGBA)}},
    {".exr",
     exr_file_write,
     {LAYER_BIT(LINEAR) | LAYER_BIT(ALPHA) | LAYER_BIT(ALBEDO) | LAYER_BIT(NORMAL) | LAYER_BIT(DEPTH),
      .has_alpha = true}},
    {".hdr", write_hdr, {LAYER_BIT(LINEAR), .most_pixels = 1 << 26}},
    {".pfm", write_pfm, {LAYER_BIT(LINEAR)}},
};

static const image_format *find_format(const char *path) {
    const char *extension = strcmp(path, STANDARD_OUTPUT) ? strrchr(path, '.') : ".ppm";
    for (size_t i = 0; extension && i < BT_COUNT(formats); i++)
        if (!strcasecmp(extension, formats[i].extension))
            return &formats[i];
    return NULL;
}

image_pixels image_file_pixels(const char *path) {
    const image_format *format = find_format(path);
    return !format ? IMAGE_NO_PIXELS : format->traits.layers & LAYER_BIT(RGBA) ? IMAGE_DISPLAY : IMAGE_LINEAR;
}

image_traits image_file_traits(const char *path) {
    const image_format *format = find_format(path);
    image_traits traits = format ? format->traits : (image_traits){0};
    traits.most_side = traits.most_side ? traits.most_side : BT_MAX_TILED_SIDE;
    traits.most_pixels = traits.most_pixels ? traits.most_pixels : MAX_PICTURE_PIXELS;
    return traits;
}

typedef struct writing {
    const image_format *format;
    image_stream *stream;
} writing;

static bool fill_file(FILE *file, const void *user) {
    const writing *self = user;
    self->stream->file = file;
    self->stream->error->code = self->format->write(self->stream);
    // The cause of a failed write is found and told by the caller.
    if (ferror(file))
        self->stream->error->code = BT_OK;
    return self->stream->error->code == BT_OK;
}

static bt_result write_standard_output(const writing *work, bt_error *error) {
#ifdef _WIN32
    _setmode(fileno(stdout), _O_BINARY);
#endif
    fill_file(stdout, work);
    if (fflush(stdout) != 0 || ferror(stdout))
        return bti_fail(error, BT_ERROR_IO, "cannot write to standard output");
    return BT_OK;
}

bt_result image_file_stream(const char *path, const image_source *source, bt_error *error) {
    bt_error cause = {0};
    image_stream stream = {source, .error = &cause};
    writing work = {find_format(path), &stream};
    if (!work.format)
        return bti_fail(error, BT_ERROR_ARGUMENT, "%s does not end in " IMAGE_EXTENSIONS, path);
    BT_TRY(source->next(source->user, &stream.strip, error));
    bt_result result = strcmp(path, STANDARD_OUTPUT) ? bti_output_write(path, fill_file, &work, error)
                                                     : write_standard_output(&work, error);
    return cause.code ? bti_fail(error, cause.code, "%s", cause.message) : result;
}

static bt_result give_whole(void *user, const layers **strip, bt_error *error) {
    (void)error;
    *strip = user;
    return BT_OK;
}

bt_result image_file_write(const char *path, const bt_image *image, bt_error *error) {
    layers whole = {{0, 0, image->width, image->height}, {image->rgba, image->linear, image->alpha}};
    return image_file_stream(path, &(image_source){image->width, image->height, .next = give_whole, .user = &whole},
                             error);
}
