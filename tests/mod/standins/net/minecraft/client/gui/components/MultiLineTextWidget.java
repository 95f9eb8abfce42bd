package net.minecraft.client.gui.components;

import net.minecraft.client.gui.Font;
import net.minecraft.network.chat.Component;

public class MultiLineTextWidget extends AbstractWidget {
    public MultiLineTextWidget(int x, int y, Component message, Font font) {
        super(x, y, 0, 0, message);
    }

    public MultiLineTextWidget setMaxWidth(int maxWidth) {
        return this;
    }
}
