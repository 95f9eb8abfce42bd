package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The art direction in {@code bt_environment}.
 *
 * @param haze a factor on haze and mist, as {@code cloudCover} is on clouds and {@code glow} on the light of blocks
 * @param sun its place, or null for that of the time of day
 */
public record Look(
        float haze, float cloudCover, float glow, @Nullable Sun sun, CloudStyle cloudStyle, Set<Effect> effectsOff) {
    public static final Look USUAL = new Look(1, 1, 1, null, CloudStyle.VOLUME, Set.of());

    /** In degrees. An azimuth of 0 is north, and 90 is east. */
    public record Sun(float azimuth, float elevation) {}

    /** {@code bt_cloud_style}. */
    public enum CloudStyle {
        VOLUME,
        BLOCKY
    }

    /** The bits of {@code bt_effect}, from the lowest. */
    public enum Effect {
        CAUSTICS,
        GLITTER,
        FOAM,
        CLOUD_SHADOWS,
        PRECIPITATION,
        RIPPLES,
        MIST,
        DUST,
        LIT_HAZE,
        LAVA,
        STARFIELD,
        PARALLAX,
        WIND
    }

    void write(ByteBuffer out) {
        out.putFloat(haze).putFloat(cloudCover).putFloat(glow).putInt(Wire.flag(sun != null));
        out.putFloat(sun == null ? 0 : sun.azimuth).putFloat(sun == null ? 0 : sun.elevation);
        int bits = 0;
        for (Effect effect : effectsOff) {
            bits |= 1 << effect.ordinal();
        }
        out.putInt(cloudStyle.ordinal()).putInt(bits);
    }
}
