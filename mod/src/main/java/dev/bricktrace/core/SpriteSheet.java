package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An image as a pack stores it, in ABGR, with the frames of any animation in a grid. */
public record SpriteSheet(
        int width, int height, int[] abgr, @Nullable Animation animation) {
    /**
     * A {@code .mcmeta} animation.
     *
     * @param steps empty to show every frame in turn for {@code frameTicks}
     */
    public record Animation(
            int frameWidth, int frameHeight, List<Bitmap.Step> steps, int frameTicks, boolean interpolate) {}

    /** Cuts the sheet into its frames. */
    public Bitmap toBitmap() {
        if (animation == null || animation.frameWidth > width || animation.frameHeight > height) {
            return new Bitmap(width, height, abgr, List.of(), false);
        }
        int frameWidth = animation.frameWidth;
        int frameHeight = animation.frameHeight;
        int columns = width / frameWidth;
        int count = columns * (height / frameHeight);
        int[] frames = new int[count * frameWidth * frameHeight];
        for (int row = 0; row < count * frameHeight; row++) {
            int frame = row / frameHeight;
            int from = (frame / columns * frameHeight + row % frameHeight) * width + frame % columns * frameWidth;
            System.arraycopy(abgr, from, frames, row * frameWidth, frameWidth);
        }
        // The game drops a step that names no frame or takes no time.
        List<Bitmap.Step> steps = animation.steps.stream()
                .filter(step -> step.frame() >= 0 && step.frame() < count && step.ticks() > 0)
                .toList();
        if (steps.isEmpty()) {
            steps = IntStream.range(0, count)
                    .mapToObj(frame -> new Bitmap.Step(frame, animation.frameTicks))
                    .toList();
        }
        return new Bitmap(frameWidth, frameHeight, frames, steps, animation.interpolate);
    }

    /** For a LabPBR map. Packs often leave out its {@code .mcmeta}: a strip like the colour's then moves with that. */
    Bitmap toBitmapLike(Bitmap color) {
        int count = color.frameCount();
        boolean sameStrip =
                height % count == 0 && (long) width * color.height() * count == (long) height * color.width();
        if (animation != null || count == 1 || !sameStrip) {
            return toBitmap();
        }
        return new Bitmap(width, height / count, abgr, color.steps(), color.interpolate());
    }
}
