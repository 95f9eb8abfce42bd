package net.minecraft.commands;

import java.util.function.Consumer;
import java.util.function.Supplier;
import net.minecraft.network.chat.Component;

public record CommandSourceStack(Consumer<Component> chat) {
    public void sendSuccess(Supplier<Component> message, boolean broadcast) {
        chat.accept(message.get());
    }
}
