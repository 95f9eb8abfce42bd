package net.minecraft.client.model.geom.builders;

public final class UVPair {
    public static long pack(float u, float v) {
        return (long) Float.floatToRawIntBits(u) << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(v));
    }

    public static float unpackU(long packed) {
        return Float.intBitsToFloat((int) (packed >> 32));
    }

    public static float unpackV(long packed) {
        return Float.intBitsToFloat((int) packed);
    }
}
