package dev.bricktrace.bridge;

import java.nio.ByteBuffer;

/** The blocks and biome colours of one section on their way to a world. Keep one for each thread, and reuse it. */
public final class SectionBuffer {
    public static final int BLOCKS = 4096;
    public static final int BIOME_CELLS = 64;

    private static final int BIOMES_AT = BLOCKS * Character.BYTES;
    private static final int CELL_BYTES = 4 * Integer.BYTES;

    final ByteBuffer bytes = Wire.allocate(BIOMES_AT + BIOME_CELLS * CELL_BYTES);

    /** A biome's colours, as RGB. */
    public record BiomeColors(int grass, int foliage, int dryFoliage, int water) {}

    /** The index is {@code y * 256 + z * 16 + x}. */
    public void setBlock(int index, char material) {
        bytes.putChar(index * Character.BYTES, material);
    }

    /** The cell is {@code y * 16 + z * 4 + x}. */
    public void setBiome(int cell, BiomeColors colors) {
        // To the library a colour of 0 is that of plains, so black needs its alpha.
        int opaque = 0xff000000;
        bytes.position(BIOMES_AT + cell * CELL_BYTES);
        bytes.putInt(colors.grass | opaque).putInt(colors.foliage | opaque);
        bytes.putInt(colors.dryFoliage | opaque).putInt(colors.water | opaque);
    }
}
