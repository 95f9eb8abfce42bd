package dev.bricktrace.fabric;

import dev.bricktrace.core.Status;

/** For other mods, under the name that they know. */
public final class Hooks {
    private Hooks() {}

    public static Status status() {
        return dev.bricktrace.minecraft.Hooks.status();
    }
}
