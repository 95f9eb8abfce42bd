package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.bridge.BridgeException;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.LinearImage;
import dev.bricktrace.bridge.Renderer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.joml.Matrix4f;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.lwjgl.vulkan.VK;
import org.lwjgl.vulkan.VkDevice;

/** The bridge's three ways to a still, on a renderer of the test's own that shows the sky. */
class StillTest extends SharedGame {
    private static final Frame SKY = new Frame(
            new Frame.Camera(new Vector3d(0, 80, 0), new Matrix4f().perspective(1, 2, 0.05f, 100, true)),
            new Frame.Environment(Frame.Sky.OVERWORLD, 1, 0, 0, true, 0, Frame.Fog.NONE, Frame.Fog.NONE, 0, 0),
            new Frame.Quality(Frame.Preset.LOW, 0, true, Frame.View.COLOR),
            true,
            List.of());

    @Override
    Set<String> lacking() {
        return Player.NO_RAY_TRACING;
    }

    private Device adopt() {
        VkDevice device = host.vulkan.device.vkDevice();
        return new Device(new Device.Host(
                VK.getFunctionProvider().getFunctionAddress("vkGetInstanceProcAddr"),
                device.getPhysicalDevice().getInstance().address(),
                device.getPhysicalDevice().address(),
                device.address(),
                host.vulkan.device.graphicsQueue().vkQueue().address(),
                host.vulkan.device.graphicsQueue().queueFamilyIndex(),
                false));
    }

    @Test
    void stepsOneCallAndDevelopingGiveOnePicture() {
        try (Device device = adopt();
                Renderer renderer = new Renderer(device, new Renderer.Formats(0, 0), false, new byte[0]);
                LinearImage linear = new LinearImage(32, 16)) {
            int[] whole = renderer.render(SKY, 32, 16, 20);
            assertTrue(Arrays.stream(whole).distinct().count() > 10);
            renderer.trace(SKY, 0, 20, linear);
            assertArrayEquals(whole, renderer.develop(SKY, linear));

            renderer.beginStill(SKY, 32, 16, 20, 0);
            Renderer.StillProgress progress;
            do {
                progress = renderer.stepStill(0.001);
            } while (progress.stage() != Renderer.StillStage.TRACED);
            assertEquals(new Renderer.StillProgress(Renderer.StillStage.TRACED, 320, 320, 20), progress);
            assertThrows(BridgeException.class, () -> renderer.finishStill(16, 16));
            assertArrayEquals(whole, renderer.finishStill(32, 16));

            renderer.beginStill(SKY, 32, 16, 20, 0);
            renderer.abandonStill();
            assertThrows(BridgeException.class, () -> renderer.stepStill(1));
        }
    }
}
