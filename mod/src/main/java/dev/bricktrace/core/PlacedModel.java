package dev.bricktrace.core;

import dev.bricktrace.bridge.Material;
import java.util.function.ToIntFunction;

/** How one block looks where it stands, for a model that goes by its neighbours. Equal ones share a material. */
public interface PlacedModel {
    /** On any thread. {@code textures} gives a sprite's number. */
    Material describe(ToIntFunction<Sprite> textures);
}
