package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides when to trace, and owns what that takes. Every method is for the game's thread, and none throws: after any
 * failure the game draws its own terrain, the player is told why, and turning ray tracing on tries again.
 */
public final class Tracer<S> {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    /** A camera that moves this many blocks in a frame has jumped, and earlier frames are of no use. */
    private static final double CUT_DISTANCE = 32;

    private static final double CPU_TIME_SMOOTHING = 0.05;

    private final Game<S> game;
    private final Path cacheDirectory;
    private final Queue<Notice> notices = new ArrayDeque<>();
    private final Settings settings;
    private final ScreenshotTaker screenshots = new ScreenshotTaker(notices::add);
    /** Sessions that are over, but whose frames the GPU may still be running. */
    private final List<GpuSession> retired = new ArrayList<>();

    private @Nullable GpuSession gpu;
    private @Nullable LevelSession<S> session;
    /** Null without a session, and for the rest of one in which entities could not be captured. */
    private @Nullable EntityMeshes entities;
    /** Those of the frame that is being drawn. */
    private EntityMeshes.Instances captured = EntityMeshes.Instances.NONE;

    /** Once in a session is enough, as sections at the edge of the budget come and go. */
    private boolean toldOfDropped;

    private @Nullable Notice problem;
    private @Nullable Drawn last;
    private double cpuMs;
    private long captureNanos;

    private record Drawn(Frame frame, Renderer.Target target, EntityMeshes.Instances instances) {}

    public Tracer(Game<S> game, Path settingsFile, Path cacheDirectory) {
        this.game = game;
        this.cacheDirectory = cacheDirectory;
        settings = new Settings(settingsFile, notices::add);
    }

    public Settings settings() {
        return settings;
    }

    /** Every game tick, in the menus too. */
    public void tick() {
        guard(() -> {
            followGame();
            if (gpu != null && gpu.isReady()) {
                gpu.tidy();
            }
            tellOfDropped();
            screenshots.tick();
        });
        guard(() -> {
            if (!retired.isEmpty() && retired.getFirst().isIdle()) {
                retired.removeFirst().close();
            }
            // Before a world is open there may be no font or language yet, and a toast would go unseen.
            while (!notices.isEmpty() && game.isInWorld()) {
                game.show(notices.remove());
            }
        });
    }

    private void tellOfDropped() {
        if (last == null || toldOfDropped) {
            return;
        }
        Renderer.Stats stats = gpu.renderer().stats();
        toldOfDropped = stats.droppedSections() > 0;
        if (toldOfDropped) {
            notices.add(new Notice(Notice.Kind.FAR_DROPPED, Long.toString(Math.round(stats.keptDistance()))));
        }
    }

    /** Before the game submits its entities, earlier in the frame than {@link #draw}. */
    public void captureEntities(Supplier<EntitySource> source) {
        long start = System.nanoTime();
        guard(this::followGame);
        // The game must keep its entities unless this frame will be traced, which the last one foretells.
        if (entities != null && last != null && !screenshots.isTracing()) {
            try {
                captured = entities.capture(source.get(), settings.tracesEntities());
            } catch (Throwable failure) {
                entities = null;
                LOG.error("Entities are no longer traced", failure);
                notices.add(new Notice(Notice.Kind.ENTITIES, failure.toString()));
            }
        }
        captureNanos = System.nanoTime() - start;
    }

    /** Before the game's main pass, outside any render pass. Returns whether the game should skip its terrain. */
    public boolean draw() {
        long start = System.nanoTime();
        Drawn previous = last;
        last = null;
        guard(() -> drawAfter(previous));
        captured = EntityMeshes.Instances.NONE;
        screenshots.frameDrawn();
        cpuMs += ((System.nanoTime() - start + captureNanos) / 1e6 - cpuMs) * CPU_TIME_SMOOTHING;
        return last != null;
    }

    private void drawAfter(@Nullable Drawn previous) {
        followGame();
        if (gpu == null
                || !gpu.isReady()
                || !game.isInWorld()
                || !settings.isOn(Option.ENABLED)
                || screenshots.isTracing()) {
            return;
        }
        ViewState view = game.view();
        boolean cut = session == null
                || previous == null
                || previous.frame.camera().position().distance(view.camera().position()) > CUT_DISTANCE;
        if (session == null) {
            session = new LevelSession<>(game.level(), view.camera().position());
            gpu.renderer().setWorld(session.world());
            session.startWorkers();
            startEntities();
        }
        if (session.update(view.camera().position())) {
            Frame frame = view.toFrame(settings, cut, captured.inFrame());
            last = new Drawn(frame, gpu.record(frame), captured);
            if (settings.tracesClouds()) {
                game.hideClouds();
            }
        }
    }

    private void startEntities() {
        if (settings.capturesEntities()) {
            game.entityObstacle()
                    .ifPresentOrElse(
                            cause -> notices.add(new Notice(Notice.Kind.ENTITIES, cause)),
                            () -> entities = new EntityMeshes(gpu.renderer(), session.world()));
        }
    }

