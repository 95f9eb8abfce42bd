#include "view/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "cli/shared_library.h"

#ifdef _WIN32
#define SDL_NAME "SDL3.dll"
#else
#define SDL_NAME "libSDL3.so.0"
#endif

static bt_result load_sdl(sdl_functions *out, bt_error *error) {
    void *library = shared_library_open(SDL_BUILD_PATH);
    if (!library)
        library = shared_library_open(SDL_NAME);
    if (!library)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "view needs SDL3, and " SDL_NAME " could not be loaded");
#define X(name)                                                                                                        \
    if (!(out->name = shared_library_find(library, "SDL_" #name)))                                                     \
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "view needs SDL 3.2 or later, and this one lacks SDL_" #name);
    SDL_FUNCTIONS(X)
#undef X
    return BT_OK;
}

bt_result window_connect(window *out, bt_error *error) {
    *out = (window){0};
    BT_TRY(load_sdl(&out->sdl, error));
    const sdl_functions *sdl = &out->sdl;
    sdl->SetHint(SDL_HINT_APP_NAME, "BrickTrace");
    sdl->SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
#ifdef __linux__
    // Wayland's library prints an error if it is so much as tried without this folder.
    if (!getenv("XDG_RUNTIME_DIR") && !getenv("WAYLAND_DISPLAY"))
        sdl->SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
#endif
    out->connected = sdl->Init(SDL_INIT_VIDEO);
    // With no display SDL falls back on drivers that show nothing.
    const char *driver = out->connected ? sdl->GetCurrentVideoDriver() : NULL;
    if (!driver || !strcmp(driver, "offscreen") || !strcmp(driver, "dummy") || !strcmp(driver, "evdev"))
        return bti_fail(error, BT_ERROR_UNSUPPORTED,
                        "view needs a display, and there is none; render works without one");
    return BT_OK;
}

bt_result window_open(window *self, int width, int height, bt_error *error) {
    self->handle = self->sdl.CreateWindow("BrickTrace", width, height, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE);
    if (!self->handle)
        return bti_fail(error, BT_ERROR_UNSUPPORTED, "cannot open a window: %s", self->sdl.GetError());
    return BT_OK;
}

void window_close(window *self) {
    if (self->handle)
        self->sdl.DestroyWindow(self->handle);
    if (self->connected)
        self->sdl.Quit();
    *self = (window){0};
}

VkExtent2D window_size(const window *self) {
    int width = 0, height = 0;
    if (!(self->sdl.GetWindowFlags(self->handle) & SDL_WINDOW_MINIMIZED))
        self->sdl.GetWindowSizeInPixels(self->handle, &width, &height);
    return (VkExtent2D){width, height};
}

void window_set_title(window *self, const char *title) {
    if (!strncmp(self->title, title, sizeof self->title - 1))
        return;
    snprintf(self->title, sizeof self->title, "%s", title);
    self->sdl.SetWindowTitle(self->handle, title);
}
