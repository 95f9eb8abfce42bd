package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;

/** Traces a frame again offscreen, without anything that the game draws, into a PNG file. */
final class FrameDump {
    private static final int PATH_TRACED_SAMPLES = 16;

    private FrameDump() {}

    /** Waits for the GPU, so it belongs between frames. Returns the new file. */
    static Path write(Renderer renderer, Frame frame, int width, int height, Path directory) throws IOException {
        // Row 0 of the game's targets is the bottom of the screen.
        Frame upright = frame.still(frame.camera().flipped(), frame.instances());
        int samples = frame.quality().preset() == Frame.Preset.LOW ? 1 : PATH_TRACED_SAMPLES;
        return PngFiles.write(renderer.render(upright, width, height, samples), width, height, directory, "bricktrace");
    }
}
