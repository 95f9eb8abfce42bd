package net.minecraft.client.renderer;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.renderpearl.api.buffers.GpuBufferSlice;
import net.minecraft.client.Camera;
import net.minecraft.client.renderer.state.GameRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.PlayerRenderState;
import org.joml.Matrix4f;

public class GameRenderer {
    public final FirstPersonHandsAndItemsRenderer firstPersonHandsAndItemsRenderer =
            new FirstPersonHandsAndItemsRenderer();
    /** The sway of walking, which the game multiplies into the projection. */
    public final Matrix4f bobbing = new Matrix4f();

    public LevelRenderer levelRenderer;
    public RenderTarget target;

    private final Camera mainCamera = new Camera();
    private final GameRenderState state = new GameRenderState();
    private final ProjectionMatrixBuffer projectionBuffer = new ProjectionMatrixBuffer();

    public GameRenderState gameRenderState() {
        return state;
    }

    public RenderTarget mainRenderTarget() {
        return target;
    }

    public void renderLevel() {
        CameraRenderState camera = state.levelRenderState.cameraRenderState;
        GpuBufferSlice projection = projectionBuffer.getBuffer(new Matrix4f(camera.projectionMatrix).mul(bobbing));
        levelRenderer.render(target, state.levelRenderState, projection);
        renderItemInHand(state.levelRenderState.playerRenderState);
    }

    public Camera mainCamera() {
        return mainCamera;
    }

    private void renderItemInHand(PlayerRenderState player) {
        if (player.firstPersonHandsAndItems != null && !state.guiRenderState.isHudHidden) {
            levelRenderer.submitted.calls.add("hand");
        }
    }
}
