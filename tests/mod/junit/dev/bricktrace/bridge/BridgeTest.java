package dev.bricktrace.bridge;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Loaded;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BridgeTest {
    @BeforeAll
    static void load() throws IOException {
        Loaded.library();
    }

    private static Material plate(int texture, int color) {
        float[] positions = {0, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0};
        float[] uvs = {0, 0, 0, 1, 1, 1, 1, 0};
        Material.Quad quad = new Material.Quad(
                positions, uvs, texture, new Material.Paint(color, Material.Tint.NONE), Material.Side.UP, 0);
        return new Material(
                List.of(new Material.Variant(List.of(quad), 1)),
                false,
                Material.Offset.NONE,
                Material.Surface.MATTE,
                0,
                0,
                true,
                Material.Fluid.NONE);
    }

    private static void assertRefused(String reason, org.junit.jupiter.api.function.Executable call) {
        BridgeException failure = assertThrows(BridgeException.class, call);
        assertEquals(BridgeException.Code.ARGUMENT, failure.code());
        assertTrue(failure.getMessage().contains(reason), failure.getMessage());
    }

    @Test
    void aSectionCrossesWithEachBlockInItsPlace() {
        try (World world = new World()) {
            char red = world.addMaterial(plate(0, 0xff0000));
            assertEquals(red, world.addMaterial(plate(0, 0xff0000)));
            assertNotEquals(
                    world.addMaterial(plate(0, 0xffffff)), world.addMaterial(plate(0, 0)), "black is not white");
            SectionBuffer section = new SectionBuffer();
            section.setBlock(3 * 256 + 2 * 16 + 1, red);
            world.setSection(-1, -4, 2, false, section);
            assertEquals(red, world.getBlock(-15, -61, 34));
            assertEquals(Material.AIR, world.getBlock(-14, -61, 33));
            assertEquals(1, world.stats().sections());
        }
    }

    @Test
    void aStaleHandleThrowsEvenAfterItsSlotIsReused() {
        World first = new World();
        first.close();
        try (World second = new World()) {
            assertRefused("stale", () -> first.setBlock(0, 0, 0, Material.PLACEHOLDER));
            assertRefused("stale", first::close);
            assertEquals(Material.AIR, second.getBlock(0, 0, 0));
        }
    }

    @Test
    void madeUpHandlesAndThoseOfAnotherKindThrow() {
        for (long handle : new long[] {0, -1, 12_345_678_901L, Long.MIN_VALUE}) {
            assertRefused("stale", () -> Natives.prepare(handle, 1));
            assertRefused("stale", () -> Natives.createRenderer(handle, 0, 0, false, false, Wire.allocate(0)));
        }
        try (World world = new World()) {
            assertRefused("renderer", () -> Natives.collect(world.handle, 0));
        }
    }

    @Test
    void buffersThatAreShortOrNotDirectThrow() {
        try (World world = new World()) {
            for (ByteBuffer buffer : Arrays.asList(Wire.allocate(8), ByteBuffer.allocate(1 << 16), null)) {
                assertRefused("a section", () -> Natives.setSection(world.handle, 0, 0, 0, false, buffer));
                assertRefused("a material", () -> Natives.addMaterial(world.handle, buffer));
                assertRefused("a texture", () -> Natives.addTexture(world.handle, buffer));
                assertRefused("statistics", () -> Natives.worldStats(world.handle, buffer));
            }
            ByteBuffer huge = Wire.allocate(64).putInt(-1).putInt(-1).putInt(-1);
            assertRefused("a texture", () -> Natives.addTexture(world.handle, huge));
        }
    }

    @Test
    void theLibrarysOwnErrorsArriveWithTheirCause() {
        try (World world = new World()) {
            assertRefused("texture", () -> world.addMaterial(plate(999, -1)));
        }
    }

    @Test
    void closingAWorldUnderAnotherThreadsCallsOnlyMakesThemThrow() throws Exception {
        for (int round = 0; round < 20; round++) {
            World world = new World();
            CountDownLatch running = new CountDownLatch(1);
            CompletableFuture<Void> worker = CompletableFuture.runAsync(() -> assertRefused("stale", () -> {
                for (int i = 0; ; i++) {
                    world.setBlock(i % 64, 0, 0, Material.PLACEHOLDER);
                    running.countDown();
                    world.prepare(4);
                }
            }));
            running.await();
            world.close();
            worker.get();
        }
    }
}
