package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.VulkanSpy;
import dev.bricktrace.host.Walker;
import dev.bricktrace.minecraft.Hooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes wrong, the game goes on with its own terrain, and the player is told the cause and the cure. */
class FallbackTest {
    @TempDir
    Path directory;

    private static void assertTells(String told, String cause, String cure) {
        assertTrue(told.contains(cause) && told.contains(cure), told);
    }

    private static String fallbackOf(Host.Setup setup) throws IOException {
        try (Player player = Player.start(setup)) {
            player.enterFlat();
            return player.awaitFallback();
        }
    }

    @Test
    void onOpenGl() throws IOException {
        try (Player player = Player.start(new Host.Setup(directory, true, Set.of(), Set.of()))) {
            player.host().tick();
            assertEquals(List.of(), player.host().takeToasts(), "a toast waits for a world");
            player.enterFlat();
            IntStream.range(0, 3).forEach(_ -> player.host().tick());
            Hooks.beforeMainPass();
            assertFalse(Hooks.isTerrainTraced());
            String status = player.openSettings().getLast().getMessage().getString();
            assertTells(status, "OpenGL", "Graphics API to Vulkan");
            assertEquals(List.of(status), player.host().takeToasts());
            assertTrue(player.report().contains("Not tracing: OPENGL"));
        }
    }

    @Test
    void onAnUnfitDevice() throws IOException {
        assertTells(
                fallbackOf(new Host.Setup(
                        directory, false, Set.of("bufferDeviceAddress", "accelerationStructure"), Set.of())),
                "bufferDeviceAddress",
                "Update its driver");
    }

    @Test
    void besideAModThatDrawsTheTerrain() throws IOException {
        assertTells(fallbackOf(new Host.Setup(directory, false, Set.of(), Set.of("iris"))), "iris", "Remove it");
    }

    @Test
    void whenTheLibraryCannotBeLoaded() throws IOException {
        Files.writeString(directory.resolve(".bricktrace"), "in the way");
        assertTells(fallbackOf(new Host.Setup(directory)), "could not be unpacked", "can be written to");
    }

    /** Runs in a JVM of its own, in which a method of the game has another name. */
    @Test
    @Tag("changed-game")
    void whenAHookDoesNotApply() throws IOException {
        assertTells(
                fallbackOf(new Host.Setup(directory)), "(ChunkSectionsToRender.renderOit)", "made for this Minecraft");
    }

    /** In another JVM again, in which the methods that submit entities and tell of lightning have other names. */
    @Test
    @Tag("changed-extras")
    void whenAHookForEntitiesDoesNotApplyTheTerrainIsStillTraced() throws IOException {
        try (Player player = Player.start(new Host.Setup(directory, false, Player.NO_RAY_TRACING, Set.of()))) {
            player.enterFlat();
            player.host().spawn(8.5, 1, 4.5, Walker.wearing(Walker.type("entity_cutout", "red")));
            assertTrue(player.settle().count(Rasteriser.ENTITY_COLOR) > 0);
            player.host().tick();
            assertTells(player.host().takeToasts().getFirst(), "(LevelRenderer.submitFeatures)", "the game draws them");
            assertTrue(player.host().levelRenderer().hasMeshes, "block entities are still found through them");
            String report = player.report();
            assertTrue(report.contains("NO_MESHING: no hook in LevelRenderer.submitFeatures"), report);
            assertTrue(report.contains("LIGHTNING: stopped by"), report);
        }
    }

    @Test
    @Tag("slow")
    void whenMemoryRunsOutAndThenComesBack() throws IOException {
        try (Player player = Player.start(new Host.Setup(directory, false, Player.NO_RAY_TRACING, Set.of()))) {
            Host host = player.host();
            player.enterGarden();
            Picture before = player.settle();
            VulkanSpy.MEMORY_LIMIT.set(VulkanSpy.allocatedBytes());
            try {
                host.resize(3000, 2000);
                host.frame();
                host.resize(64, 36);
                assertTells(player.awaitFallback(), "Memory ran out", "Lower the render distance");
                host.runUntil(() -> VulkanSpy.allocatedBytes() == 0);
            } finally {
                VulkanSpy.MEMORY_LIMIT.set(Long.MAX_VALUE);
            }
            host.press(InputConstants.KEY_F7);
            assertEquals(0, before.shareDiffering(player.settle(), 1), 0.002);
            host.takeToasts();

            Pack greedy = new Pack();
            greedy.onModelUse = _ -> {
                throw new OutOfMemoryError("Java heap space");
            };
            host.reload(greedy);
            assertTells(player.awaitFallback(), "Java heap space", "smaller resource pack");
        }
    }

    @Test
    @Tag("slow")
    void whenFramesComeCloseToTheGamesTimeLimit() throws IOException {
        VulkanSpy.SLOWDOWN.set(1_000_000);
        try {
            assertTells(
                    fallbackOf(new Host.Setup(directory, false, Player.NO_RAY_TRACING, Set.of())),
                    "A frame took",
                    "lower preset");
        } finally {
            VulkanSpy.SLOWDOWN.set(1);
        }
    }

    @Test
    void quittingWhileThePipelinesCompileLeavesNothingOnTheDevice() throws IOException {
        try (Player player = Player.start(new Host.Setup(directory, false, Player.NO_RAY_TRACING, Set.of()))) {
            player.host().tick();
        }
        assertTrue(Files.exists(directory.resolve(".bricktrace/pipelines.bin")));
        assertEquals(0, VulkanSpy.allocatedBytes());
    }
}
