package dev.bricktrace.host;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/** A frame as the screen would show it, top row first. Depth is as bits, and empty for a picture from a file. */
public record Picture(int width, int height, int[] rgb, int[] depthBits) {
    public static Picture read(Path file) throws IOException {
        BufferedImage image = ImageIO.read(file.toFile());
        int[] argb = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        return new Picture(
                image.getWidth(),
                image.getHeight(),
                Arrays.stream(argb).map(pixel -> pixel & 0xffffff).toArray(),
                new int[0]);
    }

    /** Leaves the picture for a person to look at, in the folder that {@code host.pictures} names. */
    public Picture keep(String name) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, rgb, 0, width);
        try {
            ImageIO.write(
                    image,
                    "png",
                    Files.createDirectories(Path.of(System.getProperty("host.pictures")))
                            .resolve(name + ".png")
                            .toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    public int centre() {
        return rgb[height / 2 * width + width / 2];
    }

    public float centreDepth() {
        return Float.intBitsToFloat(depthBits[height / 2 * width + width / 2]);
    }

    /** The share of pixels whose depths differ by more than a thousandth. */
    public double shareAtOtherDepth(Picture other) {
        long differing = IntStream.range(0, depthBits.length)
                .filter(i -> Math.abs(Float.intBitsToFloat(depthBits[i]) - Float.intBitsToFloat(other.depthBits[i]))
                        > Float.intBitsToFloat(depthBits[i]) / 1000)
                .count();
        return (double) differing / depthBits.length;
    }

    public long count(int color) {
        return Arrays.stream(rgb).filter(pixel -> pixel == color).count();
    }

    /** Pixels with far more red than green or blue. */
    public long countRed() {
        return Arrays.stream(rgb)
                .filter(pixel -> pixel >> 16 > 20 + 1.6 * Math.max(pixel >> 8 & 255, pixel & 255))
                .count();
    }

    /** Pixels with clearly less green than in another picture, as grass has in a shadow. */
    public long countDarker(Picture other) {
        return IntStream.range(0, rgb.length)
                .filter(i -> (rgb[i] >> 8 & 255) < 0.85 * (other.rgb[i] >> 8 & 255))
                .count();
    }

    /** The colours from this row down. */
    public Picture below(int row) {
        return new Picture(width, height - row, Arrays.copyOfRange(rgb, row * width, rgb.length), new int[0]);
    }

    /** The mean of all channels, from 0 to 255. */
    public double brightness() {
        return Arrays.stream(rgb)
                        .map(pixel -> (pixel >> 16) + (pixel >> 8 & 255) + (pixel & 255))
                        .average()
                        .orElseThrow()
                / 3;
    }

    /** The share of pixels in which some channel differs by more than {@code tolerance}. */
    public double shareDiffering(Picture other, int tolerance) {
        if (width != other.width || height != other.height) {
            return 1;
        }
        IntPredicate differs = i -> IntStream.of(0, 8, 16)
                .anyMatch(shift -> Math.abs((rgb[i] >> shift & 255) - (other.rgb[i] >> shift & 255)) > tolerance);
        return IntStream.range(0, rgb.length).filter(differs).count() / (double) rgb.length;
    }
}
