package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The entry points in {@code native/jni}. Buffers are direct, and are read from their start to their capacity. */
final class Natives {
    private Natives() {}

    static native byte @Nullable [] takeWarning();

    static native void close(long handle);

    static native int liveObjects();

    static native long createWorld();

    static native int addTexture(long world, ByteBuffer texture);

    static native int addMaterial(long world, ByteBuffer material);

    static native int blockSurface(String block);

    static native int addFinish(long world, int texture, float red, float green, float blue);

    static native void setSection(long world, int x, int y, int z, boolean empty, ByteBuffer section);

    static native void finishColumn(long world, int x, int z);

    static native void removeColumn(long world, int x, int z);

    static native void setBlock(long world, int x, int y, int z, char material);

    static native char getBlock(long world, int x, int y, int z);

    static native int prepare(long world, int limit);

    static native void worldStats(long world, ByteBuffer out);

    static native long createFarTerrain(long world, ByteBuffer description);

    static native boolean workOnFarTerrain(
            long terrain, double x, double z, int radius, double detail, double zoom, double yaw, double spread);

    static native void saveFarTerrain(long terrain);

    static native long farChunks(long terrain);

    static native long adoptDevice(
            long getInstanceProcAddr,
            long instance,
            long physicalDevice,
            long device,
            long queue,
            int queueFamily,
            boolean rayTracing,
            boolean rayQuery,
            boolean primitiveCulling,
            boolean indirectTrace,
            int backend);

    static native void check(long device, ByteBuffer progress, ByteBuffer report);

    static native byte[] version();

    static native void deviceInfo(long device, ByteBuffer out);

    static native long createRenderer(
            long device, int colorFormat, int depthFormat, boolean meshes, boolean farTerrain, ByteBuffer cache);

    static native byte[] pipelineCache(long renderer);

    static native void setWorld(long renderer, long world);

    static native int setMesh(long renderer, int mesh, ByteBuffer vertices, ByteBuffer triangles, int quads);

    static native void record(
            long renderer,
            ByteBuffer frame,
            long commands,
            long color,
            long depth,
            int width,
            int height,
            long submission,
            long completed,
            int urgentSections);

    static native void recordAhead(long renderer, int urgentSections);

    static native void collect(long renderer, long completed);

    static native void render(long renderer, ByteBuffer frame, int width, int height, int samples, ByteBuffer rgba);

    static native void trace(
            long renderer, ByteBuffer frame, int seed, int width, int height, int samples, ByteBuffer linear);

    static native void develop(
            long renderer, ByteBuffer frame, int width, int height, ByteBuffer linear, ByteBuffer rgba);

    static native void beginStill(
            long renderer, ByteBuffer frame, int width, int height, int samples, float noiseLimit);

    static native void stepStill(long renderer, double milliseconds, ByteBuffer progress);

    static native void finishStill(long renderer, int width, int height, ByteBuffer rgba);

    static native void abandonStill(long renderer);

    static native void rendererStats(long renderer, ByteBuffer out);

    static native void passTimes(long renderer, ByteBuffer out);

    static native void removeMesh(long renderer, int mesh);
}
