package net.neoforged.neoforge.client.event;

import net.minecraft.client.KeyMapping;
import net.minecraft.client.Minecraft;
import net.neoforged.bus.api.Event;

public class RegisterKeyMappingsEvent extends Event {
    public void register(KeyMapping key) {
        Minecraft.getInstance().keys.add(key);
    }
}
