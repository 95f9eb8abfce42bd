package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Look;
import java.nio.file.Path;
import java.util.Set;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewStateTest {
    private static final Frame.Fog EDGE = new Frame.Fog(100, 128, 0, 0, 0);

    @TempDir
    Path directory;

    private Frame.Environment environment(Frame.Sky sky, float fogEnd, boolean underWater, boolean blinded) {
        Frame.Camera camera = new Frame.Camera(new Vector3d(), new Matrix4f());
        ViewState view = new ViewState(
                camera,
                sky,
                2,
                5,
                0.25f,
                true,
                100.5,
                EDGE,
                new Frame.Fog(0, fogEnd, 1, 0, 0),
                underWater,
                blinded,
                14,
                new ViewState.Lighting(0.5f, 0.5f, 0, 0.25f),
                Frame.Climate.TEMPERATE);
        return view.toFrame(new Settings(directory.resolve("none"), _ -> {}), 0, EDGE, false, null)
                .environment();
    }

    @Test
    void theOverworldHasItsSunMoonAndRain() {
        assertEquals(
                new Frame.Environment(
                        Frame.Sky.OVERWORLD,
                        2,
                        5,
                        0.75f,
                        true,
                        100.5,
                        EDGE,
                        Frame.Fog.NONE,
                        14,
                        0.5f,
                        0,
                        0,
                        0.25f,
                        Frame.Climate.TEMPERATE,
                        new Look(1, 1, 1, null, Look.CloudStyle.VOLUME, Set.of(Look.Effect.PRECIPITATION))),
                environment(Frame.Sky.OVERWORLD, 1024, false, false));
    }

    @Test
    void rainDoesNotFollowThePlayerIntoTheNether() {
        assertEquals(0, environment(Frame.Sky.NETHER, 96, false, false).rain());
    }

    @ParameterizedTest
    @CsvSource({"768, false, false, 0", "96, true, false, 0", "96, false, false, 96", "5, true, true, 5"})
    void onlyFogThatLimitsTheViewIsKept(float end, boolean underWater, boolean blinded, float kept) {
        assertEquals(
                kept,
                environment(Frame.Sky.OVERWORLD, end, underWater, blinded).fog().end());
    }
}
