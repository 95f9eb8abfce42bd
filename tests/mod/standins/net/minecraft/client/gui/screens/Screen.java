package net.minecraft.client.gui.screens;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.Font;
import net.minecraft.client.gui.GuiGraphicsExtractor;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.components.Renderable;
import net.minecraft.client.gui.components.events.GuiEventListener;
import net.minecraft.client.gui.narration.NarratableEntry;
import net.minecraft.network.chat.Component;

public abstract class Screen {
    public final List<AbstractWidget> widgets = new ArrayList<>();
    public int width;
    public int height;
    protected final Font font = new Font();
    private final Component title;

    protected Screen(Component title) {
        this.title = title;
    }

    public final void init(int newWidth, int newHeight) {
        width = newWidth;
        height = newHeight;
        widgets.clear();
        init();
    }

    protected void init() {}

    protected <T extends GuiEventListener & Renderable & NarratableEntry> T addRenderableWidget(T widget) {
        widgets.add((AbstractWidget) widget);
        return widget;
    }

    public Component getTitle() {
        return title;
    }

    /** The game's blurs and darkens the world. */
    public void extractBackground(GuiGraphicsExtractor graphics, int mouseX, int mouseY, float partialTicks) {
        graphics.blurred = true;
    }

    public void tick() {}

    public boolean isPauseScreen() {
        return true;
    }

    public void onClose() {
        Minecraft.getInstance().gui.setScreen(null);
    }
}
