package dev.bricktrace.core;

import java.util.List;
import java.util.Locale;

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
    HAND("traced", "game");

    private final String key = name().toLowerCase(Locale.ROOT);
    private final List<String> choices;

    Option(String... choices) {
        this.choices = List.of(choices);
    }

    /** Its name in the settings file. */
    public String key() {
        return key;
    }

    /** The first version of the settings file that has it. In an older file its key may hold anything. */
    int version() {
        return compareTo(VIEW) <= 0 ? 1 : 2;
    }

    /** The index of the choice that a person means by this text, such as "High", "true" or "75%", or -1. */
    int find(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT).replaceFirst("(?<=\\d)([.,]0+)? ?%?$", "");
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
