package net.minecraft.client.renderer.state;

public class LightmapRenderState {
    public float nightVisionEffectIntensity;
}
