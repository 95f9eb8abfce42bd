package dev.bricktrace.core;

import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Renderer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The game, as the core sees it. Called on the game's thread. */
public interface Game<S> {
    /** Why ray tracing cannot work in this run of the game, if it cannot. */
    Optional<Notice> obstacle();

    /** What keeps entities from being captured in this run, if anything does. The terrain can still be traced. */
    Optional<String> entityObstacle();

    /** A mod that draws terrain past the render distance, which the traced picture hides. */
    Optional<String> farTerrainMod();

    /** Lines for a bug report: versions, the card, the hooks. */
    List<String> describe();

    /** Only valid without an obstacle. */
    Gpu gpu();

    boolean isInWorld();

    /** Null outside a world. A change of dimension or of resources gives another object. */
    @Nullable
    GameLevel<S> level();

    /** The frame that the game is drawing. */
    ViewState view();

    /** Keeps the game from drawing its clouds in this frame. */
    void hideClouds();

    void show(Notice notice);

    /** The game's Vulkan device and main render target. */
    interface Gpu {
        Device.Host host();

        Renderer.Formats formats();

        Renderer.Target target();

        /** The highest submission that the GPU has completed. */
        long completed();

        /** Gives {@code recorder} a command buffer, and puts it into the current submission even if that throws. */
        void execute(LongConsumer recorder);
    }
}
