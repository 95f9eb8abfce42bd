package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.io.AtomicFiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Traces a frame again offscreen, without anything that the game draws, into a PNG file. */
final class FrameDump {
    private static final int PATH_TRACED_SAMPLES = 16;

    private FrameDump() {}

    /** Waits for the GPU, so it belongs between frames. Returns the new file. */
    static Path write(Renderer renderer, Frame frame, int width, int height, Path directory) throws IOException {
        // Row 0 of the game's targets is the bottom of the screen.
        Frame upright = new Frame(frame.camera().flipped(), frame.environment(), frame.quality(), true);
        int samples = frame.quality().preset() == Frame.Preset.LOW ? 1 : PATH_TRACED_SAMPLES;
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_BGR);
        image.getRaster().setDataElements(0, 0, width, height, renderer.render(upright, width, height, samples));
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        Path file = AtomicFiles.unusedName(directory, "bricktrace", ".png");
        AtomicFiles.write(file, png.toByteArray());
        return file;
    }
}
