package dev.bricktrace.minecraft;

import dev.bricktrace.core.Sprite;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.minecraft.client.renderer.texture.TextureAtlas;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import org.jspecify.annotations.Nullable;

/** Finds the sprite at a place in an atlas, for quads that have only the atlas's coordinates. Safe from any thread. */
final class AtlasSprites {
    private static final int GRID = 64;

    private final List<List<Entry>> cells = IntStream.range(0, GRID * GRID)
            .<List<Entry>>mapToObj(_ -> new ArrayList<>())
            .toList();

    /** A sprite, and where it lies. */
    record Entry(Sprite sprite, float u0, float v0, float u1, float v1) {
        float localU(float u) {
            return BlockModels.inSprite(u, u0, u1);
        }

        float localV(float v) {
            return BlockModels.inSprite(v, v0, v1);
        }
    }

    AtlasSprites(TextureAtlas atlas) {
        for (Object listed : new PrivateField(TextureAtlas.class, "sprites").get(atlas, List.class)) {
            TextureAtlasSprite sprite = (TextureAtlasSprite) listed;
            Entry entry =
                    new Entry(EntitySprites.of(sprite), sprite.getU0(), sprite.getV0(), sprite.getU1(), sprite.getV1());
            for (int row = cell(entry.v0); row <= cell(entry.v1); row++) {
                for (int column = cell(entry.u0); column <= cell(entry.u1); column++) {
                    cells.get(row * GRID + column).add(entry);
                }
            }
        }
    }

    private static int cell(float coordinate) {
        return Math.clamp((int) (coordinate * GRID), 0, GRID - 1);
    }

    /** The sprite under the middle of a quad, whose corners are as in {@link EmittedQuad}. */
    @Nullable
    Entry find(float[] corners) {
        float u = (corners[3] + corners[8] + corners[13] + corners[18]) / 4;
        float v = (corners[4] + corners[9] + corners[14] + corners[19]) / 4;
        for (Entry entry : cells.get(cell(v) * GRID + cell(u))) {
            if (u >= entry.u0 && u <= entry.u1 && v >= entry.v0 && v <= entry.v1) {
                return entry;
            }
        }
        return null;
    }
}
