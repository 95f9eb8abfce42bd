package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Frame;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.attribute.EnvironmentAttributes;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3fc;

/** Follows the biome at the camera in one level. */
final class Climates {
    /** Rain turns into snow over so many ticks. The game itself blends the colour of the fog. */
    private static final double TICKS_TO_TURN = 40;

    private Frame.Climate climate = Frame.Climate.TEMPERATE;
    private double lastRainyTicks = Double.NEGATIVE_INFINITY;

    /** Once a frame. */
    Frame.Climate follow(Minecraft minecraft, Frame.Sky sky, boolean raining, double ticks) {
        if (sky == Frame.Sky.NETHER) {
            Feature.CLIMATE.run(() -> climate = new Frame.Climate(0, false, fogColor(minecraft)));
        } else if (sky == Frame.Sky.OVERWORLD && raining) {
            Feature.CLIMATE.run(() -> followRain(minecraft, ticks));
        }
        return Feature.CLIMATE.works() ? climate : Frame.Climate.TEMPERATE;
    }

    private static int fogColor(Minecraft minecraft) {
        Vector3fc color = ViewStates.attribute(minecraft, EnvironmentAttributes.FOG_COLOR);
        int argb = 255;
        for (int channel = 0; channel < 3; channel++) {
            argb = argb << 8 | Math.clamp(Math.round(255 * color.get(channel)), 0, 255);
        }
        return argb;
    }

    private void followRain(Minecraft minecraft, double ticks) {
        LevelRenderState state = minecraft.gameRenderer.gameRenderState().levelRenderState;
        ClientLevel level = minecraft.level;
        Vec3 eye = state.cameraRenderState.pos;
        BlockPos at = BlockPos.containing(eye.x, eye.y, eye.z);
        Biome.Precipitation falling = level.getBiome(at).value().getPrecipitationAt(at, level.getSeaLevel());
        float step = (float) Math.min(Math.abs(ticks - lastRainyTicks) / TICKS_TO_TURN, 1);
        float snow = climate.snow() + (falling == Biome.Precipitation.SNOW ? step : -step);
        lastRainyTicks = ticks;
        climate = new Frame.Climate(Math.clamp(snow, 0, 1), falling == Biome.Precipitation.NONE, 0);
    }
}
