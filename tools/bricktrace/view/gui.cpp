#include "view/gui.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include <imgui.h>

extern "C" {
#include "base/map.h"
#include "base/system.h"
}

// Since 1.87, input is a queue of events.
#define QUEUES_INPUT (IMGUI_VERSION_NUM >= 18700)

struct gui {
    const sdl_functions *sdl;
    SDL_Window *window;
    SDL_PixelFormat format;
    int scale;
    double last_ms;
    bool typing;

    SDL_Surface *surface;
    SDL_Renderer *painter;
    SDL_Texture *textures[2];
    uint64_t painted;   // A hash of what the surface shows.
    SDL_FColor *colors; // Of a list's vertices.
    uint8_t image[GUI_IMAGE_SIDE * GUI_IMAGE_SIDE * 4];
    bool image_changed;

    // The row of buttons in hand.
    int buttons_left;
    bool row_begun;
    float button_width;
    ImVec2 image_corner;
    float image_side;
};

namespace {

enum : intptr_t {
    FONT_TEXTURE = 1,
    IMAGE_TEXTURE,
};

const float LABEL_WIDTH = 92, FONT_PIXELS = 13;

const struct {
    SDL_Keycode code;
    int key;
} text_keys[] = {
    {SDLK_TAB, ImGuiKey_Tab},
    {SDLK_LEFT, ImGuiKey_LeftArrow},
    {SDLK_RIGHT, ImGuiKey_RightArrow},
    {SDLK_HOME, ImGuiKey_Home},
    {SDLK_END, ImGuiKey_End},
    {SDLK_DELETE, ImGuiKey_Delete},
    {SDLK_BACKSPACE, ImGuiKey_Backspace},
    {SDLK_RETURN, ImGuiKey_Enter},
    {SDLK_KP_ENTER, ImGuiKey_Enter},
    {SDLK_ESCAPE, ImGuiKey_Escape},
    {SDLK_A, ImGuiKey_A},
};

gui &current() {
    return *static_cast<gui *>(ImGui::GetIO().UserData);
}

// It is a pointer in some versions, and an integer in others.
ImTextureID texture_id(intptr_t number) {
    return (ImTextureID)number; // NOLINT(performance-no-int-to-ptr)
}

void set_style(int scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    ImGui::StyleColorsDark();
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.11f, 0.11f, 0.13f, 1);
    style.Colors[ImGuiCol_TextDisabled] = ImVec4(0.62f, 0.62f, 0.66f, 1);
    style.Colors[ImGuiCol_PlotHistogram] = ImVec4(0.2f, 0.55f, 0.3f, 1);
    style.ItemSpacing = ImVec2(4, 4);
    // The software renderer samples no texture smoothly.
    style.AntiAliasedLinesUseTex = false;
    style.ScaleAllSizes(static_cast<float>(scale));
}

// Only numbers are typed. SDL's text events would begin a frame after the click, and lose what is typed until then.
unsigned numeral_of(SDL_Keycode key) {
    if (key >= SDLK_KP_1 && key <= SDLK_KP_0)
        return '0' + (key - SDLK_KP_1 + 1) % 10;
    if (key == SDLK_PERIOD || key == SDLK_COMMA || key == SDLK_KP_PERIOD)
        return '.';
    if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        return '-';
    return key >= SDLK_0 && key <= SDLK_9 ? key : 0;
}

void take_key(const SDL_KeyboardEvent &event) {
    ImGuiIO &io = ImGui::GetIO();
    if (event.down && current().typing && numeral_of(event.key))
        io.AddInputCharacter(numeral_of(event.key));
    for (const auto &known : text_keys) {
        if (known.code != event.key)
            continue;
#if QUEUES_INPUT
        io.AddKeyEvent(static_cast<ImGuiKey>(known.key), event.down);
#else
        io.KeysDown[known.key] = event.down;
#endif
    }
#if QUEUES_INPUT
    io.AddKeyEvent(ImGuiMod_Ctrl, (event.mod & SDL_KMOD_CTRL) != 0);
    io.AddKeyEvent(ImGuiMod_Shift, (event.mod & SDL_KMOD_SHIFT) != 0);
#else
    io.KeyCtrl = event.mod & SDL_KMOD_CTRL;
    io.KeyShift = event.mod & SDL_KMOD_SHIFT;
#endif
}

