// WebP pictures and animations, through libwebp.
#include "cli/webp_file.h"

#include <math.h>

#include <webp/encode.h>
#include <webp/mux.h>

#include "base/fail.h"
#include "base/output_file.h"
#include "cli/image_formats.h"

enum {
    QUALITY = 90
};

// Free the picture even if this fails.
static bool prepare(const layers *from, WebPConfig *config, WebPPicture *picture) {
    if (!WebPPictureInit(picture) || !WebPConfigPreset(config, WEBP_PRESET_DEFAULT, QUALITY))
        return false;
    config->use_sharp_yuv = 1;
    picture->use_argb = 1;
    picture->width = (int)from->box.width;
    picture->height = (int)from->box.height;
    return WebPPictureImportRGBA(picture, from->at[LAYER_RGBA], 4 * picture->width);
}

static int put_bytes(const uint8_t *bytes, size_t size, const WebPPicture *picture) {
    return !size || fwrite(bytes, size, 1, picture->custom_ptr) == 1;
}

bt_result webp_file_write(image_stream *stream) {
    layers whole = {0};
    WebPConfig config;
    WebPPicture picture = {0};
    bt_result result = image_stream_gather(stream, LAYER_RGBA, &whole);
    if (result == BT_OK && !prepare(&whole, &config, &picture))
        result = bti_out_of_memory(stream->error);
    layers_destroy(&whole);
    picture.writer = put_bytes;
    picture.custom_ptr = stream->file;
    if (result == BT_OK && !WebPEncode(&config, &picture))
        result = bti_fail(stream->error, BT_ERROR_IO, "libwebp failed with error %d; a .png has no such limits",
                          (int)picture.error_code);
    WebPPictureFree(&picture);
    return result;
}

static int next_millisecond(const webp_animation *self) {
    return (int)fmin(round((double)self->frames * 1000 / self->fps), INT32_MAX);
}

static bt_result fail_to_encode(webp_animation *self, bt_error *error) {
    return bti_fail(error, BT_ERROR_IO, "cannot make a WebP animation: %s", WebPAnimEncoderGetError(self->encoder));
}

bt_result webp_animation_add(webp_animation *self, const layers *frame, bt_error *error) {
    WebPAnimEncoderOptions options;
    if (!self->encoder && WebPAnimEncoderOptionsInit(&options)) {
        options.anim_params = (WebPMuxAnimParams){.bgcolor = 0, .loop_count = 0};
        // Every frame is a key frame: a camera that moves leaves nothing to share, and trying takes four times as long.
        options.kmax = 1;
        self->encoder = WebPAnimEncoderNew((int)frame->box.width, (int)frame->box.height, &options);
    }
    WebPConfig config;
    WebPPicture picture = {0};
    bt_result result = self->encoder && prepare(frame, &config, &picture) ? BT_OK : bti_out_of_memory(error);
    if (result == BT_OK && !WebPAnimEncoderAdd(self->encoder, &picture, next_millisecond(self), &config))
        result = fail_to_encode(self, error);
    WebPPictureFree(&picture);
    self->frames++;
    return result;
}

static bool write_data(FILE *file, const void *user) {
    const WebPData *data = user;
    fwrite(data->bytes, 1, data->size, file);
    return true;
}

bt_result webp_animation_write(webp_animation *self, const char *path, bt_error *error) {
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(self->encoder, NULL, next_millisecond(self), NULL) ||
        !WebPAnimEncoderAssemble(self->encoder, &data))
        return fail_to_encode(self, error);
    bt_result result = bti_output_write(path, write_data, &data, error);
    WebPDataClear(&data);
    return result;
}

void webp_animation_destroy(webp_animation *self) {
    WebPAnimEncoderDelete(self->encoder);
    *self = (webp_animation){0};
}
