package net.minecraft.world.level.levelgen;

import java.util.Random;
import net.minecraft.util.RandomSource;

/** The game's legacy generator gives the numbers of Java's. */
public class LegacyRandomSource implements RandomSource {
    private final Random random;

    public LegacyRandomSource(long seed) {
        random = new Random(seed);
    }

    @Override
    public void setSeed(long seed) {
        random.setSeed(seed);
    }

    @Override
    public int nextInt(int bound) {
        return random.nextInt(bound);
    }

    @Override
    public long nextLong() {
        return random.nextLong();
    }
}
