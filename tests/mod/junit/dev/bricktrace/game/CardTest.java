package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mojang.renderpearl.backend.vulkan.init.VulkanFeature;
import dev.bricktrace.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import net.minecraft.client.renderer.LevelRenderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The choice of a backend, and the check that makes it. Each choice compiles its pipelines. */
@Tag("slow")
class CardTest {
    @TempDir
    Path directory;

    private static String backend(Player player) {
        player.host().tick();
        player.settle();
        return player.tracing().device().backend();
    }

    @Test
    void theSettingChoosesAndWhatTheCardLacksIsAutomatic() throws IOException {
        try (Player player = Player.start(new Host.Setup(directory, false, Set.of("rayQuery"), Set.of()))) {
            List<String> features = player.host().vulkan.device.enabledFeatures().features().stream()
                    .map(VulkanFeature::name)
                    .toList();
            assumeTrue(features.contains("rayTracingPipeline"), "this card has no ray tracing");
            assertTrue(features.contains("rayTracingPipelineTraceRaysIndirect"));
            player.enterFlat();
            player.choose("Backend: Compute");
            assertEquals("compute", backend(player));
            player.choose("Backend: Ray Queries");
            assertEquals("rt", backend(player));
            assertEquals(
                    List.of("This card lacks the backend \"query\", so the choice is automatic."),
                    player.host().takeToasts());
        }
    }

    @Test
    void autoFollowsTheCheckWhichLeavesTheGameRunningAndCanBeStopped() throws IOException {
        Path results = directory.resolve(".bricktrace/check.json");
        try (Player player = Player.start(new Host.Setup(directory))) {
            Host host = player.host();
            player.enterFlat();
            player.openSettings();
            player.findButton("Check").press();
            player.findButton("Check").press();
            assertTrue(awaitToast(host).startsWith("The check did not finish"));
            assertFalse(Files.exists(results));

            player.findButton("Check").press();
            host.tick();
            assertTrue(host.minecraft
                    .gui
                    .screen()
                    .widgets
                    .getLast()
                    .getMessage()
                    .getString()
                    .startsWith("Checking"));
            IntStream.range(0, 2).forEach(_ -> host.frame());
            assertEquals(LevelRenderer.TERRAIN_COLOR, host.capture().centre());
            String verdict = awaitToast(host);
            assertEquals("The card passed the check. Auto now uses the backend \"" + backend(player) + "\".", verdict);
            assertTrue(player.report().contains("Check of compute: passed"));
        }
        // Whichever was the fastest, a later run goes by the file.
        Files.writeString(
                results, Files.readString(results).replaceFirst("\"best\": \"\\w+\"", "\"best\": \"COMPUTE\""));
        try (Player player = Player.start(new Host.Setup(directory))) {
            player.enterFlat();
            assertEquals("compute", backend(player));
        }
    }

    private static String awaitToast(Host host) {
        List<String> toasts = new ArrayList<>();
        host.runUntil(() -> {
            LockSupport.parkNanos(50_000_000);
            return toasts.addAll(host.takeToasts());
        });
        return toasts.getFirst();
    }
}
