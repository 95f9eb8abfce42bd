package net.minecraft.util;

public interface RandomSource {
    void setSeed(long seed);

    int nextInt(int bound);

    long nextLong();
}
