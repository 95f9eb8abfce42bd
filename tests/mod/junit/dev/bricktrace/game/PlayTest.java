package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import dev.bricktrace.bridge.NativeObject;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.Terrain;
import dev.bricktrace.host.VulkanSpy;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.state.LightmapRenderState;
import net.minecraft.client.renderer.state.level.SkyRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.attribute.EnvironmentAttributes;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.Items;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.MoonPhase;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.dimension.DimensionType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A session of play. */
class PlayTest extends SharedGame {
    private static void assertSame(Picture expected, Picture actual) {
        assertEquals(0, expected.shareDiffering(actual, 1), 0.002);
    }

    private static void assertDiffers(Picture before, Picture after) {
        assertTrue(before.shareDiffering(after, 3) > 0.01);
    }

    @Test
    void aFlightNeverWaitsAndEndsWithThePictureOfAFreshJoin() {
        Terrain pillars = (x, y, z) -> y == 0 || y < 6 && (x * 5 + z * 11) % 61 == 0 ? Blocks.STONE : Blocks.AIR;
        host.join(pillars, DimensionType.Skybox.OVERWORLD, 1);
        host.moveTo(0, 9, 0, -90, 30);
        player.settle();
        long sections = player.tracing().world().sections();
        int blockingCalls = VulkanSpy.BLOCKING_CALLS.get();
        for (int x = 0; x <= 70; x += 5) {
            host.moveTo(x, 9, -x / 3.0, -90, 30);
            assertEquals(0, host.capture().count(LevelRenderer.TERRAIN_COLOR));
        }
        Picture flown = player.settle().keep("flight");
        assertEquals(sections, player.tracing().world().sections());
        assertEquals(blockingCalls, VulkanSpy.BLOCKING_CALLS.get());
        host.join(pillars, DimensionType.Skybox.OVERWORLD, 1);
        host.moveTo(70, 9, -70 / 3.0, -90, 30);
        assertSame(player.settle(), flown);
    }

    @Test
    void aTeleportToTheWorldBorderLeavesNothingBehind() {
        player.enterFlat();
        player.choose("View: Depth");
        Picture atHome = player.settle();
        long sections = player.tracing().world().sections();
        host.moveTo(8.5 + 29_999_008, 2.5, 0.5 - 29_999_008, 0, 0);
        host.runUntil(
                () -> player.tracing().isSettled() && player.tracing().world().sections() == sections);
        assertSame(atHome, host.capture());
    }

    @Test
    void tracedAndRasterisedEdgesAgreeWhileTheViewBobs() {
        host.resize(128, 72);
        player.enterFlat();
        host.setBlock(7, 3, 3, Blocks.IRON);
        host.minecraft
                .gameRenderer
                .bobbing
                .translation(0.21f, -0.13f, 0)
                .rotateZ(0.07f)
                .rotateX(0.04f);
        Picture bare = player.settle();
        // The block's north face, a hair in front of it and then a hair behind it.
        host.levelRenderer().entities.add(new Rasteriser.Entity(7.5, 3.5, 2.998, 0.5f));
        assertTrue(host.capture().keep("bobbing").count(Rasteriser.ENTITY_COLOR) > 300);
        host.levelRenderer().entities.set(0, new Rasteriser.Entity(7.5, 3.5, 3.002, 0.497f));
        assertArrayEquals(bare.rgb(), host.capture().rgb());
    }

    @Test
    void aReloadBringsTheNewTexturesAndMaps() {
        player.enterFlat();
        host.setBlock(8, 2, 2, Blocks.PLANKS);
        player.choose("View: Albedo");
        player.settle();
        // Between the halves of a reload the old models name sprites that have been freed.
        host.minecraft.openPack(new Pack()
                .paint("oak_planks", 1, (_, _) -> 0xff2060c0)
                .paint("oak_planks_n", 1, (_, _) -> 0xffe080ff)
                .damage("oak_planks_s"));
        host.setBlock(7, 2, 2, Blocks.IRON);
        host.frame();
        player.tracing();
        host.minecraft.reloadResourcePacks();
        assertEquals(0x2060c0, player.settle().centre());
        player.choose("View: Normals");
        int tilted = host.capture().centre();
        host.setBlock(8, 2, 2, Blocks.IRON);
        assertNotEquals(tilted, host.capture().centre());
    }

