package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.InstanceBuffer;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Traces a frame again offscreen, without anything that the game draws, into a PNG file. */
final class FrameDump {
    private static final int PATH_TRACED_SAMPLES = 16;

    private FrameDump() {}

    /** The same moment for a file. Row 0 of the game's targets is the bottom of the screen. */
    static Frame upright(Frame frame, @Nullable InstanceBuffer instances) {
        return new Frame(frame.camera().flipped(), frame.environment(), frame.quality(), true, List.of(), instances);
    }

    /** Waits for the GPU, so it belongs between frames. Returns the new file. */
    static Path write(Renderer renderer, Frame frame, int width, int height, Path directory) throws IOException {
        Frame upright = upright(frame, frame.posedInstances());
        int samples = frame.quality().preset() == Frame.Preset.LOW ? 1 : PATH_TRACED_SAMPLES;
        return PngFiles.write(renderer.render(upright, width, height, samples), width, height, directory, "bricktrace");
    }
}
