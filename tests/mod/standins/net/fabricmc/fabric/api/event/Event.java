package net.fabricmc.fabric.api.event;

import java.util.ArrayList;
import java.util.List;

public class Event<T> {
    public final List<T> listeners = new ArrayList<>();

    public void register(T listener) {
        listeners.add(listener);
    }
}
