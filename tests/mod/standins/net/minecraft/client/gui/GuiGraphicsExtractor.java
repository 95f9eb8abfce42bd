package net.minecraft.client.gui;

public class GuiGraphicsExtractor {
    public boolean blurred;
}
