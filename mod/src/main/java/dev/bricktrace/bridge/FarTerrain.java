package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the columns that leave a world, and shows them in less detail. Only creating it is quick; closing it
 * writes the cache.
 */
public final class FarTerrain extends NativeObject {
    /** {@code bt_far_view}. */
    public record View(double x, double z, int radius, double detail, double zoom, double yaw, double spread) {}

    /**
     * A world has one at a time.
     *
     * @param cache the folder that keeps it between runs, or null for none
     * @param name tells it from other worlds and dimensions in that folder
     */
    public FarTerrain(World world, @Nullable Path cache, String name, boolean keepCaves) {
        super(create(world, cache == null ? "" : cache.toAbsolutePath().toString(), name, keepCaves));
    }

    private static long create(World world, String cache, String name, boolean keepCaves) {
        byte[] texts = (cache + '\0' + name + '\0').getBytes(StandardCharsets.UTF_8);
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer description = Wire.allocate(arena, Integer.BYTES + texts.length);
            return Natives.createFarTerrain(
                    world.handle, description.putInt(Wire.flag(keepCaves)).put(texts));
        }
    }

    /** Brings one region up to date for this view. Returns false if none needed it. */
    public boolean work(View view) {
        return Natives.workOnFarTerrain(
                handle, view.x, view.z, view.radius, view.detail, view.zoom, view.yaw, view.spread);
    }

    /** Writes all that the cache lacks, with the columns that the world has now. */
    public void save() {
        Natives.saveFarTerrain(handle);
    }

    /** How many it shows. */
    public long chunks() {
        return Natives.farChunks(handle);
    }
}
