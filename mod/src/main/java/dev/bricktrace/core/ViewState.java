package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.InstanceBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The game's view and weather in one frame, in the game's own terms.
 *
 * @param rainBrightness 1 in clear weather, 0 in full rain
 * @param clouds whether the game would draw any
 * @param edge the fog at the render distance
 * @param fog the game's other fog: haze, or that of a fluid, an effect or a boss
 */
public record ViewState(
        Frame.Camera camera,
        Frame.Sky sky,
        float sunAngle,
        int moonPhase,
        float rainBrightness,
        boolean clouds,
        double ticks,
        Frame.Fog edge,
        Frame.Fog fog,
        boolean underWater,
        boolean blinded,
        int heldLight,
        Lighting lighting,
        Frame.Climate climate) {
    /**
     * What the game does to its lightmap.
     *
     * @param brightness the Brightness slider, from 0 to 1
     * @param darkness how much of the light the Darkness effect or a boss takes away, from 0 to 1
     * @param flash of lightning, or in the End's sky, from 0 to 1
     */
    public record Lighting(float nightVision, float brightness, float darkness, float flash) {}

    /** The share of night vision that Bright gives, with which the game lets an unlit cave be made out. */
    private static final float BRIGHT_VISION = 0.06f;

    /** A fog that ends further away is the haze of open air, which reaches 1,024 blocks, or 768 in rain. */
    private static final float HAZE_DISTANCE = 512;

    /** {@code shownEdge} takes the place of the game's. */
    Frame toFrame(
            Settings settings,
            float autoScale,
            Frame.Fog shownEdge,
            boolean resetHistory,
            @Nullable InstanceBuffer instances) {
        float brightness = Math.clamp(2 * lighting.brightness - 1, -1, 1);
        // The game leaves the sun and the rain as they were in a dimension that has neither.
        boolean overworld = sky == Frame.Sky.OVERWORLD;
        // Haze and water are traced. Other fogs are the game's way to limit what the player sees, so they stay.
        boolean keepsFog = blinded || !underWater && fog.end() < HAZE_DISTANCE;
        Frame.Environment environment = new Frame.Environment(
                sky,
                overworld ? sunAngle : 0,
                moonPhase,
                overworld ? Math.clamp(1 - rainBrightness, 0, 1) : 0,
                clouds && settings.tracesClouds(),
                ticks,
                shownEdge,
                keepsFog ? fog : Frame.Fog.NONE,
                settings.isOn(Option.HELD_LIGHT) ? Math.clamp(heldLight, 0, 15) : 0,
                Math.clamp(Math.max(lighting.nightVision, BRIGHT_VISION * brightness), 0, 1),
                brightness,
                Math.clamp(lighting.darkness, 0, 1),
                sky == Frame.Sky.NETHER ? 0 : Math.clamp(lighting.flash, 0, 1),
                climate,
                settings.look());
        return new Frame(camera, environment, settings.quality(autoScale), resetHistory, List.of(), instances);
    }
}