void drop_surface(gui &self) {
    if (self.painter)
        self.sdl->DestroyRenderer(self.painter);
    if (self.surface)
        self.sdl->DestroySurface(self.surface);
    self.painter = nullptr;
    self.surface = nullptr;
}

SDL_Texture *create_texture(const gui &self, int width, int height, const void *rgba) {
    SDL_Texture *texture =
        self.sdl->CreateTexture(self.painter, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    if (!texture)
        return nullptr;
    self.sdl->SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    self.sdl->SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);
    self.sdl->UpdateTexture(texture, nullptr, rgba, 4 * width);
    return texture;
}

bool make_surface(gui &self, int width, int height) {
    if (self.painter && self.surface->h == height)
        return self.textures[0] && self.textures[1];
    drop_surface(self);
    self.painted = 0;
    self.surface = self.sdl->CreateSurface(width, height, self.format);
    self.painter = self.surface ? self.sdl->CreateSoftwareRenderer(self.surface) : nullptr;
    if (!self.painter)
        return false;
    unsigned char *font;
    int font_width, font_height;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&font, &font_width, &font_height);
    self.textures[0] = create_texture(self, font_width, font_height, font);
    self.textures[1] = create_texture(self, GUI_IMAGE_SIDE, GUI_IMAGE_SIDE, self.image);
    return self.textures[0] && self.textures[1];
}

bool paint_list(gui &self, const ImDrawList &list) {
    int count = list.VtxBuffer.Size;
    auto *colors = static_cast<SDL_FColor *>(realloc(self.colors, (count + 1) * sizeof(SDL_FColor)));
    if (!colors)
        return false;
    self.colors = colors;
    for (int i = 0; i < count; i++) {
        ImVec4 color = ImGui::ColorConvertU32ToFloat4(list.VtxBuffer[i].col);
        colors[i] = SDL_FColor{color.x, color.y, color.z, color.w};
    }
    for (const ImDrawCmd &command : list.CmdBuffer) {
        if (!command.ElemCount)
            continue;
        const ImVec4 &clip = command.ClipRect;
        SDL_Rect box{static_cast<int>(clip.x), static_cast<int>(clip.y), static_cast<int>(clip.z - clip.x),
                     static_cast<int>(clip.w - clip.y)};
        self.sdl->SetRenderClipRect(self.painter, &box);
        const ImDrawVert *vertices = list.VtxBuffer.Data;
        self.sdl->RenderGeometryRaw(self.painter, self.textures[command.GetTexID() == texture_id(IMAGE_TEXTURE)],
                                    &vertices->pos.x, sizeof *vertices, colors, sizeof *colors, &vertices->uv.x,
                                    sizeof *vertices, count, list.IdxBuffer.Data + command.IdxOffset,
                                    static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
    return true;
}

// On the left of its widget, which fills the rest of the line.
void begin_labelled(const char *label) {
    ImGui::PushID(label);
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(LABEL_WIDTH * static_cast<float>(current().scale));
    ImGui::SetNextItemWidth(-1);
}

ImVec2 on_image(const double place[2]) {
    const gui &self = current();
    return {self.image_corner.x + static_cast<float>(place[0]) * self.image_side,
            self.image_corner.y + static_cast<float>(place[1]) * self.image_side};
}

ImDrawList *start_mark() {
    const double corners[2][2] = {{0, 0}, {1, 1}};
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(on_image(corners[0]), on_image(corners[1]), true);
    return list;
}

ImU32 opaque(uint32_t color) {
    return IM_COL32(color >> 16 & 255, color >> 8 & 255, color & 255, 255);
}

} // namespace

gui *gui_create(const sdl_functions *sdl, SDL_Window *handle, SDL_PixelFormat format) {
    auto *self = static_cast<gui *>(calloc(1, sizeof(gui)));
    if (!self)
        return nullptr;
    self->sdl = sdl;
    self->window = handle;
    self->format = format;
    self->scale = std::clamp(static_cast<int>(sdl->GetWindowDisplayScale(handle) + 0.3f), 1, 3);
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.UserData = self;
    io.IniFilename = io.LogFilename = nullptr;
#if QUEUES_INPUT
    io.ConfigInputTrickleEventQueue = false;
#else
    for (const auto &known : text_keys)
        io.KeyMap[known.key] = known.key;
#endif
    ImFontConfig font;
    font.SizePixels = FONT_PIXELS * static_cast<float>(self->scale);
    font.OversampleH = font.OversampleV = 1;
    font.PixelSnapH = true;
    io.Fonts->AddFontDefault(&font);
    io.Fonts->Build();
    io.Fonts->SetTexID(texture_id(FONT_TEXTURE));
    set_style(self->scale);
    return self;
}

void gui_destroy(gui **handle) {
    gui *self = *handle;
    if (!self)
        return;
    ImGui::DestroyContext();
    drop_surface(*self);
    free(self->colors);
    free(self);
    *handle = nullptr;
}

int gui_width(const gui *self) {
    return GUI_WIDTH * self->scale;
}

void gui_take_event(gui *self, const SDL_Event *event, int left) {
    ImGuiIO &io = ImGui::GetIO();
    bool clicks = event->type == SDL_EVENT_MOUSE_BUTTON_DOWN || event->type == SDL_EVENT_MOUSE_BUTTON_UP;
    float density = self->sdl->GetWindowPixelDensity(self->window);
    ImVec2 pointer = io.MousePos;
    if (clicks || event->type == SDL_EVENT_MOUSE_MOTION)
        pointer = ImVec2((clicks ? event->button.x : event->motion.x) * density - static_cast<float>(left),
                         (clicks ? event->button.y : event->motion.y) * density);
    clicks = clicks && event->button.button == SDL_BUTTON_LEFT;
    float wheel = event->type == SDL_EVENT_MOUSE_WHEEL ? event->wheel.y : 0;
#if QUEUES_INPUT
    io.AddMousePosEvent(pointer.x, pointer.y);
    if (clicks)
        io.AddMouseButtonEvent(0, event->button.down);
    io.AddMouseWheelEvent(0, wheel);
#else
    io.MousePos = pointer;
    if (clicks)
        io.MouseDown[0] = event->button.down;
    io.MouseWheel += wheel;
#endif
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP)
        take_key(event->key);
}

