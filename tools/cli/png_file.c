// PNG, row by row, through libpng.
#include <png.h>

#include "base/fail.h"
#include "cli/image_formats.h"

static void on_error(png_structp png, png_const_charp message) {
    bti_error_set(png_get_error_ptr(png), BT_ERROR_IO, "cannot write a PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static bt_result write_rows(image_stream *stream, png_structp png, png_infop info) {
    const image_source *source = stream->source;
    png_init_io(png, stream->file);
    png_set_IHDR(png, info, source->width, source->height, 8,
                 source->transparent ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    if (!source->transparent)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (uint32_t row = 0; row < source->height; row++) {
        BT_TRY(image_stream_reach(stream, row));
        png_write_row(png, image_stream_row(stream, LAYER_RGBA, row));
    }
    png_write_end(png, NULL);
    return BT_OK;
}

static bt_result catch_errors(image_stream *stream, png_structp png, png_infop info) {
    if (setjmp(png_jmpbuf(png)))
        return BT_ERROR_IO;
    return write_rows(stream, png, info);
}

bt_result png_file_write(image_stream *stream) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, stream->error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    bt_result result = info ? catch_errors(stream, png, info) : bti_out_of_memory(stream->error);
    png_destroy_write_struct(&png, &info);
    return result;
}
