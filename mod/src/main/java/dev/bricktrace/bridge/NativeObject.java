package dev.bricktrace.bridge;

/**
 * An object of the library. Any call after {@link #close} throws a {@link BridgeException}. The object itself lives on
 * until calls that other threads have begun are over, and until no other object depends on it.
 */
public abstract sealed class NativeObject implements AutoCloseable permits Device, FarTerrain, Renderer, World {
    final long handle;

    NativeObject(long handle) {
        this.handle = handle;
    }

    /** How many have not been destroyed yet. */
    public static int liveCount() {
        return Natives.liveObjects();
    }

    @Override
    public final void close() {
        Natives.close(handle);
    }
}
