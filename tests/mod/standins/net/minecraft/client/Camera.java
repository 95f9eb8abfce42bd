package net.minecraft.client;

import net.minecraft.world.attribute.EnvironmentAttributeProbe;

public class Camera {
    private final EnvironmentAttributeProbe probe = new EnvironmentAttributeProbe();

    public EnvironmentAttributeProbe attributeProbe() {
        return probe;
    }
}
