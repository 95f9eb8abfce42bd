package dev.bricktrace.minecraft;

import dev.bricktrace.core.Option;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages of the settings screen. Each fits the smallest window. */
enum SettingsPage {
    MAIN(
            null,
            Option.ENABLED,
            Option.PRESET,
            Option.RENDER_SCALE,
            Option.FRAME_RATE,
            Option.ENTITIES,
            Option.PARTICLES,
            Option.HAND,
            Option.FAR_DISTANCE),
    LOOK(
            MAIN,
            Option.HAZE,
            Option.GLOW,
            Option.SUN_ELEVATION,
            Option.SUN_AZIMUTH,
            Option.CLOUDS,
            Option.CLOUD_STYLE,
            Option.CLOUD_COVER,
            Option.HELD_LIGHT),
    EFFECTS(
            LOOK,
            Stream.of(Option.values()).filter(option -> option.effect() != null).toArray(Option[]::new)),
    MORE(MAIN, Option.SHADOWS, Option.SCREENSHOT_SCALE, Option.VIEW, Option.BACKEND);

    /** The page that leads to it. */
    final @Nullable SettingsPage above;

    final List<Option> options;

    SettingsPage(@Nullable SettingsPage above, Option... options) {
        this.above = above;
        this.options = List.of(options);
    }

    /** That of the text on the button that opens it. */
    String key() {
        return "bricktrace.settings." + name().toLowerCase(Locale.ROOT);
    }

    /** Whether its options are chosen by eye, so that nothing but buttons should cover the world. */
    boolean showsWorld() {
        return this == LOOK || this == EFFECTS;
    }
}
