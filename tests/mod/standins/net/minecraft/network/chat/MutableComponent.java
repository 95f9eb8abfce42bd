package net.minecraft.network.chat;

import java.util.function.Supplier;

public record MutableComponent(Supplier<String> text) implements Component {
    @Override
    public String getString() {
        return text.get();
    }
}