    @Test
    void animationsAndBiomesFollowTheGame() {
        player.enterFlat();
        host.setBlock(8, 2, 2, Blocks.LANTERN);
        player.choose("View: Albedo");
        assertEquals(0xd0fff0, player.settle().centre());
        host.state.gameTime = Pack.FRAME_TICKS;
        assertEquals(0xffd090, host.capture().centre());

        host.moveTo(8.5, 2.5, 8.5, 0, 90);
        Arrays.stream(host.chunk(0, 0).getSections())
                .forEach(section -> section.setBiome(new Biome(0xff0000, 0, 0, 0)));
        host.minecraft.level.onChunkLoaded(new ChunkPos(0, 0));
        int grass = player.settle().centre();
        assertTrue(grass >> 16 > 128 && (grass & 0xffff) == 0, Integer.toHexString(grass));
    }

    @Test
    void resizingKeepsThePicture() {
        player.enterGarden();
        Picture before = player.settle();
        for (int[] size : new int[][] {{97, 61}, {1, 1}, {33, 80}}) {
            host.resize(size[0], size[1]);
            Picture resized = host.capture();
            assertEquals(0, resized.count(LevelRenderer.TERRAIN_COLOR) + resized.count(0));
        }
        host.resize(64, 36);
        assertSame(before, host.capture());
    }

    @Test
    void eachDimensionHasItsOwnBlocksAndSky() {
        Picture previous = null;
        for (DimensionType.Skybox skybox : DimensionType.Skybox.values()) {
            int height = skybox.ordinal();
            host.join((_, y, _) -> y == height ? Blocks.STONE : Blocks.AIR, skybox, 1);
            host.moveTo(8.5, 6, 0.5, 0, 90);
            assertEquals(Host.NEAR / (5 - height), player.settle().centreDepth(), 1e-4);
            host.moveTo(8.5, 6, 0.5, 0, -60);
            Picture sky = host.capture().keep("sky-" + skybox);
            assertTrue(previous == null || previous.shareDiffering(sky, 3) > 0.5);
            previous = sky;
        }
    }

    @Test
    void sunRainAndFogFollowTheGame() {
        player.enterGarden();
        Picture noon = player.settle();
        host.state.skyRenderState.rainBrightness = 0;
        assertDiffers(noon, host.capture().keep("rain"));
        host.state.skyRenderState.rainBrightness = 1;
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        Picture fullMoon = host.capture().keep("night");
        assertTrue(fullMoon.brightness() < noon.brightness() * 0.7);
        host.state.skyRenderState.moonPhase = MoonPhase.NEW_MOON;
        assertTrue(host.capture().brightness() < fullMoon.brightness());
        host.state.skyRenderState.moonPhase = MoonPhase.FULL_MOON;
        host.camera.fogData.environmentalEnd = 1;
        host.camera.fogData.color.set(0.6f, 0.2f, 0, 1);
        assertEquals(0x993300, host.capture().centre());
    }

    @Test
    void theKeyGivesTheTerrainBackToTheGameAndTakesItAgain() {
        player.enterGarden();
        host.levelRenderer().improvedTransparency = true;
        Picture traced = player.settle();
        assertEquals(0, traced.count(LevelRenderer.TERRAIN_COLOR));
        assertEquals(0, host.state.cloudColor);
        host.press(InputConstants.KEY_F7);
        assertEquals("Ray tracing is off.", player.awaitFallback());
        assertNotEquals(0, host.state.cloudColor);
        assertTrue(host.command("bricktrace dump").startsWith("Nothing is being traced"));
        host.press(InputConstants.KEY_F7);
        assertSame(traced, player.settle());
        assertEquals(List.of("Ray tracing is on."), host.takeToasts());
        host.levelRenderer().improvedTransparency = false;
    }

