package net.minecraft.client.renderer.state.level;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.renderer.WeatherEffectRenderer;

public class WeatherRenderState {
    public final List<WeatherEffectRenderer.ColumnInstance> rainColumns = new ArrayList<>();
    public final List<WeatherEffectRenderer.ColumnInstance> snowColumns = new ArrayList<>();
    public float intensity;
    public int radius;
}
