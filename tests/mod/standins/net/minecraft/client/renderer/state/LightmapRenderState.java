package net.minecraft.client.renderer.state;

public class LightmapRenderState {
    public float brightness = 0.5f;
    public float skyFactor;
    public float darknessEffectScale;
    public float bossOverlayWorldDarkening;
    public float nightVisionEffectIntensity;
}
