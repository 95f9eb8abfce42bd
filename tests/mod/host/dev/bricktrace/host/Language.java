package dev.bricktrace.host;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** The mod's English texts. */
public final class Language {
    private static final JsonObject TEXTS = JsonParser.parseString(
                    new String(Resources.read("assets/bricktrace/lang/en_us.json"), StandardCharsets.UTF_8))
            .getAsJsonObject();

    private Language() {}

    /** Fails on a key that has no text, where the game would show the key. */
    public static String text(String key) {
        if (key.startsWith("gui.")) {
            return key.equals("gui.done") ? "Done" : "Back";
        }
        return Objects.requireNonNull(TEXTS.get(key), key).getAsString();
    }
}
