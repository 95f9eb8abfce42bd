package net.minecraft.client.renderer;

public class WeatherEffectRenderer {
    public record ColumnInstance(int x, int z, int bottomY, int topY, float uOffset, float vOffset, int lightCoords) {}
}
