package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.core.ViewState;
import net.minecraft.client.CloudStatus;
import net.minecraft.client.Minecraft;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.client.renderer.fog.FogData;
import net.minecraft.client.renderer.state.GameRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.client.renderer.state.level.SkyRenderState;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.Items;
import net.minecraft.world.level.material.FogType;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads the state that the game has extracted for the frame it is drawing. */
final class ViewStates {
    private static final int LAVA_LIGHT = 15;

    private ViewStates() {}

    static ViewState capture(Minecraft minecraft, Matrix4fc projection) {
        GameRenderState state = minecraft.gameRenderer.gameRenderState();
        LevelRenderState level = state.levelRenderState;
        CameraRenderState camera = level.cameraRenderState;
        SkyRenderState sky = level.skyRenderState;
        FogData fog = camera.fogData;
        Frame.Sky kind =
                switch (sky.skybox) {
                    case OVERWORLD -> Frame.Sky.OVERWORLD;
                    case END -> Frame.Sky.END;
                    default -> Frame.Sky.NETHER;
                };
        return new ViewState(
                new Frame.Camera(
                        new Vector3d(camera.pos.x, camera.pos.y, camera.pos.z),
                        projection.mul(camera.viewRotationMatrix, new Matrix4f())),
                kind,
                sky.sunAngle,
                sky.moonPhase.ordinal(),
                sky.rainBrightness,
                state.optionsRenderState.cloudStatus != CloudStatus.OFF && level.cloudColor >>> 24 != 0,
                (double) level.gameTime + level.worldPartialTicks,
                new Frame.Fog(fog.renderDistanceStart, fog.renderDistanceEnd, fog.color.x, fog.color.y, fog.color.z),
                new Frame.Fog(fog.environmentalStart, fog.environmentalEnd, fog.color.x, fog.color.y, fog.color.z),
                camera.fogType == FogType.WATER,
                camera.entityRenderState.doesMobEffectBlockSky,
                heldLight(minecraft.player),
                state.lightmapRenderState.nightVisionEffectIntensity);
    }

    private static int heldLight(@Nullable LocalPlayer player) {
        return player == null ? 0 : Math.max(light(player.getMainHandItem()), light(player.getOffhandItem()));
    }

    private static int light(ItemStack stack) {
        Item item = stack.getItem();
        if (item instanceof BlockItem placed) {
            return placed.getBlock().defaultBlockState().getLightEmission();
        }
        return item == Items.LAVA_BUCKET ? LAVA_LIGHT : 0;
    }
}
