package dev.bricktrace.minecraft;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the mod needs from a mod loader. */
public interface Loader {
    Path gameDirectory();

    Path configDirectory();

    /** The version of each mod by its id, the game and the loader among them. */
    Map<String, String> mods();

    /** Null where models have no other way to their quads than the game's. */
    @Nullable
    ModelApi modelApi();
}
