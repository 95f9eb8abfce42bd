package net.minecraft.client.renderer.entity.state;

import dev.bricktrace.host.Appearance;
import net.minecraft.world.entity.EntityType;

public class EntityRenderState {
    public EntityType<?> entityType;
    public float eyeHeight;
    public boolean displayFireAnimation;
    public int lightCoords;
    public double x;
    public double y;
    public double z;
    public Appearance appearance;
}
