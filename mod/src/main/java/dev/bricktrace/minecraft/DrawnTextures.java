package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.core.SpriteSheet;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import net.minecraft.client.renderer.texture.DynamicTexture;
import org.jspecify.annotations.Nullable;

/** Textures that the game draws in memory: skins, maps, and armour trims in their colours. */
final class DrawnTextures {
    /**
     * A world never frees a texture, so a map that is being explored stays with the game until it has been left alone
     * for this many frames.
     */
    static final int SETTLING_FRAMES = 60;

    private static final Map<DynamicTexture, Version> VERSIONS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final Map<Object, Sprite> TRIMS = Collections.synchronizedMap(new WeakHashMap<>());
    private static @Nullable Sprite unplacedTrim;
    private static long frame;

    private static final class Version {
        volatile boolean redrawn = true;

        @Nullable
        Copy copy;

        long usableFrom;
    }

    /** Known by its identity. */
    private static final class Copy implements Sprite {
        private final Bitmap color;

        Copy(NativeImage image) {
            color = EntitySprites.copy(image);
        }

        @Override
        public Bitmap color() {
            return color;
        }

        @Override
        public Optional<SpriteSheet> map(String suffix) {
            return Optional.empty();
        }
    }

    private DrawnTextures() {}

    static void nextFrame() {
        frame++;
    }

    static void redrawn(DynamicTexture texture) {
        Version version = VERSIONS.get(texture);
        if (version != null) {
            version.redrawn = true;
        }
    }

    /** On the game's thread. Null while the picture keeps changing. */
    static @Nullable Sprite of(DynamicTexture texture) {
        Version version = VERSIONS.computeIfAbsent(texture, _ -> new Version());
        if (version.redrawn) {
            version.redrawn = false;
            // The game uploads a map again whenever a marker on it moves.
            Copy now = new Copy(texture.getPixels());
            if (version.copy == null || !Arrays.equals(now.color.abgr(), version.copy.color.abgr())) {
                version.usableFrom = version.copy == null ? frame : frame + SETTLING_FRAMES;
                version.copy = now;
            }
        }
        return frame < version.usableFrom ? null : version.copy;
    }

    static void trimRecoloured(NativeImage image) {
        unplacedTrim = new Copy(image);
    }

    static void trimPlaced(Object handle) {
        if (unplacedTrim != null) {
            TRIMS.put(handle, unplacedTrim);
        }
        unplacedTrim = null;
    }

    /** Null if this is no handle of a recoloured trim. */
    static @Nullable Sprite trim(Object handle) {
        return TRIMS.get(handle);
    }
}
