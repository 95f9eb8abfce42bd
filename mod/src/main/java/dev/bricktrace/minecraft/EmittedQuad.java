package dev.bricktrace.minecraft;

import java.util.Arrays;
import net.minecraft.core.Direction;
import net.minecraft.resources.Identifier;
import org.jspecify.annotations.Nullable;

/**
 * A quad from a {@link ModelApi}. Two are equal if they look the same.
 *
 * @param corners X, Y, Z, U and V of each of four, with U and V across the whole atlas
 * @param atlas the name of its texture
 */
public record EmittedQuad(
        float[] corners,
        Identifier atlas,
        int color,
        int tintIndex,
        boolean emissive,
        boolean glints,
        @Nullable Direction cull) {
    public static final int CORNER_FLOATS = 5;

    /** Null if the atlas has nothing there. */
    AtlasSprites.@Nullable Entry sprite(AtlasSprites sprites) {
        return sprites.find(corners);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof EmittedQuad quad
                && Arrays.equals(corners, quad.corners)
                && atlas.equals(quad.atlas)
                && color == quad.color
                && tintIndex == quad.tintIndex
                && emissive == quad.emissive
                && glints == quad.glints
                && cull == quad.cull;
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(corners) * 31 + color;
    }
}
