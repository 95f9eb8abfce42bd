package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

/** The blocks to trace. Every method is safe from any thread. */
public final class World extends NativeObject {
    /**
     * What a world holds.
     *
     * @param waitingSections those that have changed and have not reached a frame yet
     */
    public record Stats(long sections, long materials, long textures, long waitingSections, long sectionBytes) {}

    public World() {
        super(Natives.createWorld());
    }

    /** {@code normal} and {@code specular} are LabPBR maps, or {@link Bitmap#NONE}. */
    public int addTexture(Bitmap color, Bitmap normal, Bitmap specular) {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer buffer = Wire.allocate(arena, color.wireBytes() + normal.wireBytes() + specular.wireBytes());
            color.write(buffer);
            normal.write(buffer);
            specular.write(buffer);
            return Natives.addTexture(handle, buffer);
        }
    }

    /** Equal materials get the same number. */
    public char addMaterial(Material material) {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer buffer = Wire.allocate(arena, material.wireBytes());
            material.write(buffer);
            return (char) Natives.addMaterial(handle, buffer);
        }
    }

    /** A matt surface for meshes. The texture multiplies the emission. */
    public int addFinish(int texture, float emission) {
        return addFinish(texture, emission, emission, emission);
    }

    /** The same with an emission for each channel. */
    public int addFinish(int texture, float red, float green, float blue) {
        return Natives.addFinish(handle, texture, red, green, blue);
    }

    /** With {@code empty}, the section is all air and only the buffer's biomes count. */
    public void setSection(int x, int y, int z, boolean empty, SectionBuffer section) {
        Natives.setSection(handle, x, y, z, empty, section.bytes);
    }

    public void finishColumn(int x, int z) {
        Natives.finishColumn(handle, x, z);
    }

    public void removeColumn(int x, int z) {
        Natives.removeColumn(handle, x, z);
    }

    public void setBlock(int x, int y, int z, char material) {
        Natives.setBlock(handle, x, y, z, material);
    }

    public char getBlock(int x, int y, int z) {
        return Natives.getBlock(handle, x, y, z);
    }

    /** Turns up to {@code limit} changed sections into GPU data, and returns how many. For worker threads. */
    public int prepare(int limit) {
        return Natives.prepare(handle, limit);
    }

    public Stats stats() {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer in = Wire.allocate(arena, 5 * Long.BYTES);
            Natives.worldStats(handle, in);
            return new Stats(in.getLong(), in.getLong(), in.getLong(), in.getLong(), in.getLong());
        }
    }
}
