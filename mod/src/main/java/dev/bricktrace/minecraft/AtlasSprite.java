package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.core.SpriteSheet;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import net.minecraft.client.renderer.texture.SpriteContents;
import net.minecraft.client.resources.metadata.animation.AnimationMetadataSection;
import net.minecraft.client.resources.metadata.animation.FrameSize;
import net.minecraft.resources.Identifier;
import net.minecraft.server.packs.resources.Resource;
import net.minecraft.server.packs.resources.ResourceManager;

/** A sprite of an atlas. The atlas is assembled on the GPU, but each sprite keeps its own image. */
record AtlasSprite(SpriteContents contents, ResourceManager resources) implements Sprite {
    /** Sprites that a reload has freed. Also the lock that keeps it from freeing one while a worker copies it. */
    private static final Set<SpriteContents> CLOSED = Collections.newSetFromMap(new WeakHashMap<>());

    static void closing(SpriteContents contents) {
        synchronized (CLOSED) {
            CLOSED.add(contents);
        }
    }

    @Override
    public Bitmap color() {
        NativeImage image = new PrivateField(SpriteContents.class, "originalImage").get(contents, NativeImage.class);
        int[] pixels;
        synchronized (CLOSED) {
            if (CLOSED.contains(contents)) {
                // A new world follows as soon as the reload is over.
                return new Bitmap(1, 1, new int[] {-1}, List.of(), false);
            }
            pixels = image.getPixelsABGR();
        }
        return new SpriteSheet(image.getWidth(), image.getHeight(), pixels, animation()).toBitmap();
    }

    private SpriteSheet.Animation animation() {
        Object animated = new PrivateField(SpriteContents.class, "animatedTexture").get(contents, Object.class);
        if (animated == null) {
            return new SpriteSheet.Animation(
                    contents.width(), contents.height(), List.of(new Bitmap.Step(0, 1)), 1, false);
        }
        List<?> frames = PrivateField.read(animated, "frames", List.class);
        List<Bitmap.Step> steps = frames.stream()
                .map(frame -> new Bitmap.Step(
                        PrivateField.read(frame, "index", Integer.class),
                        PrivateField.read(frame, "time", Integer.class)))
                .toList();
        return new SpriteSheet.Animation(
                contents.width(),
                contents.height(),
                steps,
                1,
                PrivateField.read(animated, "interpolateFrames", Boolean.class));
    }

    @Override
    public Optional<SpriteSheet> map(String suffix) throws IOException {
        Identifier name = contents.name();
        return read(resources, name.getNamespace(), "textures/" + name.getPath() + suffix + ".png");
    }

    /** An image of the packs, with its animation. */
    static Optional<SpriteSheet> read(ResourceManager resources, String namespace, String path) throws IOException {
        Optional<Resource> resource = resources.getResource(Identifier.fromNamespaceAndPath(namespace, path));
        if (resource.isEmpty()) {
            return Optional.empty();
        }
        try (InputStream in = resource.get().open();
                NativeImage image = NativeImage.read(in)) {
            SpriteSheet.Animation animation = resource.get()
                    .metadata()
                    .getSection(AnimationMetadataSection.TYPE)
                    .map(section -> animation(section, image))
                    .orElse(null);
            return Optional.of(new SpriteSheet(image.getWidth(), image.getHeight(), image.getPixelsABGR(), animation));
        }
    }

    private static SpriteSheet.Animation animation(AnimationMetadataSection section, NativeImage image) {
        FrameSize size = section.calculateFrameSize(image.getWidth(), image.getHeight());
        List<Bitmap.Step> steps = section.frames().orElse(List.of()).stream()
                .map(frame -> new Bitmap.Step(frame.index(), frame.timeOr(section.defaultFrameTime())))
                .toList();
        return new SpriteSheet.Animation(
                size.width(), size.height(), steps, section.defaultFrameTime(), section.interpolatedFrames());
    }

    @Override
    public String toString() {
        return contents.name().toString();
    }
}
