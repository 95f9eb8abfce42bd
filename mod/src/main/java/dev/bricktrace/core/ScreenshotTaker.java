package dev.bricktrace.core;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one screenshot at a time through its stages, and tells the player. On the game's thread. */
final class ScreenshotTaker {
    private final Consumer<Notice> notices;
    private @Nullable Screenshot shot;
    private @Nullable CompletableFuture<Notice> saving;
    private boolean frameDrawn;

    ScreenshotTaker(Consumer<Notice> notices) {
        this.notices = notices;
    }

    /** While it is, the renderer and its world belong to the screenshot. */
    boolean isTracing() {
        return shot != null;
    }

    Notice progress() {
        return new Notice(Notice.Kind.SCREENSHOT, Integer.toString(shot.percentDone()));
    }

    /** Does nothing while the last one is being written. */
    void start(Supplier<Screenshot> screenshot) {
        if (saving != null) {
            return;
        }
        try {
            shot = screenshot.get();
            notices.accept(progress());
        } catch (OutOfMemoryError e) {
            notices.accept(new Notice(Notice.Kind.DUMP_FAILED, e.toString()));
        }
    }

    void frameDrawn() {
        frameDrawn = true;
    }

    /** Works at most once a frame: the game makes up for a slow frame with more ticks, which would slow it further. */
    void tick() {
        if (shot != null && frameDrawn && shot.advance()) {
            saving = shot.save();
            end();
        }
        frameDrawn = false;
        if (saving != null && saving.isDone()) {
            CompletableFuture<Notice> saved = saving;
            saving = null;
            notices.accept(saved.join());
        }
    }

    void cancel() {
        if (shot != null) {
            end();
            notices.accept(new Notice(Notice.Kind.SCREENSHOT_CANCELLED));
        }
    }

    private void end() {
        shot.close();
        shot = null;
    }
}
