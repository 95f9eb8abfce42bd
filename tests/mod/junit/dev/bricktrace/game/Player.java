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
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.components.Button;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;

/** Does to a host what a player does to the game. */
record Player(Host host) implements AutoCloseable {
    /** What a card lacks that has only the compute backend, which is also the quickest on a software driver. */
    static final Set<String> NO_RAY_TRACING = Set.of("accelerationStructure");

    /** Without far terrain, so that the pipelines are those that the library's tests compile too. */
    static Player start(Host.Setup setup) throws IOException {
        return start(setup, "off");
    }

    /** Starts the game with the low preset, whose frames are the same each time. */
    static Player start(Host.Setup setup, String farDistance) throws IOException {
        Path settings = Files.createDirectories(setup.getConfigDir()).resolve("bricktrace.json");
        Files.writeString(settings, "{\"version\": 3, \"preset\": \"low\", \"far_distance\": \"" + farDistance + "\"}");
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
        host.tick();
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
        // The game first finds its sections again, and then meshes them.
        host.frame();
        host.frame();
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

    /** Runs the command, and takes the file that it wrote. */
    String report() throws IOException {
        assertTrue(host.command("bricktrace report").startsWith("Wrote logs/bricktrace-report.txt"));
        Path file = host.minecraft.loader.getGameDir().resolve("logs/bricktrace-report.txt");
        String text = Files.readString(file);
        Files.delete(file);
        return text;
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
        openSettings();
        Button button = findButton(option + ":");
        for (int clicks = 0; !button.getMessage().getString().equals(label); clicks++) {
            assertTrue(button.active && clicks < 10, label);
            button.press();
        }
        host.minecraft.gui.screen().onClose();
    }

    /** On the screen that is open, or on a page that it leads to, which is then open. */
    Button findButton(String start) {
        return search(start).orElseThrow(() -> new AssertionError("no button " + start));
    }

    /** Those of the screen that is open. */
    List<Button> buttons(Predicate<String> label) {
        return host.minecraft.gui.screen().widgets.stream()
                .filter(widget -> widget instanceof Button
                        && label.test(widget.getMessage().getString()))
                .map(Button.class::cast)
                .toList();
    }

    private Optional<Button> search(String start) {
        Optional<Button> found =
                buttons(label -> label.startsWith(start)).stream().findFirst();
        for (Button page : buttons(label -> label.endsWith("..."))) {
            if (found.isEmpty()) {
                page.press();
                found = search(start);
            }
        }
        return found;
    }

    @Override
    public void close() {
        host.close();
    }
}
