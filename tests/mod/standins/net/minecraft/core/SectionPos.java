package net.minecraft.core;

public class SectionPos {
    public static long asLong(int x, int y, int z) {
        return (x & 0x3fffffL) << 42 | (z & 0x3fffffL) << 20 | y & 0xfffffL;
    }
}
