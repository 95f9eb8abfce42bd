package net.minecraft.client.renderer.state.level;

public class CameraEntityRenderState {
    public boolean isSleeping;
    public boolean doesMobEffectBlockSky;
}
