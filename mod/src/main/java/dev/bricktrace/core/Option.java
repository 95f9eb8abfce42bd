package dev.bricktrace.core;

import dev.bricktrace.bridge.Look;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The settings and their values, the default first. Names and values are stored: add to them, but never rename. */
public enum Option {
    ENABLED("on", "off"),
    PRESET("medium", "high", "ultra", "low"),
    RENDER_SCALE("preset", "100", "85", "75", "67", "50", "33", "25", "auto"),
    SHADOWS("on", "off"),
    CLOUDS("traced", "game"),
    HELD_LIGHT("on", "off"),
    ENTITIES("traced", "game", "off"),
    SCREENSHOT_SCALE("200", "300", "400", "100"),
    VIEW("color", "albedo", "normal", "depth", "material", "layers"),
    BACKEND("auto", "rt", "query", "compute"),
    FRAME_RATE("60", "75", "90", "120", "144", "30", "45"),
    PARTICLES("traced", "game"),
    HAND("traced", "game"),
    FAR_DISTANCE("256", "512", "1024", "off", "64", "128"),
    HAZE("100", "150", "200", "400", "0", "50"),
    CLOUD_COVER("100", "150", "200", "50"),
    CLOUD_STYLE("volume", "blocky"),
    GLOW("100", "150", "200", "400", "25", "50"),
    SUN_ELEVATION("game", "2", "10", "20", "30", "45", "60", "90", "-45"),
    SUN_AZIMUTH("90", "135", "180", "225", "270", "315", "0", "45"),
    CAUSTICS(Look.Effect.CAUSTICS),
    GLITTER(Look.Effect.GLITTER),
    FOAM(Look.Effect.FOAM),
    RIPPLES(Look.Effect.RIPPLES),
    CLOUD_SHADOWS(Look.Effect.CLOUD_SHADOWS),
    MIST(Look.Effect.MIST),
    DUST(Look.Effect.DUST),
    LIT_HAZE(Look.Effect.LIT_HAZE),
    LAVA(Look.Effect.LAVA),
    STARFIELD(Look.Effect.STARFIELD),
    PARALLAX(Look.Effect.PARALLAX),
    WIND(Look.Effect.WIND);

    private final String key = name().toLowerCase(Locale.ROOT);
    private final List<String> choices;
    private final Look.@Nullable Effect effect;

    Option(String... choices) {
        this.choices = List.of(choices);
        effect = null;
    }

    Option(Look.Effect effect) {
        choices = List.of("on", "off");
        this.effect = effect;
    }

    /** What it turns on and off, if it is such a switch. */
    public Look.@Nullable Effect effect() {
        return effect;
    }

    /** What follows a value that is a number. */
    public String unit() {
        return switch (this) {
            case FRAME_RATE, FAR_DISTANCE -> "";
            case SUN_ELEVATION, SUN_AZIMUTH -> "°";
            default -> "%";
        };
    }

    /** Its name in the settings file. */
    public String key() {
        return key;
    }

    /** The first version of the settings file that has it. In an older file its key may hold anything. */
    int version() {
        return compareTo(VIEW) <= 0 ? 1 : compareTo(HAND) <= 0 ? 2 : 3;
    }

    /** The index of the choice that a person means by this text, such as "High", "true" or "75%", or -1. */
    int find(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT).replaceFirst("(?<=\\d)([.,]0+)? ?[%°]?$", "");
        return choices.indexOf(
                switch (text) {
                    case "true" -> "on";
                    case "false" -> "off";
                    default -> text;
                });
    }

    public List<String> choices() {
        return choices;
    }
}
