package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.BridgeException;
import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.World;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives block states their materials in a world, baking each when it is first met. Safe from any thread. */
final class Materials<S> {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final int MAX_WARNINGS = 20;
    /** A world has 65,535 materials, and block states need theirs. */
    private static final int MAX_PLACED_MODELS = 40_000;

    private final GameLevel<S> level;
    private final World world;
    private final Map<S, Character> materials = new ConcurrentHashMap<>();
    private final Map<PlacedModel, Character> placed = new ConcurrentHashMap<>();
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
            material = bake(state, textureOf -> level.describe(state, textureOf));
            materials.put(state, material);
        }
        return material;
    }

    /** Without a model, or when there have been too many, the block looks as its state does anywhere. */
    char of(S state, @Nullable PlacedModel model) {
        Character material = model == null ? null : placed.get(model);
        if (material == null && model != null && placed.size() < MAX_PLACED_MODELS) {
            material = bake(state, model);
            if (placed.put(model, material) == null && placed.size() == MAX_PLACED_MODELS) {
                LOG.warn(
                        "Blocks have {} looks that depend on their neighbours. Further ones are drawn plain",
                        MAX_PLACED_MODELS);
            }
        }
        return material == null ? of(state) : material;
    }

    /** Says that the world and the resources are going away, so that failures from now on mean nothing. */
    void abandon() {
        abandoned = true;
    }

    private char bake(S state, PlacedModel model) {
        try {
            return world.addMaterial(model.describe(sprite -> textures.computeIfAbsent(sprite, this::add)));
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
            return sprite.mapLike(suffix, color);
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
