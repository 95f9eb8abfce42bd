package dev.bricktrace.game;

import dev.bricktrace.bridge.NativeObject;
import dev.bricktrace.core.Status;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Stopwatch;
import dev.bricktrace.host.Terrain;
import dev.bricktrace.host.VulkanSpy;
import dev.bricktrace.host.Walker;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;

/** The mod's figures, with the default settings and the player's body. Times are of the game's thread. */
final class Benchmark {
    private static final int FRAMES = 600;
    private static final int FRAMES_PER_TICK = 3;
    private static final int VISITS = 50;
    /** Flying with an elytra and rockets, at 60 frames a second. */
    private static final double BLOCKS_PER_FRAME = 33.0 / 60;

    /** Hills on four sections of rock, in columns of 24 sections. */
    static final Terrain HILLS = new Terrain() {
        @Override
        public BlockState block(int x, int y, int z) {
            int top = top(x, z);
            BlockState above = y == top + 1 && (x * 7 + z * 13) % 17 == 0 ? Blocks.SHORT_GRASS : Blocks.AIR;
            return y < top ? Blocks.STONE : y == top ? Blocks.GRASS_BLOCK : above;
        }

        @Override
        public BlockState filling(int sectionY) {
            return sectionY < 0 ? Blocks.STONE : Blocks.AIR;
        }
    };

    private final Player player;
    private final Host host;

    private Benchmark(Player player) {
        this.player = player;
        host = player.host();
    }

    static int top(int x, int z) {
        return 6 + Math.abs(Math.floorMod(x, 40) - 20) / 5 + Math.abs(Math.floorMod(z + x / 3, 28) - 14) / 4;
    }

    /**
     * The arguments name the parts to measure; without any, all. With {@code --dry} the driver records each frame and
     * runs none, which leaves the cores to the game as a card does. {@code --compute} plays a card without ray tracing,
     * and {@code --near} turns far terrain off.
     */
    static void main(String[] arguments) throws Throwable {
        List<String> given = List.of(arguments);
        boolean all = given.stream().allMatch(argument -> argument.startsWith("--"));
        Predicate<String> wanted = part -> all || given.contains(part);
        VulkanSpy.timeStructureCalls();
        VulkanSpy.DRY_RUN.set(given.contains("--dry"));
        Set<String> lacking = given.contains("--compute") ? Player.NO_RAY_TRACING : Set.of();
        try (Player player = Player.start(
                new Host.Setup(Path.of("build/mod/benchmark"), false, lacking, Set.of()),
                given.contains("--near") ? "off" : "256")) {
            Benchmark benchmark = new Benchmark(player);
            player.choose("Preset: Medium");
            player.host().resize(32, 18);
            player.host().minecraft.player.appearance = Walker.wearing(Walker.type("entity_cutout", "oak_planks"));
            if (wanted.test("memory")) {
                benchmark.visits();
            }
            if (wanted.test("flight")) {
                System.out.println("| Case | Sections | On the GPU | Mean ms | Median | 95th percentile | Driver, mean"
                        + " | Wall, median | Wall, 95th percentile | Recorder, mean |");
                benchmark.stand(32);
                benchmark.fly();
            }
            if (Stream.of("entities", "particles", "frames").anyMatch(wanted)) {
                new CrowdBenchmark(player).run(wanted);
            }
        }
    }

    private void visits() throws Throwable {
        for (int round = 0; round <= 2; round++) {
            for (int visit = 0; visit < (round == 0 ? 1 : VISITS); visit++) {
                player.enterGarden();
                player.settle();
                player.leave();
            }
            System.out.printf(
                    "After %d visits: %d bytes of GPU memory, %d KiB from malloc, %d native objects%n",
                    1 + round * VISITS, VulkanSpy.allocatedBytes(), mallocBytes() >> 10, NativeObject.liveCount());
        }
    }