    /** Ends what no longer fits the game and the settings, and starts the renderer if it is wanted. */
    private void followGame() {
        boolean enabled = settings.isOn(Option.ENABLED);
        if (gpu != null && !gpu.fits(settings.capturesEntities())) {
            retire();
        }
        if (session != null && (!enabled || session.level() != game.level())) {
            gpu.renderer().setWorld(null);
            closeSession();
        }
        if (enabled && gpu == null && problem == null) {
            game.obstacle()
                    .ifPresentOrElse(
                            this::report,
                            () -> gpu = new GpuSession(game.gpu(), settings.capturesEntities(), cacheDirectory));
        }
    }

    /** A column of the current level was loaded, replaced or unloaded. */
    public void columnChanged(int chunkX, int chunkZ) {
        guard(() -> {
            if (session != null && session.level() == game.level()) {
                session.streamer().columnChanged(chunkX, chunkZ);
            }
        });
    }

    /** A block of the current level changed. It shows in the next frame. */
    public void blockChanged(int x, int y, int z, S state) {
        if (screenshots.isTracing()) {
            // The column is copied again when frames resume, so the screenshot shows one moment.
            columnChanged(x >> 4, z >> 4);
            return;
        }
        guard(() -> {
            if (session != null && session.level() == game.level()) {
                session.streamer().blockChanged(x, y, z, state);
            }
        });
    }

    /** The game is about to destroy its device, and the GPU is idle. */
    public void deviceClosing() {
        guard(() -> {
            problem = new Notice(Notice.Kind.OFF);
            retire();
            while (!retired.isEmpty()) {
                retired.removeFirst().close();
            }
        });
    }

    /** Moves an option on to its next value. */
    public void cycle(Option option) {
        settings.cycle(option);
        if (option == Option.ENABLED) {
            problem = null;
        }
    }

    /** For the key: turns ray tracing off or on, or tries again after a problem, and says which. */
    public void toggle() {
        if (problem == null || !settings.isOn(Option.ENABLED)) {
            cycle(Option.ENABLED);
        }
        problem = null;
        guard(this::followGame);
        if (problem == null) {
            notices.add(new Notice(settings.isOn(Option.ENABLED) ? Notice.Kind.ON : Notice.Kind.OFF));
        }
    }

    public Status status() {
        return guard(
                () -> {
                    if (!settings.isOn(Option.ENABLED)) {
                        return new Status.Idle(new Notice(Notice.Kind.OFF));
                    }
                    if (screenshots.isTracing()) {
                        return new Status.Idle(screenshots.progress());
                    }
                    if (last == null) {
                        return new Status.Idle(problem != null ? problem : new Notice(Notice.Kind.STARTING));
                    }
                    return new Status.Tracing(
                            gpu.info(),
                            gpu.renderer().stats(),
                            session.world().stats(),
                            cpuMs,
                            session.streamer().backlog());
                },
                () -> new Status.Idle(problem));
    }

    /** Between frames. Traces the last frame again into a PNG file in {@code directory}, and says how that went. */
    public Notice dump(Path directory) {
        return guard(
                () -> {
                    if (last == null) {
                        return new Notice(Notice.Kind.NOT_TRACING);
                    }
                    try {
                        Path file = FrameDump.write(
                                gpu.renderer(), last.frame, last.target.width(), last.target.height(), directory);
                        return new Notice(Notice.Kind.DUMPED, file.getFileName().toString());
                    } catch (IOException e) {
                        return new Notice(Notice.Kind.DUMP_FAILED, e.toString());
                    }
                },
                () -> problem);
    }

    /** For the key: starts a screenshot of the last frame, to be saved in {@code directory}, or cancels it. */
    public void screenshot(Path directory) {
        guard(() -> {
            if (screenshots.isTracing()) {
                screenshots.cancel();
            } else if (last == null) {
                notices.add(new Notice(Notice.Kind.NOT_TRACING));
            } else {
                Frame still = last.frame.still(last.frame.camera().flipped(), last.instances.inScreenshot());
                screenshots.start(() ->
                        new Screenshot(gpu.renderer(), still, last.target, settings.screenshotScale(), directory));
            }
        });
    }

    /** Runs something that must not take the game down. If it throws, ray tracing stops. */
    public void guard(Runnable action) {
        try {
            action.run();
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private <T> T guard(Supplier<T> action, Supplier<T> otherwise) {
        try {
            return action.get();
        } catch (Throwable failure) {
            fail(failure);
            return otherwise.get();
        }
    }

    private void fail(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
        // This comes first, since it gives back the memory that the rest may need.
        retire();
        if (problem == null) {
            LOG.error("Ray tracing stopped", cause);
            report(Notice.of(cause));
        }
    }

    private void report(Notice notice) {
        LOG.warn("The game keeps its own renderer: {} {}", notice.kind(), notice.detail());
        problem = notice;
        notices.add(notice);
    }

    private void retire() {
        closeSession();
        if (gpu != null) {
            retired.add(gpu);
            gpu = null;
        }
    }

    private void closeSession() {
        LevelSession<S> closing = session;
        session = null;
        entities = null;
        captured = EntityMeshes.Instances.NONE;
        last = null;
        toldOfDropped = false;
        screenshots.cancel();
        if (closing != null) {
            closing.close();
        }
    }
}
