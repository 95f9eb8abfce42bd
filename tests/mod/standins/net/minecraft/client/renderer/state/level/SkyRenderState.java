package net.minecraft.client.renderer.state.level;

import net.minecraft.world.level.MoonPhase;
import net.minecraft.world.level.dimension.DimensionType;

public class SkyRenderState {
    public DimensionType.Skybox skybox = DimensionType.Skybox.NONE;
    public float sunAngle;
    public float rainBrightness = 1;
    public float endFlashIntensity;
    public MoonPhase moonPhase = MoonPhase.FULL_MOON;
}
