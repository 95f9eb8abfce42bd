package dev.bricktrace.core;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.SectionBuffer.BiomeColors;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** One dimension, seen with one set of resources. */
public interface GameLevel<S> {
    /** On the game's thread. */
    boolean isLoaded(int chunkX, int chunkZ);

    /** On the game's thread. Copies every section of a column; there are none if it is not loaded. */
    List<Section<S>> copyColumn(int chunkX, int chunkZ);

    /** On any thread. {@code textures} gives a sprite's number. */
    Material describe(S state, ToIntFunction<Sprite> textures);

    /** On the game's thread. A block of a loaded column, if its look depends on where it stands. */
    default @Nullable Placed<S> placedAt(int x, int y, int z) {
        return null;
    }

    /** On the game's thread. Tells this dimension of this world from all others, in any run, if that can be done. */
    default Optional<String> name() {
        return Optional.empty();
    }

    /** A block, and its look where it stands. */
    record Placed<S>(S state, PlacedModel model) {}

    /** A copy that the game no longer changes, for one worker to read. */
    interface Section<S> {
        int y();

        boolean isEmpty();

        /** Coordinates from 0 to 15. */
        S block(int x, int y, int z);

        /** Coordinates from 0 to 3. */
        BiomeColors biome(int x, int y, int z);

        /** Whether the look of any block may depend on its neighbours. */
        default boolean hasPlacedModels() {
            return false;
        }

        /** Null for a block that looks as its state does anywhere. */
        default @Nullable PlacedModel placedModel(int x, int y, int z) {
            return null;
        }
    }
}
