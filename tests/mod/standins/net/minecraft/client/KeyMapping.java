package net.minecraft.client;

public class KeyMapping {
    public final String name;
    public final int code;
    public int clicks;

    public record Category() {
        public static final Category MISC = new Category();
    }

    public KeyMapping(String name, int code, Category category) {
        this.name = name;
        this.code = code;
    }

    public boolean consumeClick() {
        boolean clicked = clicks > 0;
        clicks = Math.max(clicks - 1, 0);
        return clicked;
    }
}
