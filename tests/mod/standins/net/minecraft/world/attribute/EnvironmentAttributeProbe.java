package net.minecraft.world.attribute;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.world.level.MoonPhase;
import org.joml.Vector3f;

public class EnvironmentAttributeProbe {
    public final Map<Object, Object> values = new HashMap<>(Map.of(
            EnvironmentAttributes.SUN_ANGLE,
            0f,
            EnvironmentAttributes.MOON_PHASE,
            MoonPhase.FULL_MOON,
            EnvironmentAttributes.FOG_COLOR,
            new Vector3f(0x33, 0x08, 0x08).div(255)));

    @SuppressWarnings("unchecked")
    public <V> V getValue(EnvironmentAttribute<V> attribute, float partialTicks) {
        return (V) values.get(attribute);
    }
}
