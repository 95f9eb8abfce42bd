package dev.bricktrace.minecraft;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Loaded;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.Material;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.Items;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.dimension.DimensionType;
import org.joml.Matrix4f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the game layer makes of the game's objects. Needs no GPU. */
class TranslationTest {
    private final List<Sprite> sprites = new ArrayList<>();
    private Minecraft minecraft;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        Loaded.library();
        minecraft = new Host(new Host.Setup(directory, true, Set.of(), Set.of())).minecraft;
        minecraft.level = new ClientLevel(1);
        minecraft.level.skybox = DimensionType.Skybox.OVERWORLD;
    }

    private Material describe(BlockState state) {
        return new BlockModels(minecraft).describe(state, sprite -> {
            sprites.add(sprite);
            return 1;
        });
    }

    private Material.Quad firstQuad(BlockState state) {
        return describe(state).variants().getFirst().quads().getFirst();
    }

    @Test
    void weightedAndMultipartModelsGiveAllTheirVariants() {
        assertEquals(
                List.of(2, 1),
                describe(Blocks.STONE).variants().stream()
                        .map(Material.Variant::weight)
                        .toList());
        assertFalse(describe(Blocks.STONE).multipart());
        assertTrue(describe(Blocks.COBBLESTONE).multipart());
        assertEquals(List.of(), describe(Blocks.AIR).variants());
    }

    @Test
    void quadsKeepTheirCullingAndLeaveTheAtlas() {
        List<Material.Quad> quads = describe(Blocks.SLAB).variants().getFirst().quads();
        assertEquals(
                "[DOWN, NORTH, SOUTH, WEST, EAST, NONE]",
                quads.stream().map(Material.Quad::cull).toList().toString());
        assertArrayEquals(
                new float[] {0, 0.5f, 0, 1, 1, 1, 1, 0.5f}, quads.get(1).uvs());
    }

    @Test
    void tintsAreABiomesOrFixed() {
        assertEquals(
                new Material.Paint(-1, Material.Tint.GRASS),
                firstQuad(Blocks.GRASS_BLOCK).paint());
        assertEquals(
                new Material.Paint(-1, Material.Tint.FOLIAGE),
                firstQuad(Blocks.OAK_LEAVES).paint());
        assertEquals(
                new Material.Paint(0xff80a755, Material.Tint.NONE),
                firstQuad(Blocks.BIRCH_LEAVES).paint());
        assertEquals(Material.Paint.NONE, firstQuad(Blocks.STONE).paint());
    }

    @Test
    void blocksHaveTheirSurfaceLightAndOffset() {
        assertEquals(Material.Surface.METAL, describe(Blocks.IRON).surface());
        assertEquals(Material.Surface.FOLIAGE, describe(Blocks.SHORT_GRASS).surface());
        assertEquals(
                new Material.Offset(0.25f, 0.2f), describe(Blocks.SHORT_GRASS).offset());
        assertEquals(15, describe(Blocks.LANTERN).lightLevel());
        assertNotEquals(0, describe(Blocks.GLASS).cullGroup());
        assertEquals(0, describe(Blocks.OAK_LEAVES).cullGroup());
        assertEquals(0b111111, describe(Blocks.GLASS).cullSides());
        assertEquals(0b001100, describe(Blocks.ROOTS).cullSides(), "only down and up");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7, 8})
    void fluidsKeepTheirLevel(int level) {
        assertEquals(
                new Material.Fluid(Material.FluidKind.WATER, level, 1, 1, new Material.Paint(-1, Material.Tint.WATER)),
                describe(new BlockState(Blocks.WATER.getBlock(), level)).fluid());
        assertEquals(
                Material.FluidKind.LAVA,
                describe(new BlockState(Blocks.LAVA.getBlock(), level)).fluid().kind());
    }

    @Test
    void aMapHasItsOwnAnimation() throws IOException {
        minecraft.openPack(new Pack().paint("sea_lantern_s", 3, (_, _) -> -1));
        minecraft.reloadResourcePacks();
        describe(Blocks.LANTERN);
        Sprite lantern = sprites.getFirst();
        assertEquals(2, lantern.color().frameCount());
        assertEquals(
                new Bitmap.Step(2, Pack.FRAME_TICKS),
                lantern.map("_s").orElseThrow().toBitmap().steps().getLast());
        assertTrue(lantern.map("_n").isEmpty());
    }

    @Test
    void theHeldLightIsTheBrighterOfBothHands() {
        IntSupplier held = () ->
                ViewStates.capture(minecraft, new Matrix4f(), new Climates()).heldLight();
        minecraft.player.mainHand = new ItemStack(new BlockItem(Blocks.STONE.getBlock()));
        assertEquals(0, held.getAsInt());
        for (Item item : List.of(new BlockItem(Blocks.LANTERN.getBlock()), Items.LAVA_BUCKET)) {
            minecraft.player.offhand = new ItemStack(item);
            assertEquals(15, held.getAsInt());
        }
    }
}