bool gui_is_dragging(void) {
    return ImGui::GetIO().MouseDown[0];
}

bool gui_is_typing(void) {
    return current().typing;
}

void gui_begin(gui *self, int height) {
    ImGuiIO &io = ImGui::GetIO();
    double now = bti_now_ms();
    // A key that is down through one slow frame is not being held.
    io.DeltaTime = static_cast<float>(std::clamp((now - self->last_ms) * 1e-3, 1e-4, 0.1));
    self->last_ms = now;
    io.DisplaySize = ImVec2(static_cast<float>(gui_width(self)), static_cast<float>(height));
    ImGui::NewFrame();
    ImGui::SetNextWindowPos(ImVec2(0, 0));
    ImGui::SetNextWindowSize(io.DisplaySize);
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse);
}

void gui_body(int footer_lines) {
    ImGui::BeginChild("body", ImVec2(0, -static_cast<float>(footer_lines) * ImGui::GetFrameHeightWithSpacing()));
}

void gui_footer(void) {
    ImGui::EndChild();
}

void gui_end(gui *self) {
    ImGui::End();
    ImGui::Render();
    self->typing = ImGui::GetIO().WantTextInput;
}

const uint32_t *gui_paint(gui *self) {
    const ImDrawData &data = *ImGui::GetDrawData();
    if (!make_surface(*self, gui_width(self), static_cast<int>(data.DisplaySize.y)))
        return nullptr;
    uint64_t hash = 1;
    for (int i = 0; i < data.CmdListsCount; i++)
        hash = 31 * hash + bti_hash(data.CmdLists[i]->VtxBuffer.Data, data.CmdLists[i]->VtxBuffer.size_in_bytes());
    if (hash != self->painted || self->image_changed) {
        self->sdl->UpdateTexture(self->textures[1], nullptr, self->image, 4 * GUI_IMAGE_SIDE);
        self->sdl->SetRenderDrawColor(self->painter, 0, 0, 0, 255);
        self->sdl->RenderClear(self->painter);
        for (int i = 0; i < data.CmdListsCount; i++)
            if (!paint_list(*self, *data.CmdLists[i]))
                return nullptr;
        self->sdl->FlushRenderer(self->painter);
    }
    self->painted = hash;
    self->image_changed = false;
    return static_cast<const uint32_t *>(self->surface->pixels);
}

