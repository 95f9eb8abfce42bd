package net.minecraft.world.attribute;

import net.minecraft.world.level.MoonPhase;

public interface EnvironmentAttributes {
    EnvironmentAttribute<Float> SUN_ANGLE = new EnvironmentAttribute<>();
    EnvironmentAttribute<MoonPhase> MOON_PHASE = new EnvironmentAttribute<>();
}
