package dev.bricktrace.core;

import dev.bricktrace.bridge.FarTerrain;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.InstanceBuffer;
import dev.bricktrace.bridge.Renderer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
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
    private final Queue<Notice> notices = new ConcurrentLinkedQueue<>();
    private final Settings settings;
    private final ScreenshotTaker screenshots = new ScreenshotTaker(notices::add);
    private final AutoScale autoScale = new AutoScale();
    /** Sessions that are over, but whose frames the GPU may still be running. */
    private final List<GpuSession> retired = new ArrayList<>();

    /** Completes when far terrain has been written, of the last session that had any. */
    private CompletableFuture<Void> horizonEnd = CompletableFuture.completedFuture(null);

    private @Nullable GpuSession gpu;
    private @Nullable CardCheck check;
    private @Nullable Notice verdict;
    private @Nullable LevelSession<S> session;
    /** Null without a session, and for the rest of one in which entities could not be captured. */
    private @Nullable EntityMeshes entities;
    /** Those of the frame that is being drawn. */
    private @Nullable InstanceBuffer captured;

    /** Once in a session is enough, as sections at the edge of the budget come and go. */
    private boolean toldOfDropped;

    private boolean toldOfFarTerrain;
    private @Nullable Notice problem;
    private @Nullable Drawn last;
    private double cpuMs;
    private long captureNanos;

    private record Drawn(Frame frame, Renderer.Target target) {}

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
            if (check != null && check.isDone()) {
                // Another backend may work where the last one failed.
                problem = null;
                finishCheck();
            }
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
                captured = entities.capture(source.get(), settings.wanted());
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
        captured = null;
        screenshots.frameDrawn();
        cpuMs += ((System.nanoTime() - start + captureNanos) / 1e6 - cpuMs) * CPU_TIME_SMOOTHING;
        return last != null;
    }

    private void drawAfter(@Nullable Drawn previous) {
        followGame();
        if (gpu == null
                || !gpu.isReady()
                || !gpu.fits(settings)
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
            startSession(view);
        }
        if (session.update(view.camera().position())) {
            double frameMs = gpu.renderer().stats().frameMs();
            if (settings.scalesItself()) {
                autoScale.observe(frameMs, settings.frameRate());
            }
            Frame frame = view.toFrame(settings, autoScale.scale(), followHorizon(view, cut), cut, captured);
            last = new Drawn(frame, gpu.record(frame, frameMs, session.takeUrgentSections(cut)));
            // Workers keep taking the world's lock, so they are woken last, and not at this thread's expense.
            gpu.recordAhead(session.hurriedSections(), session.streamer()::announceSnapshots);
            if (settings.tracesClouds()) {
                game.hideClouds();
            }
        } else {
            session.streamer().announceSnapshots();
        }
    }

    private void startSession(ViewState view) {
        session = new LevelSession<>(game.level(), view.camera().position());
        gpu.renderer().setWorld(session.world());
        // The Nether's fog ends well within the render distance.
        if (settings.farDistance() > 0 && view.sky() != Frame.Sky.NETHER) {
            horizonEnd = session.startHorizon(
                    cacheDirectory.resolve("far"), view.sky(), farView(view), horizonEnd, notices::add);
        }
        session.startWorkers();
        startEntities();
        tellOfFarTerrain();
    }

    private FarTerrain.View farView(ViewState view) {
        return FarViews.of(view.camera(), gpu.height(), settings.farDistance());
    }

    /** Returns the fog at the edge of the view. */
    private Frame.Fog followHorizon(ViewState view, boolean cut) {
        Horizon horizon = session.horizon();
        if (horizon == null) {
            return view.edge();
        }
        horizon.follow(farView(view), session.streamer().backlog() > 0, cut);
        return horizon.edge(view.edge());
    }

    private void tellOfFarTerrain() {
        if (!toldOfFarTerrain) {
            toldOfFarTerrain = true;
            game.farTerrainMod().ifPresent(name -> notices.add(new Notice(Notice.Kind.FAR_TERRAIN_MOD, name)));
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
        // One start at a time, however fast the player clicks through the backends.
        if (gpu != null && !gpu.isCompiling() && !gpu.fits(settings)) {
            retire();
        }
        if (session != null && (!enabled || session.level() != game.level())) {
            gpu.renderer().setWorld(null);
            closeSession();
        }
        if (enabled && gpu == null && problem == null && check == null) {
            game.obstacle().ifPresentOrElse(this::report, this::startGpu);
        }
    }

    private void startGpu() {
        if (!game.gpu().host().allows(settings.backend())) {
            notices.add(
                    new Notice(Notice.Kind.BACKEND_MISSING, settings.backend().key()));
        }
        gpu = new GpuSession(game.gpu(), settings, cacheDirectory);
    }

    /** For the button: starts the check of the card, or stops it. Tracing pauses, so that the timings are fair. */
    public void toggleCheck() {
        guard(() -> {
            if (check != null) {
                check.stop();
                return;
            }
            game.obstacle().ifPresentOrElse(notices::add, () -> {
                retire();
                check = new CardCheck(game.gpu().host(), cacheDirectory);
            });
        });
    }

    /** What the last check of this run came to. */
    public Optional<Notice> checkVerdict() {
        return Optional.ofNullable(verdict);
    }

    private void finishCheck() {
        CardCheck finished = check;
        check = null;
        verdict = finished.finish();
        notices.add(verdict);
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

    /** A block of the current level may look different, though its state is the same. */
    public void blockRedrawn(int x, int y, int z) {
        guard(() -> {
            if (session != null && session.level() == game.level() && !screenshots.isTracing()) {
                session.streamer().refreshPlaced(x, y, z);
            }
        });
    }

    /** Whether the last frame was traced, and nothing since keeps the next from being so. */
    public boolean isTracing() {
        return last != null && !screenshots.isTracing();
    }

    /** The game is about to destroy its device, and the GPU is idle. */
    public void deviceClosing() {
        guard(() -> {
            problem = new Notice(Notice.Kind.OFF);
            retire();
            while (!retired.isEmpty()) {
                retired.removeFirst().close();
            }
            if (check != null) {
                check.stop();
                finishCheck();
            }
            Horizon.await(horizonEnd);
        });
    }

    /** Moves an option on to its next value. */
    public void cycle(Option option) {
        settings.cycle(option);
        if (option == Option.ENABLED || option == Option.BACKEND) {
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
                    if (check != null) {
                        return new Status.Idle(check.progress());
                    }
                    if (!settings.isOn(Option.ENABLED)) {
                        return new Status.Idle(new Notice(Notice.Kind.OFF));
                    }
                    if (screenshots.isTracing()) {
                        return new Status.Idle(screenshots.progress());
                    }
                    if (last == null) {
                        return new Status.Idle(problem != null ? problem : new Notice(Notice.Kind.STARTING));
                    }
                    return tracingStatus();
                },
                () -> new Status.Idle(problem));
    }

    private Status.Tracing tracingStatus() {
        Horizon horizon = session.horizon();
        int columns = session.streamer().backlog();
        boolean farSettled = horizon == null
                || horizon.isSettled(columns == 0 && session.world().stats().waitingSections() == 0);
        // The world is asked again, as far terrain may have given it sections since.
        return new Status.Tracing(
                gpu.info(),
                gpu.renderer().stats(),
                session.world().stats(),
                cpuMs,
                columns,
                settings.scalesItself() ? autoScale.scale() : 0,
                horizon == null ? 0 : horizon.chunks(),
                farSettled);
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
                InstanceBuffer instances = last.frame.posedInstances();
                Frame still =
                        FrameDump.upright(last.frame, instances == null ? null : EntityMeshes.forScreenshot(instances));
                screenshots.start(() ->
                        new Screenshot(gpu.renderer(), still, last.target, settings.screenshotScale(), directory));
            }
        });
    }

    /** Writes what a bug report needs into a new file in {@code directory}, and says how that went. */
    public Notice writeReport(Path directory) {
        try {
            Status status = status();
            Map<String, Double> passes =
                    status instanceof Status.Tracing ? gpu.renderer().passTimes() : Map.of();
            List<String> facts = new ArrayList<>(game.describe());
            if (gpu != null) {
                gpu.findings().forEach(finding -> facts.add("Check of " + finding));
            }
            checkVerdict()
                    .ifPresent(notice -> facts.add("Check in this run: " + notice.kind() + " " + notice.detail()));
            Path file = Report.write(directory, facts, settings, status, passes);
            return new Notice(Notice.Kind.REPORTED, file.getFileName().toString());
        } catch (IOException | RuntimeException | LinkageError e) {
            return new Notice(Notice.Kind.REPORT_FAILED, e.toString());
        }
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
        captured = null;
        last = null;
        toldOfDropped = false;
        screenshots.cancel();
        if (closing != null) {
            closing.close();
        }
    }
}
