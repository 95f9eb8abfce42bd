package dev.bricktrace.core;

import dev.bricktrace.bridge.Material;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Finds every look of a model, with its weight, by standing in for the random numbers that the model draws. That needs
 * no private member of the game, and works for any modded model that chooses the way the game's do.
 *
 * <p>The game draws {@code nextInt(totalWeight)} from a generator seeded by the block's position. A multipart model
 * first draws a long, and seeds each of its parts with that, so its parts all see the same 31 bits. The library makes
 * one draw for the whole block; with the least common multiple of the parts' bounds it chooses as they would, unless
 * powers of two, which take the top bits, are mixed with other bounds, which take a remainder.
 */
public final class VariantProbe {
    private static final int MAX_DRAWS = 1 << 16;

    private int outcomes = 1;
    private int outcome;
    private boolean measuring = true;
    private boolean multipart;

    /** A look, and how many of the outcomes give it. */
    public record Weighted<T>(T look, int weight) {}

    /** The looks in the order of the draw. */
    public record Result<T>(List<Weighted<T>> looks, boolean multipart) {}

    private VariantProbe() {}

    /** {@code model} draws from the probe, and returns a look that equals the same look from another call. */
    public static <T> Result<T> enumerate(Function<VariantProbe, T> model) {
        VariantProbe probe = new VariantProbe();
        model.apply(probe);
        probe.measuring = false;
        List<Weighted<T>> looks = new ArrayList<>();
        for (probe.outcome = 0; probe.outcome < probe.outcomes; probe.outcome++) {
            T look = model.apply(probe);
            boolean same = !looks.isEmpty() && looks.getLast().look.equals(look);
            if (same || looks.size() == Material.MAX_VARIANTS) {
                Weighted<T> previous = looks.removeLast();
                looks.add(new Weighted<>(previous.look, previous.weight + 1));
            } else {
                looks.add(new Weighted<>(look, 1));
            }
        }
        return new Result<>(looks, probe.multipart);
    }

    public int nextInt(int bound) {
        if (measuring) {
            long common = (long) outcomes
                    * bound
                    / BigInteger.valueOf(outcomes)
                            .gcd(BigInteger.valueOf(bound))
                            .longValue();
            outcomes = (int) Math.min(common, MAX_DRAWS);
        }
        return Integer.bitCount(outcomes) == 1 ? (int) ((long) outcome * bound / outcomes) : outcome % bound;
    }

    public long nextLong() {
        multipart = true;
        return 0;
    }
}
