package dev.bricktrace.core;

import dev.bricktrace.io.AtomicFiles;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Saves pictures. */
final class PngFiles {
    private PngFiles() {}

    /** Returns the new file, whose name starts with {@code stem}. */
    static Path write(int[] abgr, int width, int height, Path directory, String stem) throws IOException {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_BGR);
        image.getRaster().setDataElements(0, 0, width, height, abgr);
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        ImageIO.write(image, "png", png);
        Path file = AtomicFiles.unusedName(directory, stem, ".png");
        AtomicFiles.write(file, png.toByteArray());
        return file;
    }
}