void gui_text(const char *text) {
    ImGui::TextWrapped("%s", text);
}

void gui_hint(const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyle().Colors[ImGuiCol_TextDisabled]);
    gui_text(text);
    ImGui::PopStyleColor();
}

void gui_separator(void) {
    ImGui::Separator();
}

void gui_row(int count) {
    gui &self = current();
    self.buttons_left = count;
    self.row_begun = false;
    float gaps = ImGui::GetStyle().ItemSpacing.x * static_cast<float>(count - 1);
    self.button_width = std::floor((ImGui::GetContentRegionAvail().x - gaps) / static_cast<float>(count));
}

bool gui_button(const char *label, bool highlighted) {
    gui &self = current();
    if (!self.buttons_left)
        gui_row(1);
    if (self.row_begun)
        ImGui::SameLine();
    self.row_begun = true;
    self.buttons_left--;
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyle().Colors[highlighted ? ImGuiCol_ButtonActive : ImGuiCol_Button]);
    bool pressed = ImGui::Button(label, ImVec2(self.button_width, 0));
    ImGui::PopStyleColor();
    return pressed;
}

bool gui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

bool gui_choice(const char *label, const char *choices, int *index) {
    char items[512] = {};
    strncpy(items, choices, sizeof items - 2);
    std::replace(items, items + sizeof items, '|', '\0');
    begin_labelled(label);
    bool changed = ImGui::Combo("##", index, items, 12);
    ImGui::PopID();
    return changed;
}

bool gui_slider(const char *label, double *value, gui_range range) {
    begin_labelled(label);
    int flags = ImGuiSliderFlags_AlwaysClamp | (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    bool changed = ImGui::SliderScalar("##", ImGuiDataType_Double, value, &range.low, &range.high, range.format, flags);
    ImGui::PopID();
    return changed;
}

bool gui_integers(const char *label, int32_t *values, int count, int32_t low, int32_t high) {
    begin_labelled(label);
    ImGui::DragScalarN("##", ImGuiDataType_S32, values, count, 0.25f, &low, &high, "%d", ImGuiSliderFlags_AlwaysClamp);
    bool done = ImGui::IsItemDeactivatedAfterEdit();
    ImGui::PopID();
    return done;
}

void gui_progress(double share, const char *text) {
    ImGui::ProgressBar(static_cast<float>(share), ImVec2(-1, 0), text);
}

void gui_set_image(gui *self, const uint8_t *rgba) {
    memcpy(self->image, rgba, sizeof self->image);
    self->image_changed = true;
}

bool gui_image(gui *self, int lines_below, double clicked[2]) {
    ImVec2 room = ImGui::GetContentRegionAvail();
    float tallest = std::max(room.y - static_cast<float>(lines_below) * ImGui::GetFrameHeightWithSpacing(), room.x / 2);
    self->image_side = std::floor(std::min(room.x, tallest));
    ImGui::SetCursorPosX(std::floor((room.x - self->image_side) / 2));
    self->image_corner = ImGui::GetCursorScreenPos();
    bool pressed = ImGui::InvisibleButton("image", ImVec2(self->image_side, self->image_side));
    ImGui::GetWindowDrawList()->AddImage(texture_id(IMAGE_TEXTURE), ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    clicked[0] = (ImGui::GetIO().MousePos.x - self->image_corner.x) / self->image_side;
    clicked[1] = (ImGui::GetIO().MousePos.y - self->image_corner.y) / self->image_side;
    return pressed;
}

void gui_mark_dot(const double place[2], uint32_t color) {
    ImDrawList *list = start_mark();
    list->AddCircleFilled(on_image(place), 4.5f * static_cast<float>(current().scale), opaque(0), 12);
    list->AddCircleFilled(on_image(place), 3.f * static_cast<float>(current().scale), opaque(color), 12);
    list->PopClipRect();
}

void gui_mark_line(const double from[2], const double to[2], uint32_t color) {
    ImDrawList *list = start_mark();
    list->AddLine(on_image(from), on_image(to), opaque(color), 1.5f * static_cast<float>(current().scale));
    list->PopClipRect();
}
