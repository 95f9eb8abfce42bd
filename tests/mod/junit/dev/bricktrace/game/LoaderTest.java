package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import dev.bricktrace.host.Appearance;
import dev.bricktrace.host.Language;
import dev.bricktrace.host.Walker;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import net.minecraft.client.KeyMapping;
import net.minecraft.client.gui.components.DebugScreenOverlay;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.gui.screens.options.VideoSettingsScreen;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.state.level.BlockBreakingRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.entity.BlockEntity;
import org.junit.jupiter.api.Test;

/** What must hold whichever loader starts the mod, and whoever else draws the terrain. */
abstract class LoaderTest extends SharedGame {
    private static final Appearance RED = Walker.wearing(Walker.type("entity_cutout", "red"));

    @Test
    void theGameMeshesNothingWhileWeTraceAndLosesNothingByIt() {
        player.enterFlat();
        host.levelRenderer().improvedTransparency = true;
        host.spawn(7, 1, 4.5, RED);
        host.chunk(0, 0).addBlockEntity(new BlockEntity(new BlockPos(10, 1, 4), RED));
        player.choose("Entities: The Game's");
        assertEquals(0, player.settle().count(LevelRenderer.TERRAIN_COLOR));
        LevelRenderer renderer = host.levelRenderer();
        int builds = renderer.meshBuilds;
        int chunkUpdates = renderer.occlusionGraph.chunkUpdates;
        AtomicInteger loadingScreenEnds = new AtomicInteger();
        host.state.playerCompiledSectionCallback = loadingScreenEnds::incrementAndGet;
        host.state.blockBreakingRenderStates.add(new BlockBreakingRenderState(new BlockPos(10, 1, 4), 3));
        host.frame();
        assertFalse(renderer.hasMeshes);
        assertEquals(builds, renderer.meshBuilds);
        assertEquals(chunkUpdates + 1, renderer.occlusionGraph.chunkUpdates);
        assertEquals(1, loadingScreenEnds.get());
        assertEquals(
                List.of("submitModel", "submitShadow", "submitModel", "submitCrumblingOverlay"),
                renderer.submitted.calls);
        assertEquals(9, host.minecraft.levelExtractor.countRenderedSections(), "for the world's icon");

        host.press(InputConstants.KEY_F7);
        assertEquals("Ray tracing is off.", player.awaitFallback());
        assertEquals(List.of("submitModel", "submitShadow", "submitModel"), renderer.submitted.calls);
        host.press(InputConstants.KEY_F7);
        host.runUntil(() -> !Player.isStarting());
        assertTrue(renderer.hasMeshes);
        assertEquals(0, host.capture().count(LevelRenderer.TERRAIN_COLOR), "not even while it still has them");
        player.settle();
        assertFalse(renderer.hasMeshes);
        assertEquals(List.of("Ray tracing is on."), host.takeToasts());
    }

    @Test
    void theSettingsOpenFromTheMenusAndGoBackToThem() {
        Screen video = new VideoSettingsScreen();
        host.minecraft.gui.setScreen(video);
        player.findButton("Ray Tracing...").press();
        player.findButton("Backend: Auto");
        player.findButton("Done").press();
        assertEquals(video, host.minecraft.gui.screen());
        host.minecraft.gui.setScreen(host.configScreen(video));
        player.findButton("Preset: Low");
        host.minecraft.gui.screen().onClose();
        assertEquals(video, host.minecraft.gui.screen());
        host.minecraft.gui.setScreen(null);
        assertEquals(3, host.minecraft.keys.size());
        for (KeyMapping key : host.minecraft.keys) {
            Identifier category = key.category.id();
            assertEquals(
                    "BrickTrace", Language.text("key.category." + category.getNamespace() + "." + category.getPath()));
        }
    }

    @Test
    void theReportAndTheDebugScreenSayHowItRuns() throws IOException {
        player.enterFlat();
        player.settle();
        assertEquals(List.of(), new DebugScreenOverlay().extractRenderState());
        host.minecraft.debugEntries.overlayVisible = true;
        List<String> lines = new DebugScreenOverlay().extractRenderState();
        assertTrue(
                lines.size() == 3 && lines.getFirst().matches("BrickTrace: compute, GPU [\\d.]+ ms, CPU [\\d.]+ ms"),
                lines::toString);
        String report = player.report();
        for (String part : List.of(
                "Mod: bricktrace 1.0",
                "Card: " + player.tracing().device().name(),
                "\nDriver: ",
                "Java: ",
                "preset=low",
                "BrickTrace: compute, GPU",
                "\nPass ",
                "meshing: stopped")) {
            assertTrue(report.contains(part), part + " is not in\n" + report);
        }
        assertEquals(
                List.of(),
                report.lines()
                        .filter(line -> line.startsWith("Feature") && !line.endsWith(": works"))
                        .toList());
        assertEquals(mods().contains("sodium"), report.contains("SODIUM_TERRAIN: works"));
    }
}