    @Test
    void theScreenShowsTimingsAndItsOptionsTakeEffect() {
        player.enterGarden();
        host.state.skyRenderState.sunAngle = 0.8f;
        Picture low = player.settle();
        List<AbstractWidget> widgets = player.openSettings();
        String status = widgets.getLast().getMessage().getString();
        assertTrue(
                status.matches("(?s).+compute shaders\nGPU [\\d.]+ ms, CPU [\\d.]+ ms, [1-9]\\d* sections.*"), status);
        for (List<String> change : List.of(
                List.of("Shadows on Low: OFF", "Shadows on Low: ON"),
                List.of("Render Scale: 25%", "Render Scale: As in Preset"),
                List.of("View: Material", "View: Picture"),
                List.of("View: Layers", "View: Picture"))) {
            player.choose(change.getFirst());
            assertDiffers(low, host.capture());
            player.choose(change.getLast());
        }
        assertSame(low, player.captureAfresh());
    }

    @ParameterizedTest
    @ValueSource(strings = {"Medium", "High", "Ultra"})
    void eachPresetShowsTheGardenInDaylight(String preset) {
        player.enterGarden();
        Picture low = player.settle();
        player.choose("Preset: " + preset);
        IntStream.range(0, 4).forEach(_ -> host.frame());
        Picture picture = host.capture().keep("preset-" + preset);
        assertEquals(0, low.shareAtOtherDepth(picture), 0.005, "entities must not shimmer against the terrain");
        assertEquals(low.brightness(), picture.brightness(), low.brightness() * 0.35);
    }

    @Test
    void aHeldLightAndNightVisionBrightenTheNight() {
        player.enterFlat();
        host.moveTo(8.5, 2.5, 8.5, 0, 60);
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        double dark = player.settle().brightness();
        host.minecraft.player.offhand = new ItemStack(Items.LAVA_BUCKET);
        assertTrue(player.captureAfresh().keep("held-light").brightness() > dark * 1.2);
        player.choose("Held Light: OFF");
        assertEquals(dark, player.captureAfresh().brightness(), 0.5);
        player.choose("Held Light: ON");
        host.minecraft.player.offhand = host.minecraft.player.mainHand;
        LightmapRenderState lightmap = host.minecraft.gameRenderer.gameRenderState().lightmapRenderState;
        lightmap.nightVisionEffectIntensity = 1;
        assertTrue(player.captureAfresh().brightness() > dark * 1.2);
        lightmap.nightVisionEffectIntensity = 0;
    }

    @Test
    void theSliderDarknessAndLightningChangeTheLight() {
        player.enterGarden();
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        double plain = player.settle().brightness();
        LightmapRenderState lightmap = host.minecraft.gameRenderer.gameRenderState().lightmapRenderState;
        lightmap.brightness = 1;
        assertTrue(host.capture().brightness() > 1.2 * plain);
        lightmap.brightness = 0;
        assertTrue(host.capture().brightness() < plain / 1.2);
        lightmap.brightness = 0.5f;
        lightmap.darknessEffectScale = 0.45f;
        assertTrue(host.capture().brightness() < plain / 2);
        lightmap.darknessEffectScale = 0;
        host.minecraft.level.skyFlashTime = 2;
        assertTrue(host.capture().keep("lightning").brightness() > 1.5 * plain);
    }

    @Test
    void aLightBlockLightsWithoutBeingSeen() {
        player.enterFlat();
        host.moveTo(8.5, 3.5, 6.5, 0, 35);
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        for (String preset : List.of("Preset: Low", "Preset: Medium")) {
            player.choose(preset);
            host.setBlock(8, 2, 9, Blocks.AIR);
            Picture dark = player.settle();
            host.setBlock(8, 2, 9, Blocks.LIGHT);
            Picture lit = player.settle().keep("light-block");
            assertTrue(lit.brightness() > 1.2 * dark.brightness(), preset);
            assertArrayEquals(dark.depthBits(), lit.depthBits());
        }
    }

