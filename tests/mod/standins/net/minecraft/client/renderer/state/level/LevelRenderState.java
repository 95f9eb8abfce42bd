package net.minecraft.client.renderer.state.level;

public class LevelRenderState {
    public final SkyRenderState skyRenderState = new SkyRenderState();
    public CameraRenderState cameraRenderState = new CameraRenderState();
    public long gameTime;
    public float worldPartialTicks;
    public int cloudColor;
}
