package net.minecraft.client.gui;

import java.util.ArrayList;
import net.minecraft.client.gui.components.toasts.ToastManager;
import net.minecraft.client.gui.screens.Screen;

public class Gui {
    private final ToastManager toasts = new ToastManager(new ArrayList<>());
    private Screen screen;

    public ToastManager toastManager() {
        return toasts;
    }

    public Screen screen() {
        return screen;
    }

    public void setScreen(Screen next) {
        screen = next;
        if (next != null) {
            next.init(320, 240);
        }
    }
}
