package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.core.ViewState;
import java.lang.reflect.Method;
import net.minecraft.client.CloudStatus;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.client.renderer.GameRenderer;
import net.minecraft.client.renderer.fog.FogData;
import net.minecraft.client.renderer.state.GameRenderState;
import net.minecraft.client.renderer.state.LightmapRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.client.renderer.state.level.SkyRenderState;
import net.minecraft.world.attribute.EnvironmentAttribute;
import net.minecraft.world.attribute.EnvironmentAttributes;
import net.minecraft.world.item.BlockItem;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.Items;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.level.material.FogType;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;

/** Reads the state that the game has extracted for the frame it is drawing. */
final class ViewStates {
    private static final int LAVA_LIGHT = 15;

    /** The game's own value at the height of the Darkness effect. */
    private static final float DEEPEST_DARKNESS = 0.45f;
    /** The shares of the light that the two take away. */
    private static final float DARKNESS_LOSS = 0.95f;

    private static final float BOSS_LOSS = 0.5f;
    /**
     * Makes the written depth this share further away. The game draws cracks in the plane of a block with a bias of a
     * millionth of a block, and the traced eye is rounded by more than that.
     */
    private static final float DEPTH_BIAS = 1e-4f;

    private static @Nullable Method flashTime;
    private static float flash;

    private ViewStates() {}

    static ViewState capture(Minecraft minecraft, Matrix4fc projection, Climates climates) {
        GameRenderState state = minecraft.gameRenderer.gameRenderState();
        LevelRenderState level = state.levelRenderState;
        CameraRenderState camera = level.cameraRenderState;
        SkyRenderState sky = level.skyRenderState;
        FogData fog = camera.fogData;
        Frame.Sky kind =
                switch (minecraft.level.dimensionType().skybox()) {
                    case OVERWORLD -> Frame.Sky.OVERWORLD;
                    case END -> Frame.Sky.END;
                    default -> Frame.Sky.NETHER;
                };
        // The game fills in its sky only once it has drawn one, which it does not in lava or for the blind.
        boolean skyKnown = kind != Frame.Sky.OVERWORLD || sky.skybox == DimensionType.Skybox.OVERWORLD;
        float rainBrightness = skyKnown ? sky.rainBrightness : 1 - level.weatherRenderState.intensity;
        double ticks = (double) level.gameTime + level.worldPartialTicks;
        return new ViewState(
                new Frame.Camera(
                        new Vector3d(camera.pos.x, camera.pos.y, camera.pos.z),
                        projection
                                .mul(camera.viewRotationMatrix, new Matrix4f())
                                .scaleLocal(1, 1, 1 - DEPTH_BIAS)),
                kind,
                skyKnown ? sky.sunAngle : (float) Math.toRadians(attribute(minecraft, EnvironmentAttributes.SUN_ANGLE)),
                (skyKnown ? sky.moonPhase : attribute(minecraft, EnvironmentAttributes.MOON_PHASE)).ordinal(),
                rainBrightness,
                state.optionsRenderState.cloudStatus != CloudStatus.OFF && level.cloudColor >>> 24 != 0,
                ticks,
                new Frame.Fog(fog.renderDistanceStart, fog.renderDistanceEnd, fog.color.x, fog.color.y, fog.color.z),
                new Frame.Fog(fog.environmentalStart, fog.environmentalEnd, fog.color.x, fog.color.y, fog.color.z),
                camera.fogType == FogType.WATER,
                camera.entityRenderState.doesMobEffectBlockSky,
                heldLight(minecraft.player),
                lighting(minecraft, state, kind),
                climates.follow(minecraft, kind, rainBrightness < 1, ticks));
    }

    static <T> T attribute(Minecraft minecraft, EnvironmentAttribute<T> attribute) {
        GameRenderer renderer = minecraft.gameRenderer;
        return renderer.mainCamera()
                .attributeProbe()
                .getValue(attribute, renderer.gameRenderState().levelRenderState.worldPartialTicks);
    }

    private static ViewState.Lighting lighting(Minecraft minecraft, GameRenderState state, Frame.Sky sky) {
        LightmapRenderState lightmap = state.lightmapRenderState;
        flash = 0;
        if (sky == Frame.Sky.END) {
            // The lightmap has less of it during the dragon's fight, and none for a player who has turned flashes off.
            Feature.END_FLASH.run(() ->
                    flash = Math.min(state.levelRenderState.skyRenderState.endFlashIntensity, lightmap.skyFactor));
        } else {
            Feature.LIGHTNING.run(() -> flash = flashTime(minecraft.level) > 0 ? 1 : 0);
        }
        float light = (1 - DARKNESS_LOSS * lightmap.darknessEffectScale / DEEPEST_DARKNESS)
                * (1 - BOSS_LOSS * lightmap.bossOverlayWorldDarkening);
        return new ViewState.Lighting(lightmap.nightVisionEffectIntensity, lightmap.brightness, 1 - light, flash);
    }

    /** The game's own method, which gives 0 to a player who has turned flashes off. */
    private static int flashTime(ClientLevel level) {
        try {
            if (flashTime == null) {
                flashTime = ClientLevel.class.getDeclaredMethod("getSkyFlashTime");
                flashTime.setAccessible(true);
            }
            return (int) flashTime.invoke(level);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("ClientLevel.getSkyFlashTime", e);
        }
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
