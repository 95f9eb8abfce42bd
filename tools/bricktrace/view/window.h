// The viewer's window, and the SDL3 functions that it is worked with.
// SDL3 is loaded only when a window opens. Were it linked, every command would need it, and the folder that it came in
// would be searched for the program's other libraries too.
#pragma once

#include <vulkan/vulkan_core.h>

#include <SDL3/SDL.h>
#include <SDL3/SDL_vulkan.h>

#include <bricktrace/result.h>

#define SDL_FUNCTIONS(X)                                                                                               \
    X(CreateSoftwareRenderer)                                                                                          \
    X(CreateSurface)                                                                                                   \
    X(CreateTexture)                                                                                                   \
    X(CreateWindow)                                                                                                    \
    X(DestroyRenderer)                                                                                                 \
    X(DestroySurface)                                                                                                  \
    X(DestroyWindow)                                                                                                   \
    X(FlushRenderer)                                                                                                   \
    X(GetCurrentVideoDriver)                                                                                           \
    X(GetError)                                                                                                        \
    X(GetWindowFlags)                                                                                                  \
    X(GetWindowRelativeMouseMode)                                                                                      \
    X(GetWindowSizeInPixels)                                                                                           \
    X(GetWindowDisplayScale)                                                                                           \
    X(GetWindowPixelDensity)                                                                                           \
    X(Init)                                                                                                            \
    X(PollEvent)                                                                                                       \
    X(Quit)                                                                                                            \
    X(RenderClear)                                                                                                     \
    X(RenderDebugText)                                                                                                 \
    X(RenderGeometryRaw)                                                                                               \
    X(SetRenderClipRect)                                                                                               \
    X(SetTextureBlendMode)                                                                                             \
    X(SetTextureScaleMode)                                                                                             \
    X(UpdateTexture)                                                                                                   \
    X(SetHint)                                                                                                         \
    X(SetRenderDrawColor)                                                                                              \
    X(SetWindowFullscreen)                                                                                             \
    X(SetWindowRelativeMouseMode)                                                                                      \
    X(SetWindowTitle)                                                                                                  \
    X(Vulkan_CreateSurface)                                                                                            \
    X(Vulkan_GetInstanceExtensions)                                                                                    \
    X(Vulkan_GetVkGetInstanceProcAddr)                                                                                 \
    X(WaitEventTimeout)

typedef struct sdl_functions {
#define X(name) __typeof__(SDL_##name) *name; // NOLINT(bugprone-macro-parentheses)
    SDL_FUNCTIONS(X)
#undef X
} sdl_functions;

typedef struct window {
    sdl_functions sdl;
    bool connected;
    SDL_Window *handle;
    char title[512];
} window;

// Loads SDL3 and connects to the display, but shows nothing yet. Close the window even if this fails.
bt_result window_connect(window *out, bt_error *error);
bt_result window_open(window *self, int width, int height, bt_error *error);
void window_close(window *self);

// In pixels; 0 by 0 while it is minimised.
VkExtent2D window_size(const window *self);
void window_set_title(window *self, const char *title);
