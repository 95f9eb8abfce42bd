package net.minecraft.client.gui.components;

import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.gui.narration.NarratableEntry;
import net.minecraft.network.chat.Component;

public abstract class AbstractWidget implements GuiEventListener, Renderable, NarratableEntry {
    public final int x;
    public final int y;
    public final int width;
    public final int height;
    public boolean active = true;
    private Component message;

    AbstractWidget(int x, int y, int width, int height, Component message) {
        this.x = x;
        this.y = y;
        this.width = width;
        this.height = height;
        this.message = message;
    }

    public Component getMessage() {
        return message;
    }

    public void setMessage(Component next) {
        message = next;
    }
}
