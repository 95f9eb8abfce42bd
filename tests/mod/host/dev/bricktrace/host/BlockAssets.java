package dev.bricktrace.host;

import java.util.List;
import net.minecraft.client.color.block.BlockTintSource;

/** A stand-in block, from which both the game's baked models and a resource pack are made. */
public record BlockAssets(String name, List<Variant> variants, boolean multipart, int light, BlockTintSource tint) {
    /** Boxes in one texture, each as its lowest and highest corner in sixteenths. */
    public record Variant(int weight, String texture, List<int[]> boxes) {}

    static Variant cube(int weight, String texture) {
        return new Variant(weight, texture, List.of(new int[] {0, 0, 0, 16, 16, 16}));
    }

    static BlockAssets cube(String name, int light, BlockTintSource tint) {
        return new BlockAssets(name, List.of(cube(1, name)), false, light, tint);
    }

    static BlockAssets shape(String name, String texture, BlockTintSource tint, int[]... boxes) {
        return new BlockAssets(name, List.of(new Variant(1, texture, List.of(boxes))), false, 0, tint);
    }

    static BlockAssets invisible(String name, int light) {
        return new BlockAssets(name, List.of(), false, light, null);
    }
}
