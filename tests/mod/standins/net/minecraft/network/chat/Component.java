package net.minecraft.network.chat;

import dev.bricktrace.host.Language;
import java.util.Arrays;

public interface Component {
    String getString();

    static Component literal(String text) {
        return () -> text;
    }

    static Component empty() {
        return literal("");
    }

    static Component translatable(String key) {
        return translatable(key, new Object[0]);
    }

    static Component translatable(String key, Object... arguments) {
        return () -> Language.text(key)
                .formatted(Arrays.stream(arguments)
                        .map(argument -> argument instanceof Component part ? part.getString() : argument)
                        .toArray());
    }
}
