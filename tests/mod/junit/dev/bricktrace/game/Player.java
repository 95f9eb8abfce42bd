package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Status;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Terrain;
import dev.bricktrace.minecraft.Hooks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.components.Button;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;

/** Does to a host what a player does to the game. */
record Player(Host host) implements AutoCloseable {
    /** Starts the game with the low preset, whose frames are the same each time. */
    static Player start(Host.Setup setup) throws IOException {
        Path settings = Files.createDirectories(setup.getConfigDir()).resolve("bricktrace.json");
        Files.writeString(settings, "{\"version\": 1, \"preset\": \"low\"}");
        return new Player(new Host(setup));
    }

    void enterGarden() {
        host.join(Terrain.GARDEN, DimensionType.Skybox.OVERWORLD, 2);
        host.moveTo(15.3, 10.2, 0.4, 4, 27);
    }

    /** Stands on a floor, looking south at the middle of block 8, 2, Z. */
    void enterFlat() {
        host.join(Terrain.FLAT, DimensionType.Skybox.OVERWORLD, 1);
        host.moveTo(8.5, 2.5, 0.5, 0, 0);
    }

    Status.Tracing tracing() {
        return assertInstanceOf(
                Status.Tracing.class, Hooks.status(), () -> Hooks.status().toString());
    }

    /** Waits until the picture has all that the game has. */
    Picture settle() {
        host.runUntil(() -> !isStarting() && tracing().isSettled());
        return captureAfresh();
    }

    /** Jumps away for a frame, so that the picture owes nothing to earlier ones, such as their exposure. */
    Picture captureAfresh() {
        Vec3 eye = host.camera.pos;
        host.camera.pos = new Vec3(eye.x, eye.y + 40, eye.z);
        host.frame();
        host.camera.pos = eye;
        return host.capture();
    }

    /** Waits for ray tracing to give up, checks that the game draws its terrain, and returns the toast. */
    String awaitFallback() {
        host.runUntil(() -> !isStarting() && Hooks.status() instanceof Status.Idle);
        host.tick();
        assertEquals(LevelRenderer.TERRAIN_COLOR, host.capture().centre());
        List<String> toasts = host.takeToasts();
        assertEquals(1, toasts.size(), toasts::toString);
        return toasts.getFirst();
    }

    static boolean isStarting() {
        return Hooks.status() instanceof Status.Idle(Notice reason) && reason.kind() == Notice.Kind.STARTING;
    }

    /** Leaves the world, and runs the menu until the workers have let go of it. */
    void leave() {
        host.leave();
        host.runUntil(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("BrickTrace worker")));
        host.vulkan.device.createCommandEncoder().finish();
        host.tick();
    }

    List<AbstractWidget> openSettings() {
        host.press(InputConstants.KEY_F8);
        return host.minecraft.gui.screen().widgets;
    }

    String readStatus() {
        String status = openSettings().getLast().getMessage().getString();
        host.minecraft.gui.screen().onClose();
        return status;
    }

    /** Clicks the settings screen's button until it reads, for example, "Preset: Low". */
    void choose(String label) {
        String option = label.substring(0, label.indexOf(':'));
        Button button = (Button) openSettings().stream()
                .filter(widget -> widget.getMessage().getString().startsWith(option))
                .findFirst()
                .orElseThrow();
        for (int clicks = 0; !button.getMessage().getString().equals(label); clicks++) {
            assertTrue(button.active && clicks < 10, label);
            button.press();
        }
        host.minecraft.gui.screen().onClose();
    }

    @Override
    public void close() {
        host.close();
    }
}