    /** All that the process has from glibc's allocator: the JVM's and the driver's share too. */
    @SuppressWarnings("restricted")
    private static long mallocBytes() throws Throwable {
        System.gc();
        // The JVM gives back its compilers' scratch memory every 5 s.
        Thread.sleep(6000);
        Linker linker = Linker.nativeLinker();
        MethodHandle mallinfo = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("mallinfo2"),
                FunctionDescriptor.of(
                        MemoryLayout.structLayout(MemoryLayout.sequenceLayout(10, ValueLayout.JAVA_LONG))));
        long[] fields = ((MemorySegment) mallinfo.invoke(Arena.ofAuto())).toArray(ValueLayout.JAVA_LONG);
        return fields[4] + fields[7]; // hblkhd and uordblks
    }

    private void stand(int chunks) {
        host.join(HILLS, DimensionType.Skybox.OVERWORLD, chunks);
        host.moveTo(0, 24, 0, -90, 20);
        player.settle();
        // Lets the last builds and compactions pass, and the JIT compile the frame's path.
        IntStream.range(0, warmUpFrames(FRAMES / 2)).forEach(this::frame);
        measure("Standing, " + chunks + " chunks", _ -> {});
    }

    private void fly() {
        measure(
                "Standing, one edit a frame",
                frame -> host.setBlock(
                        frame % 16, 14, frame / 16 % 16, frame / 256 % 2 == 0 ? Blocks.IRON : Blocks.AIR));
        int takeOff = warmUpFrames(0) / 6;
        for (int frame = 0; frame < takeOff; frame++) {
            flyTo(frame);
            frame(frame);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        host.runUntil(() -> player.tracing().isSettled());
        measure("Flying, 32 chunks", frame -> flyTo(takeOff + frame));
        Status.Tracing status = player.tracing();
        System.out.printf(
                "Behind after the flight: %d columns, %d sections%n",
                status.waitingColumns(), status.world().waitingSections());
        host.runUntil(() -> player.tracing().isSettled());
        measure("Standing, with %,d far chunks".formatted(player.tracing().farChunks()), _ -> {});
    }

    private void flyTo(int frame) {
        host.moveTo(frame * BLOCKS_PER_FRAME, 24, 0, -90, 20);
    }

    /** Five minutes of play, after which the JIT has done its work, where frames are cheap enough. */
    static int warmUpFrames(int otherwise) {
        return VulkanSpy.DRY_RUN.get() ? 18_000 : otherwise;
    }

    private void frame(int number) {
        host.minecraft.player.position = new Vec3(host.camera.pos.x, host.camera.pos.y - 1.62, host.camera.pos.z);
        if (number % FRAMES_PER_TICK == 0) {
            host.tick();
        }
        host.frame();
    }

    private void measure(String name, IntConsumer beforeFrame) {
        double[] times = new double[FRAMES];
        double[] wallTimes = new double[FRAMES];
        double driverMs = 0;
        double recorderStart = recorderMs();
        Stopwatch.HOOKS.takeWallMs();
        Stopwatch.HOOKS.takeMs();
        Stopwatch.DRIVER.takeMs();
        for (int frame = 0; frame < FRAMES; frame++) {
            beforeFrame.accept(frame);
            frame(frame);
            double inDriver = Stopwatch.DRIVER.takeMs();
            times[frame] = Stopwatch.HOOKS.takeMs() - inDriver;
            wallTimes[frame] = Stopwatch.HOOKS.takeWallMs() - inDriver;
            driverMs += inDriver / FRAMES;
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        Arrays.sort(times);
        Arrays.sort(wallTimes);
        Status.Tracing status = player.tracing();
        System.out.printf(
                "| %s | %,d | %,d | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f | %.2f |%n",
                name,
                status.world().sections(),
                status.renderer().sections(),
                Arrays.stream(times).average().orElseThrow(),
                times[FRAMES / 2],
                times[FRAMES * 95 / 100],
                driverMs,
                wallTimes[FRAMES / 2],
                wallTimes[FRAMES * 95 / 100],
                (recorderMs() - recorderStart) / FRAMES);
    }

    /** The CPU time so far of the thread that records ahead, with the driver's share. */
    private static double recorderMs() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("BrickTrace recorder"))
                .mapToDouble(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()) / 1e6)
                .sum();
    }
}
