package net.minecraft.world.entity;

import dev.bricktrace.host.Appearance;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3d;

public class Entity {
    private static int count;

    public Vec3 position = new Vec3(0, 0, 0);
    public Appearance appearance = (_, _) -> {};

    public EntityType<?> type = new EntityType<>("entity.minecraft.zombie");
    public boolean burning;
    /** The light that its renderer gives it. */
    public int light;
    /** 0 until it has joined a level. */
    public int id = ++count;

    public int getId() {
        if (id == 0) {
            throw new IllegalStateException("an entity has no id yet");
        }
        return id;
    }

    public double distanceToSqr(Vec3 to) {
        return Vector3d.distanceSquared(position.x, position.y, position.z, to.x, to.y, to.z);
    }
}
