package net.minecraft.client;

import net.minecraft.resources.Identifier;

public class KeyMapping {
    public final String name;
    public final int code;
    public final Category category;
    public int clicks;

    public record Category(Identifier id) {
        public static Category register(Identifier id) {
            return new Category(id);
        }
    }

    public KeyMapping(String name, int code, Category category) {
        this.name = name;
        this.code = code;
        this.category = category;
    }

    public boolean consumeClick() {
        boolean clicked = clicks > 0;
        clicks = Math.max(clicks - 1, 0);
        return clicked;
    }
}
