package com.mojang.blaze3d.platform;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import javax.imageio.ImageIO;

public final class NativeImage implements AutoCloseable {
    private final BufferedImage image;
    private volatile boolean closed;

    public NativeImage(BufferedImage image) {
        this.image = image;
    }

    public static NativeImage read(InputStream in) throws IOException {
        BufferedImage image = ImageIO.read(in);
        if (image == null) {
            throw new IOException("not an image");
        }
        return new NativeImage(image);
    }

    public int getWidth() {
        return image.getWidth();
    }

    public int getHeight() {
        return image.getHeight();
    }

    public int[] getPixelsABGR() {
        if (closed) {
            throw new AssertionError("read an image that the game has freed");
        }
        int[] argb = image.getRGB(0, 0, getWidth(), getHeight(), null, 0, getWidth());
        return Arrays.stream(argb)
                .map(pixel -> Integer.rotateRight(Integer.reverseBytes(pixel), 8))
                .toArray();
    }

    @Override
    public void close() {
        closed = true;
    }
}
