package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bricktrace.Loaded;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.VulkanSpy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import net.minecraft.client.renderer.fog.FogData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One run of the game for all the tests of a class, since compiling pipelines is slow. Each test has a fresh world. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedGame {
    Path directory;
    Player player;
    Host host;

    /** The Vulkan features that the card lacks. */
    Set<String> lacking() {
        return Player.NO_RAY_TRACING;
    }

    /** The ids of other mods. */
    Set<String> mods() {
        return Set.of();
    }

    String farDistance() {
        return "off";
    }

    @BeforeAll
    void start(@TempDir Path temporary) throws IOException {
        // Loaded from elsewhere first, since Windows would not let the temporary folder be deleted.
        Loaded.library();
        directory = temporary.resolve("spiel ü 遊戲");
        player = Player.start(new Host.Setup(directory, false, lacking(), mods()), farDistance());
        host = player.host();
    }

    @AfterEach
    void reset() {
        VulkanSpy.HEAP_LIMIT.set(Long.MAX_VALUE);
        player.leave();
        host.reload(new Pack());
        host.resize(64, 36);
        host.levelRenderer().entities.clear();
        host.minecraft.gameRenderer.bobbing.identity();
        host.minecraft.player.offhand = host.minecraft.player.mainHand;
        host.minecraft.player.appearance = (_, _) -> {};
        host.state.gameTime = 0;
        host.particles.clear();
        host.rain.clear();
        host.state.weatherRenderState.intensity = 0;
        host.snow.clear();
        host.state.playerRenderState.firstPersonHandsAndItems = null;
        host.state.blockBreakingRenderStates.clear();
        host.state.skyRenderState.sunAngle = 0;
        host.camera.fogData = new FogData();
        List.of("Preset: Low", "View: Picture", "Entities: Traced").forEach(player::choose);
        assertEquals(List.of(), host.takeToasts());
        assertEquals(List.of(), host.vulkan.messages);
    }

    /** Quits from inside a world, with frames in flight. */
    @AfterAll
    void quit() {
        player.enterFlat();
        player.settle();
        host.frame();
        player.close();
        assertEquals(0, VulkanSpy.allocatedBytes());
    }
}
