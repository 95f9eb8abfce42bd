package dev.bricktrace.host;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import net.neoforged.bus.api.Event;
import net.neoforged.bus.api.IEventBus;

/** One of NeoForge's. */
public final class EventBus implements IEventBus {
    final Map<Class<?>, Consumer<Event>> listeners = new HashMap<>();

    @Override
    public <T extends Event> void addListener(Class<T> type, Consumer<T> listener) {
        listeners.put(type, event -> listener.accept(type.cast(event)));
    }

    <T extends Event> T post(T event) {
        listeners.getOrDefault(event.getClass(), _ -> {}).accept(event);
        return event;
    }
}
