package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.PoseStack;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.state.GameRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.client.renderer.state.level.PlayerRenderState;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;

/** The player's hands and what they hold, in first person. */
final class Hand {
    /**
     * The game draws the hand over everything. A traced one is shrunk towards the eye instead, which looks the same,
     * until it is nearer than any wall can be.
     */
    private static final float SHRINK = 0.15f;

    private Hand() {}

    /** Whether the game is going to draw it. */
    static boolean isShown(Minecraft minecraft) {
        GameRenderState state = minecraft.gameRenderer.gameRenderState();
        CameraRenderState camera = state.levelRenderState.cameraRenderState;
        PlayerRenderState player = state.levelRenderState.playerRenderState;
        return player.hasPlayer
                && player.firstPersonHandsAndItems != null
                && camera.isFirstPerson
                && !camera.isPanoramicMode
                && !camera.entityRenderState.isSleeping
                && !state.guiRenderState.isHudHidden
                && !minecraft.player.isSpectator();
    }

    /** In the camera's own space, without bobbing. */
    static void submit(Minecraft minecraft, LevelRenderState level, SubmitNodeCollector into) {
        minecraft.gameRenderer.firstPersonHandsAndItemsRenderer.submitHandsWithItems(
                level.cameraRenderState.cameraEntityPartialTicks,
                new PoseStack(),
                into,
                level.playerRenderState,
                level.playerRenderState.firstPersonHandsAndItems);
    }

    /** From that space to the world, so that it looks through {@code projection} as it would through its own lens. */
    static Matrix4f pose(CameraRenderState camera, Matrix4fc projection) {
        Matrix4f bobbing = camera.projectionMatrix
                .invert(new Matrix4f())
                .mul(projection)
                .m03(0)
                .m13(0)
                .m23(0)
                .m33(1);
        float zoom =
                1 / ((float) Math.tan(Math.toRadians(camera.hudFov) / 2) * Math.abs(camera.projectionMatrix.m11()));
        return bobbing.mul(camera.viewRotationMatrix, new Matrix4f())
                .invertAffine()
                .scale(SHRINK * zoom, SHRINK * zoom, SHRINK)
                .mul(bobbing);
    }
}
