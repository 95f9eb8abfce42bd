#include "cli/image_file.h"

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

static void put_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, size, file);
}

// Returns the pixels without their alpha, for the caller to free.
static uint8_t *copy_rgb(const bt_image *image) {
    size_t count = (size_t)image->width * image->height;
    uint8_t *rgb = malloc(count * 3);
    for (size_t i = 0; rgb && i < count; i++)
        memcpy(rgb + i * 3, image->rgba + i * 4, 3);
    return rgb;
}

static bool write_png(FILE *file, const void *user) {
    const bt_image *image = user;
    uint8_t *rgb = copy_rgb(image);
    bool done = rgb && stbi_write_png_to_func(put_bytes, file, image->width, image->height, 3, rgb, 0);
    free(rgb);
    return done;
}

static bool write_jpeg(FILE *file, const void *user) {
    const bt_image *image = user;
    return stbi_write_jpg_to_func(put_bytes, file, image->width, image->height, 4, image->rgba, JPEG_QUALITY);
}

static bool write_ppm(FILE *file, const void *user) {
    const bt_image *image = user;
    uint8_t *rgb = copy_rgb(image);
    if (!rgb)
        return false;
    fprintf(file, "P6\n%u %u\n255\n", image->width, image->height);
    fwrite(rgb, 3, (size_t)image->width * image->height, file);
    free(rgb);
    return true;
}

static bool write_hdr(FILE *file, const void *user) {
    const bt_image *image = user;
    size_t count = (size_t)image->width * image->height * 3;
    float *clamped = malloc(count * sizeof(float));
    for (size_t i = 0; clamped && i < count; i++)
        clamped[i] = fmaxf(image->linear[i], 0); // The format has no sign, and normals do.
    bool done = clamped && stbi_write_hdr_to_func(put_bytes, file, image->width, image->height, 3, clamped);
    free(clamped);
    return done;
}

static bool write_pfm(FILE *file, const void *user) {
    const bt_image *image = user;
    double scale = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? -1 : 1; // Its sign gives the byte order.
    fprintf(file, "PF\n%u %u\n%.1f\n", image->width, image->height, scale);
    for (size_t row = image->height; row-- > 0 && !ferror(file);)
        fwrite(image->linear + row * image->width * 3, 3 * sizeof(float), image->width, file);
    return true;
}

typedef struct image_format {
    const char *extension;
    image_pixels pixels;
    bool (*write)(FILE *file, const void *image);
} image_format;

static const image_format formats[] = {
    {".png", IMAGE_DISPLAY, write_png}, {".jpg", IMAGE_DISPLAY, write_jpeg}, {".jpeg", IMAGE_DISPLAY, write_jpeg},
    {".ppm", IMAGE_DISPLAY, write_ppm}, {".hdr", IMAGE_LINEAR, write_hdr},   {".pfm", IMAGE_LINEAR, write_pfm},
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
    return format ? format->pixels : IMAGE_NO_PIXELS;
}

static bt_result write_standard_output(const bt_image *image, bt_error *error) {
#ifdef _WIN32
    _setmode(fileno(stdout), _O_BINARY);
#endif
    if (!write_ppm(stdout, image))
        return bti_out_of_memory(error);
    if (fflush(stdout) != 0 || ferror(stdout))
        return bti_fail(error, BT_ERROR_IO, "cannot write to standard output");
    return BT_OK;
}

bt_result image_file_write(const char *path, const bt_image *image, bt_error *error) {
    if (!strcmp(path, STANDARD_OUTPUT))
        return write_standard_output(image, error);
    const image_format *format = find_format(path);
    if (!format)
        return bti_fail(error, BT_ERROR_ARGUMENT, "%s does not end in " IMAGE_EXTENSIONS, path);
    return bti_output_write(path, format->write, image, error);
}
