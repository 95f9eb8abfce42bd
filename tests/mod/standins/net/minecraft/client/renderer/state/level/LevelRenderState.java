package net.minecraft.client.renderer.state.level;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.entity.state.EntityRenderState;

public class LevelRenderState {
    public final PlayerRenderState playerRenderState = new PlayerRenderState();
    public final WeatherRenderState weatherRenderState = new WeatherRenderState();
    public final ParticlesRenderState particlesRenderState = new ParticlesRenderState();
    public final List<BlockBreakingRenderState> blockBreakingRenderStates = new ArrayList<>();
    public Runnable playerCompiledSectionCallback;
    public final SkyRenderState skyRenderState = new SkyRenderState();
    public final List<EntityRenderState> entityRenderStates = new ArrayList<>();
    public final List<BlockEntityRenderState> blockEntityRenderStates = new ArrayList<>();
    public CameraRenderState cameraRenderState = new CameraRenderState();
    public long gameTime;
    public float worldPartialTicks;
    public int cloudColor;
}
