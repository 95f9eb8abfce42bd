package net.minecraft.client.renderer.entity.state;

import dev.bricktrace.host.Appearance;

public class EntityRenderState {
    public double x;
    public double y;
    public double z;
    public Appearance appearance;
}