    /** As when the first world of a run opens with the player in lava, or blind. */
    @Test
    void theOverworldIsItselfBeforeTheGameHasDrawnASky() {
        player.enterGarden();
        SkyRenderState sky = host.state.skyRenderState;
        sky.sunAngle = (float) Math.toRadians(60);
        Picture expected = player.settle();
        sky.skybox = DimensionType.Skybox.NONE;
        sky.sunAngle = 0;
        sky.rainBrightness = 0;
        host.minecraft.gameRenderer.mainCamera().attributeProbe().values.put(EnvironmentAttributes.SUN_ANGLE, 60f);
        Picture picture = player.captureAfresh();
        sky.rainBrightness = 1;
        assertSame(expected, picture);
    }

    @Test
    void theAutomaticScaleFallsWhenFramesAreSlow() {
        player.enterFlat();
        player.choose("Render Scale: Auto");
        player.settle();
        double quickestMs = 100; // Of several frames, since the driver compiles during some.
        for (int frame = 0; frame < 10; frame++) {
            host.frame();
            quickestMs = Math.min(quickestMs, player.tracing().renderer().frameMs());
        }
        // Long enough for a frame to miss any rate, and far from what would crash the game.
        VulkanSpy.SLOWDOWN.set((long) Math.ceil(100 / quickestMs));
        try {
            host.runUntil(() -> player.tracing().renderScale() < 0.5);
        } finally {
            VulkanSpy.SLOWDOWN.set(1);
        }
        Picture picture = player.captureAfresh();
        player.choose("Render Scale: " + Math.round(100 * player.tracing().renderScale()) + "%");
        assertSame(picture, player.captureAfresh());
        player.choose("Render Scale: As in Preset");
    }

    @Test
    void theCommandDumpsTheFrameWithoutTheGamesDrawing() throws IOException {
        player.enterGarden();
        Picture shown = player.settle();
        host.levelRenderer().entities.add(new Rasteriser.Entity(15, 8, 4, 1));
        for (String name : List.of("bricktrace.png", "bricktrace-2.png")) {
            host.frame();
            assertEquals("Saved the traced frame as screenshots/" + name, host.command("bricktrace dump"));
            Picture dump =
                    Picture.read(directory.resolve("screenshots").resolve(name)).keep("dump");
            // Below the clouds, which a still samples in its own way.
            assertSame(shown.below(4), dump.below(4));
        }
    }

    @Test
    void theServersOwnChunksAreIgnored() {
        player.enterFlat();
        Picture before = player.settle();
        Terrain.FLAT.chunk(new Level(), 0, 0).setBlockState(new BlockPos(8, 2, 2), Blocks.IRON, 0);
        assertSame(before, host.capture());
    }

    @Test
    void aLevelLeftWithRayTracingOffIsNotKept() {
        player.enterFlat();
        player.settle();
        WeakReference<Level> level = new WeakReference<>(host.minecraft.level);
        player.choose("Ray Tracing: OFF");
        host.tick();
        player.leave();
        System.gc();
        boolean freed = level.refersTo(null);
        player.choose("Ray Tracing: ON");
        assertTrue(freed);
    }

    @Test
    @Tag("slow")
    void fiftyVisitsLeaveNoMemoryBehind() {
        Runnable visit = () -> {
            host.join(Terrain.GARDEN, DimensionType.Skybox.OVERWORLD, 1);
            host.moveTo(8, 6, 8, 0, 20);
            player.settle();
            player.leave();
        };
        host.resize(16, 9);
        visit.run();
        long gpuBytes = VulkanSpy.allocatedBytes();
        int objects = NativeObject.liveCount();
        IntStream.range(0, 50).forEach(_ -> visit.run());
        assertEquals(gpuBytes, VulkanSpy.allocatedBytes());
        assertEquals(objects, NativeObject.liveCount());
    }
}
