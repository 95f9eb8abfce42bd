package net.neoforged.neoforge.common;

import dev.bricktrace.host.EventBus;
import net.neoforged.bus.api.IEventBus;

public class NeoForge {
    public static final IEventBus EVENT_BUS = new EventBus();
}
