package dev.bricktrace.game;

import com.sun.management.OperatingSystemMXBean;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Stopwatch;
import dev.bricktrace.host.Walker;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.state.level.QuadParticleRenderState;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;

/**
 * What 200 walking figures add to a whole frame, until the GPU has finished it. On a software driver the CPU time of
 * the process is the frame's whole work, and depends less on other load than wall time does.
 */
final class CrowdBenchmark {
    private static final OperatingSystemMXBean PROCESS =
            ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    private static final int CROWD = 200;
    private static final int ROUNDS = 3;
    private static final int FRAMES = 3;
    private static final int PARTICLES = 2000;
    private static final int THREAD_FRAMES = 120;
    private static final int TURN_FRAMES = 20;

    private final Player player;
    private final Host host;
    private final List<Entity> crowd = new ArrayList<>();
    private final RenderType skin = Walker.type("entity_cutout", "oak_planks");
    private int frames;

    CrowdBenchmark(Player player) {
        this.player = player;
        host = player.host();
    }

    void run(Predicate<String> wanted) {
        host.join(Benchmark.HILLS, DimensionType.Skybox.OVERWORLD, 4);
        host.moveTo(0, 20, 0, -90, 20);
        host.minecraft.player.position = new Vec3(0, 18.38, 0);
        host.state.skyRenderState.sunAngle = 0.6f;
        IntStream.range(0, CROWD).forEach(_ -> crowd.add(new Entity()));
        player.settle();
        if (wanted.test("entities")) {
            measureThread("200 entities", () -> host.minecraft.level.entities.addAll(crowd));
        }
        if (wanted.test("particles")) {
            measureThread("2,000 particles", () -> IntStream.range(0, PARTICLES)
                    .forEach(i -> host.particles.add(new QuadParticleRenderState.Particle(
                            6 + i % 40 * 0.5,
                            15 + i / 400,
                            i / 40 % 10 - 5,
                            0.1f,
                            host.pack().sprite(i % 3 == 0 ? "stone" : "red"),
                            -1,
                            0))));
        }
        if (wanted.test("frames")) {
            System.out.println("| Preset | Size | Wall, ms | CPU, ms | Game's thread, ms |");
            measure("Low", 1280, 720);
            measure("Medium", 640, 360);
        }
    }

    /** What something adds to the game's thread, in turns with frames that lack it. */
    private void measureThread(String name, Runnable add) {
        double[][] times = new double[2][THREAD_FRAMES];
        for (int i = -Benchmark.warmUpFrames(2 * THREAD_FRAMES) / 2; i < THREAD_FRAMES; i += TURN_FRAMES) {
            for (int with = 0; with < 2; with++) {
                if (with == 1) {
                    add.run();
                }
                for (int j = 0; j < TURN_FRAMES; j++) {
                    frame();
                    LockSupport.parkNanos(i < 0 ? 0 : TimeUnit.MILLISECONDS.toNanos(10));
                    // Those before 0 only warm up the JIT, and are overwritten.
                    times[with][Math.floorMod(i + j, THREAD_FRAMES)] =
                            Stopwatch.HOOKS.takeMs() - Stopwatch.DRIVER.takeMs();
                }
            }
            if (!host.levelRenderer().submitted.calls.isEmpty()) {
                throw new IllegalStateException("the game drew some of it");
            }
            host.minecraft.level.entities.clear();
            host.particles.clear();
        }
        System.out.printf(
                "%s: median %.2f ms without, %.2f with, %+.2f%n",
                name, median(times[0]), median(times[1]), median(times[1]) - median(times[0]));
    }

    /** The two cases take turns, so that other load on the machine falls on both. */
    private void measure(String preset, int width, int height) {
        player.choose("Preset: " + preset);
        host.resize(width, height);
        double[][] wall = new double[2][ROUNDS * FRAMES];
        double[][] work = new double[2][ROUNDS * FRAMES];
        double[][] cpu = new double[2][ROUNDS * FRAMES];
        for (int turn = 0; turn < 2 * ROUNDS; turn++) {
            int with = turn % 2;
            host.minecraft.level.entities.clear();
            host.minecraft.level.entities.addAll(crowd.subList(0, with * CROWD));
            frame();
            frame();
            frame();
            for (int i = turn / 2 * FRAMES; i < (turn / 2 + 1) * FRAMES; i++) {
                Stopwatch.HOOKS.takeMs();
                Stopwatch.DRIVER.takeMs();
                long start = PROCESS.getProcessCpuTime();
                wall[with][i] = frame();
                work[with][i] = (PROCESS.getProcessCpuTime() - start) / 1e6;
                cpu[with][i] = Stopwatch.HOOKS.takeMs() - Stopwatch.DRIVER.takeMs();
            }
        }
        player.tracing();
        if (!host.levelRenderer().submitted.calls.isEmpty()) {
            throw new IllegalStateException("the game drew some of the crowd");
        }
        host.capture().keep("crowd-" + preset + "-" + height);
        System.out.printf(
                "| %s | %d x %d | %s | %s | %+.1f |%n",
                preset, width, height, change(wall), change(work), median(cpu[1]) - median(cpu[0]));
    }

    /** The crowd covers 40 by 30 blocks of the hills, all in view. Returns milliseconds. */
    private double frame() {
        frames++;
        for (int i = 0; i < CROWD; i++) {
            double phase = i + frames * 0.1;
            double x = 14 + i / 10 * 2 + Math.cos(phase);
            double z = i % 10 * 3 - 13.5 + Math.sin(phase);
            crowd.get(i).position = new Vec3(x, Benchmark.top((int) Math.floor(x), (int) Math.floor(z)) + 1, z);
            Float swing = (float) Math.sin(3 * phase);
            crowd.get(i).appearance = (pose, to) -> to.submitModel(Walker.MODEL, swing, pose, skin);
        }
        long start = System.nanoTime();
        host.frame();
        host.vulkan.device.createCommandEncoder().finish();
        return (System.nanoTime() - start) / 1e6;
    }

    private static String change(double[][] times) {
        double without = median(times[0]);
        double with = median(times[1]);
        return "%.0f to %.0f, %+.0f%%".formatted(without, with, 100 * (with / without - 1));
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
