package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.BridgeException;
import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.World;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives block states their materials in a world, baking each when it is first met. Safe from any thread. */
final class Materials<S> {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final int MAX_WARNINGS = 20;

    private final GameLevel<S> level;
    private final World world;
    private final Map<S, Character> materials = new ConcurrentHashMap<>();
    private final Map<Sprite, Integer> textures = new ConcurrentHashMap<>();
    private final AtomicInteger warnings = new AtomicInteger();
    private volatile boolean abandoned;

    Materials(GameLevel<S> level, World world) {
        this.level = level;
        this.world = world;
    }

    char of(S state) {
        Character material = materials.get(state);
        if (material == null) {
            // Baked outside the map's locks, so that an edit does not wait behind a worker. Two threads may both bake
            // a state, and then get the same number.
            material = bake(state);
            materials.put(state, material);
        }
        return material;
    }

    /** Says that the world and the resources are going away, so that failures from now on mean nothing. */
    void abandon() {
        abandoned = true;
    }

    private char bake(S state) {
        try {
            return world.addMaterial(level.describe(state, sprite -> textures.computeIfAbsent(sprite, this::add)));
        } catch (RuntimeException e) {
            if (e instanceof BridgeException failure && failure.code() == BridgeException.Code.MEMORY) {
                throw e;
            }
            // One modded block that cannot be described must not cost the player the whole picture.
            warn("Drawing {} as a placeholder", state, e);
            return Material.PLACEHOLDER;
        }
    }

    private int add(Sprite sprite) {
        Bitmap color = sprite.color();
        return world.addTexture(color, map(sprite, "_n", color), map(sprite, "_s", color));
    }

    private Bitmap map(Sprite sprite, String suffix, Bitmap color) {
        try {
            return sprite.map(suffix).map(sheet -> sheet.toBitmapLike(color)).orElse(Bitmap.NONE);
        } catch (IOException | RuntimeException e) {
            warn("Leaving out the map {}", sprite + suffix, e);
            return Bitmap.NONE;
        }
    }

    private void warn(String message, Object subject, Exception cause) {
        if (!abandoned && warnings.incrementAndGet() <= MAX_WARNINGS) {
            LOG.warn(message, subject, cause);
        }
    }
}
