package net.minecraft.world.attribute;

import net.minecraft.world.level.MoonPhase;
import org.joml.Vector3fc;

public interface EnvironmentAttributes {
    EnvironmentAttribute<Float> SUN_ANGLE = new EnvironmentAttribute<>();
    EnvironmentAttribute<Vector3fc> FOG_COLOR = new EnvironmentAttribute<>();
    EnvironmentAttribute<MoonPhase> MOON_PHASE = new EnvironmentAttribute<>();
}
