package dev.bricktrace.core;

import dev.bricktrace.bridge.Frame;
import java.util.List;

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
        float nightVision) {
    /** A fog that ends further away is the haze of open air, which reaches 1,024 blocks, or 768 in rain. */
    private static final float HAZE_DISTANCE = 512;

    Frame toFrame(Settings settings, boolean resetHistory, List<Frame.Instance> instances) {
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
                edge,
                keepsFog ? fog : Frame.Fog.NONE,
                settings.isOn(Option.HELD_LIGHT) ? Math.clamp(heldLight, 0, 15) : 0,
                Math.clamp(nightVision, 0, 1));
        return new Frame(camera, environment, settings.quality(), resetHistory, instances);
    }
}
