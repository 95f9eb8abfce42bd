package net.minecraft.client.gui.components;

import net.minecraft.network.chat.Component;

public final class Button extends AbstractWidget {
    private final OnPress action;

    public interface OnPress {
        void onPress(Button button);
    }

    public record Builder(Component message, OnPress action, int x, int y, int width, int height) {
        public Builder bounds(int left, int top, int newWidth, int newHeight) {
            return new Builder(message, action, left, top, newWidth, newHeight);
        }

        public Button build() {
            return new Button(this);
        }
    }

    private Button(Builder builder) {
        super(builder.x, builder.y, builder.width, builder.height, builder.message);
        action = builder.action;
    }

    public static Builder builder(Component message, OnPress action) {
        return new Builder(message, action, 0, 0, 0, 0);
    }

    public void press() {
        action.onPress(this);
    }
}
