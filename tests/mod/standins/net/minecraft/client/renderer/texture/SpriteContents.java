package net.minecraft.client.renderer.texture;

import com.mojang.blaze3d.platform.NativeImage;
import java.util.List;
import java.util.stream.IntStream;
import net.minecraft.resources.Identifier;

public final class SpriteContents {
    private final Identifier name;
    private final NativeImage originalImage;
    private final AnimatedTexture animatedTexture;

    private record AnimatedTexture(List<FrameInfo> frames, boolean interpolateFrames) {}

    private record FrameInfo(int index, int time) {}

    /** An image that is taller than wide is a strip of square frames. */
    public SpriteContents(Identifier name, NativeImage image, int frameTicks) {
        this.name = name;
        originalImage = image;
        List<FrameInfo> frames = IntStream.range(0, image.getHeight() / image.getWidth())
                .mapToObj(index -> new FrameInfo(index, frameTicks))
                .toList();
        animatedTexture = frames.size() > 1 ? new AnimatedTexture(frames, false) : null;
    }

    public Identifier name() {
        return name;
    }

    public int width() {
        return originalImage.getWidth();
    }

    public int height() {
        return width();
    }

    public void close() {
        originalImage.close();
    }
}
