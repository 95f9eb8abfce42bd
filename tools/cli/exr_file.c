// OpenEXR, in compressed chunks of rows, through its core library.
#include <string.h>

#include <openexr.h>

#include "base/array.h"
#include "base/fail.h"
#include "cli/image_formats.h"

#define EXR_TRY(call)                                                                                                  \
    do {                                                                                                               \
        exr_result_t code = (call);                                                                                    \
        if (code != EXR_ERR_SUCCESS)                                                                                   \
            return bti_fail(stream->error, BT_ERROR_IO, "cannot write an EXR: %s",                                     \
                            exr_get_default_error_message(code));                                                      \
    } while (0)

static const struct {
    const char *name;
    layer from;
    int component;
    exr_pixel_type_t type;
} channels[] = {
    {"R", LAYER_LINEAR, 0, EXR_PIXEL_FLOAT},       {"G", LAYER_LINEAR, 1, EXR_PIXEL_FLOAT},
    {"B", LAYER_LINEAR, 2, EXR_PIXEL_FLOAT},       {"A", LAYER_ALPHA, 0, EXR_PIXEL_FLOAT},
    {"albedo.R", LAYER_ALBEDO, 0, EXR_PIXEL_HALF}, {"albedo.G", LAYER_ALBEDO, 1, EXR_PIXEL_HALF},
    {"albedo.B", LAYER_ALBEDO, 2, EXR_PIXEL_HALF}, {"normal.X", LAYER_NORMAL, 0, EXR_PIXEL_HALF},
    {"normal.Y", LAYER_NORMAL, 1, EXR_PIXEL_HALF}, {"normal.Z", LAYER_NORMAL, 2, EXR_PIXEL_HALF},
    {"depth.Z", LAYER_DEPTH, 0, EXR_PIXEL_FLOAT},
};

static int64_t write_at(exr_const_context_t context, void *file, const void *bytes, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    return fseeko(file, (off_t)offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size ? (int64_t)size : -1;
}

// The default one prints.
static void on_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

static bt_result write_header(image_stream *stream, exr_context_t context) {
    int part = 0;
    EXR_TRY(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part));
    // Its chunks have STRIP_ROWS rows.
    EXR_TRY(exr_initialize_required_attr_simple(context, part, (int32_t)stream->source->width,
                                                (int32_t)stream->source->height, EXR_COMPRESSION_ZIP));
    for (size_t i = 0; i < BT_COUNT(channels); i++)
        if (stream->strip->at[channels[i].from])
            EXR_TRY(
                exr_add_channel(context, part, channels[i].name, channels[i].type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1));
    EXR_TRY(exr_write_header(context));
    return BT_OK;
}

static void point_at_rows(const image_stream *stream, uint32_t row, exr_coding_channel_info_t *channel) {
    size_t i = 0;
    while (i + 1 < BT_COUNT(channels) && strcmp(channels[i].name, channel->channel_name) != 0)
        i++;
    channel->encode_from_ptr =
        (const uint8_t *)image_stream_row(stream, channels[i].from, row) + channels[i].component * sizeof(float);
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = (int32_t)layer_pixel_bytes(channels[i].from);
    channel->user_line_stride = channel->user_pixel_stride * (int32_t)stream->source->width;
}

static bt_result write_chunks(image_stream *stream, exr_context_t context, exr_encode_pipeline_t *encoder) {
    for (uint32_t row = 0; row < stream->source->height; row += STRIP_ROWS) {
        BT_TRY(image_stream_reach(stream, row));
        exr_chunk_info_t chunk;
        EXR_TRY(exr_write_scanline_chunk_info(context, 0, (int)row, &chunk));
        EXR_TRY((row ? exr_encoding_update : exr_encoding_initialize)(context, 0, &chunk, encoder));
        for (int i = 0; i < encoder->channel_count; i++)
            point_at_rows(stream, row, &encoder->channels[i]);
        EXR_TRY(exr_encoding_choose_default_routines(context, 0, encoder));
        EXR_TRY(exr_encoding_run(context, 0, encoder));
    }
    return BT_OK;
}

bt_result exr_file_write(image_stream *stream) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = on_error;
    settings.write_fn = write_at;
    settings.user_data = stream->file;
    exr_context_t context = NULL;
    EXR_TRY(exr_start_write(&context, "picture", EXR_WRITE_FILE_DIRECTLY, &settings));
    exr_encode_pipeline_t encoder = {0};
    bt_result result = write_header(stream, context);
    if (result == BT_OK)
        result = write_chunks(stream, context, &encoder);
    exr_encoding_destroy(context, &encoder);
    exr_result_t finished = exr_finish(&context);
    BT_TRY(result);
    EXR_TRY(finished);
    return BT_OK;
}
