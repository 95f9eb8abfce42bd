package net.minecraft.network.chat;

import dev.bricktrace.host.Language;
import java.util.Arrays;

public interface Component {
    String getString();

    static MutableComponent literal(String text) {
        return new MutableComponent(() -> text);
    }

    static MutableComponent empty() {
        return literal("");
    }

    static MutableComponent translatable(String key) {
        return translatable(key, new Object[0]);
    }

    static MutableComponent translatable(String key, Object... arguments) {
        return new MutableComponent(() -> Language.text(key)
                .formatted(Arrays.stream(arguments)
                        .map(argument -> argument instanceof Component part ? part.getString() : argument)
                        .toArray()));
    }
}
