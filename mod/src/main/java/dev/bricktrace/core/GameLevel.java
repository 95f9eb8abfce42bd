package dev.bricktrace.core;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.SectionBuffer.BiomeColors;
import java.util.List;
import java.util.function.ToIntFunction;

/** One dimension, seen with one set of resources. */
public interface GameLevel<S> {
    /** On the game's thread. */
    boolean isLoaded(int chunkX, int chunkZ);

    /** On the game's thread. Copies every section of a column; there are none if it is not loaded. */
    List<Section<S>> copyColumn(int chunkX, int chunkZ);

    /** On any thread. {@code textures} gives a sprite's number. */
    Material describe(S state, ToIntFunction<Sprite> textures);

    /** A copy that the game no longer changes, for one worker to read. */
    interface Section<S> {
        int y();

        boolean isEmpty();

        /** Coordinates from 0 to 15. */
        S block(int x, int y, int z);

        /** Coordinates from 0 to 3. */
        BiomeColors biome(int x, int y, int z);
    }
}
