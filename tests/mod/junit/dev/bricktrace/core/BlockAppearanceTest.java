package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.bricktrace.Loaded;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.Material;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockAppearanceTest {
    /** What the library does with the variants: one draw, over their total weight. */
    private static <T> T choose(VariantProbe.Result<T> result, long seed) {
        Random random = new Random(seed);
        if (result.multipart()) {
            random.setSeed(random.nextLong());
        }
        List<T> byDraw = result.looks().stream()
                .flatMap(look -> Collections.nCopies(look.weight(), look.look()).stream())
                .toList();
        return byDraw.get(random.nextInt(byDraw.size()));
    }

    @Test
    void weightsAreFoundInOrder() {
        var result = VariantProbe.enumerate(probe -> "aaabcc".charAt(probe.nextInt(6)));
        assertEquals(
                List.of(
                        new VariantProbe.Weighted<>('a', 3),
                        new VariantProbe.Weighted<>('b', 1),
                        new VariantProbe.Weighted<>('c', 2)),
                result.looks());
        assertFalse(result.multipart());
    }

    @ParameterizedTest
    @CsvSource({"4, 4", "2, 8", "3, 5", "6, 9"})
    void theVariantsOfAMultipartModelChooseAsItsPartsWould(int first, int second) {
        var result = VariantProbe.enumerate(probe -> {
            probe.nextLong();
            return List.of(probe.nextInt(first), probe.nextInt(second));
        });
        for (long seed = 0; seed < 500; seed++) {
            long shared = new Random(seed).nextLong();
            assertEquals(
                    List.of(new Random(shared).nextInt(first), new Random(shared).nextInt(second)),
                    choose(result, seed));
        }
    }

    @Test
    void aModelWithTooManyLooksIsCutToTheLimit() {
        assertEquals(
                Material.MAX_VARIANTS,
                VariantProbe.enumerate(probe -> probe.nextInt(Integer.MAX_VALUE))
                        .looks()
                        .size());
    }

    @Test
    void framesInAGridAreCutOutAndBadStepsDropped() {
        List<Bitmap.Step> steps = List.of(new Bitmap.Step(3, 2), new Bitmap.Step(4, 1), new Bitmap.Step(0, 0));
        Bitmap bitmap = new SpriteSheet(
                        4, 4, IntStream.range(0, 16).toArray(), new SpriteSheet.Animation(2, 2, steps, 1, true))
                .toBitmap();
        assertArrayEquals(new int[] {0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15}, bitmap.abgr());
        assertEquals(steps.subList(0, 1), bitmap.steps());
    }

    @Test
    void aMapWithoutMetadataMovesWithAColourOfTheSameShape() {
        Bitmap color =
                new SpriteSheet(2, 6, new int[12], new SpriteSheet.Animation(2, 2, List.of(), 7, false)).toBitmap();
        Bitmap strip = new SpriteSheet(4, 12, new int[48], null).toBitmapLike(color);
        assertEquals(3, strip.frameCount());
        assertEquals(List.of(new Bitmap.Step(0, 7), new Bitmap.Step(1, 7), new Bitmap.Step(2, 7)), strip.steps());
        assertEquals(
                1, new SpriteSheet(3, 3, new int[9], null).toBitmapLike(color).frameCount());
    }

    @ParameterizedTest
    @CsvSource({
        "iron_block, METAL",
        "waxed_cut_copper_stairs, METAL",
        "steel_casing, METAL",
        "iron_ore, MATTE",
        "oxidized_copper, MATTE",
        "tinted_glass, GLASS",
        "red_stained_glass_pane, GLASS",
        "ice, ICE",
        "packed_ice, POLISHED",
        "chiseled_polished_blackstone, POLISHED",
        "pumice, MATTE",
        "honey_block, FROSTED",
        "vine, FOLIAGE",
        "grass_block, MATTE",
        "bamboo_planks, MATTE",
        "dried_kelp_block, MATTE"
    })
    void surfacesFollowNames(String name, Material.Surface surface) throws IOException {
        Loaded.library();
        assertEquals(surface, Surfaces.of(name, false));
    }
}
