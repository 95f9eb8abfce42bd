package dev.bricktrace.core;

import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.bridge.World;

/** What the tracer is doing. */
public sealed interface Status {
    /** The game draws its own terrain, for this reason. */
    record Idle(Notice reason) implements Status {}

    /**
     * The terrain is traced.
     *
     * @param cpuMs the time of a frame on the game's thread, smoothed
     * @param waitingColumns those that have changed and have not been converted yet
     */
    record Tracing(Device.Info device, Renderer.Stats renderer, World.Stats world, double cpuMs, int waitingColumns)
            implements Status {
        /** Whether the picture has everything that the game has. */
        public boolean isSettled() {
            return waitingColumns == 0 && world.waitingSections() == 0;
        }
    }
}
