package dev.bricktrace.core;

import dev.bricktrace.bridge.Material.Surface;

/** How light meets a block where the packs have no LabPBR maps. */
public final class Surfaces {
    private Surfaces() {}

    /**
     * The surface of a block.
     *
     * @param name with or without its namespace
     * @param plant whether it is a plant or leaves, whatever its name
     */
    public static Surface of(String name, boolean plant) {
        return plant ? Surface.FOLIAGE : Surface.ofBlock(name);
    }
}
