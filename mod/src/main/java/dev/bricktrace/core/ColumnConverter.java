package dev.bricktrace.core;

import dev.bricktrace.bridge.SectionBuffer;
import dev.bricktrace.bridge.World;
import java.util.List;

/** Turns copies of the game's sections into a world's, with no allocation for a block. Each worker has one. */
final class ColumnConverter<S> {
    private static final int RECENT_STATES = 256;

    private final World world;
    private final Materials<S> materials;
    private final SectionBuffer buffer = new SectionBuffer();
    // A small table in front of the shared one, indexed by hash: a section has 4,096 blocks of a few dozen states.
    private final Object[] recentStates = new Object[RECENT_STATES];
    private final char[] recentMaterials = new char[RECENT_STATES];

    ColumnConverter(World world, Materials<S> materials) {
        this.world = world;
        this.materials = materials;
    }

    /** With no sections, removes the column. */
    void apply(int x, int z, List<GameLevel.Section<S>> sections) {
        if (sections.isEmpty()) {
            world.removeColumn(x, z);
            return;
        }
        for (GameLevel.Section<S> section : sections) {
            boolean placed = section.hasPlacedModels();
            int blocks = section.isEmpty() ? 0 : SectionBuffer.BLOCKS;
            for (int i = 0; i < blocks; i++) {
                S state = section.block(i & 15, i >> 8, i >> 4 & 15);
                PlacedModel model = placed ? section.placedModel(i & 15, i >> 8, i >> 4 & 15) : null;
                buffer.setBlock(i, model == null ? material(state) : materials.of(state, model));
            }
            for (int i = 0; i < SectionBuffer.BIOME_CELLS; i++) {
                buffer.setBiome(i, section.biome(i & 3, i >> 4, i >> 2 & 3));
            }
            world.setSection(x, section.y(), z, section.isEmpty(), buffer);
        }
        world.finishColumn(x, z);
    }

    private char material(S state) {
        int slot = System.identityHashCode(state) & RECENT_STATES - 1;
        if (recentStates[slot] != state) {
            recentMaterials[slot] = materials.of(state);
            recentStates[slot] = state;
        }
        return recentMaterials[slot];
    }
}
