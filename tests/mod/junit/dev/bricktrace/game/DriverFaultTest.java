package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import dev.bricktrace.Loaded;
import dev.bricktrace.bridge.NativeObject;
import dev.bricktrace.core.Status;
import dev.bricktrace.host.FailingCalls;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.VulkanSpy;
import dev.bricktrace.minecraft.Hooks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.vulkan.VK10;

/** Fails each Vulkan function that the mod uses, in turn. tests/faults fails each single call, without the game. */
@Tag("slow")
class DriverFaultTest {
    /** Those that tell of a lost device. The others run out of memory. */
    private static final Set<String> LOSING = Set.of("vkGetQueryPoolResults", "vkQueueSubmit", "vkWaitForFences");

    /** A start takes seconds, so without {@code scripts/mod faults} only these fail: on two threads, at four stages. */
    private static final List<String> SAMPLE = List.of(
            "vkEnumerateDeviceExtensionProperties", "vkCreateShaderModule", "vkAllocateMemory", "vkCreateFramebuffer");

    @Test
    void theGameTakesOverNothingIsLeftAndTheKeyTriesAgain(@TempDir Path directory) throws IOException {
        Loaded.library();
        int objects = NativeObject.liveCount();
        try (FailingCalls driver = FailingCalls.open();
                Player player = Player.start(new Host.Setup(directory))) {
            Host host = player.host();
            player.enterFlat();
            Picture before = player.settle();
            assertTrue(host.command("bricktrace dump").startsWith("Saved"));
            List<String> called = driver.called();
            assertTrue(called.containsAll(LOSING) && called.containsAll(SAMPLE), called::toString);
            List<String> functions = Boolean.getBoolean("host.everyFault") ? called : SAMPLE;

            // In the middle of play first. Then each function fails from a renderer's start.
            driver.fail("vkGetQueryPoolResults", VK10.VK_ERROR_DEVICE_LOST);
            assertTakesOver(player, objects, "device lost");
            for (String function : functions) {
                boolean loses = LOSING.contains(function);
                driver.fail(function, loses ? VK10.VK_ERROR_DEVICE_LOST : VK10.VK_ERROR_OUT_OF_DEVICE_MEMORY);
                tryAgain(host);
                host.runUntil(() -> !Player.isStarting());
                if (Hooks.status() instanceof Status.Tracing) {
                    host.command("bricktrace dump");
                }
                assertTakesOver(player, objects, loses ? "device lost" : "Memory ran out (out of GPU memory");
            }
            System.out.println(functions.size() + " functions failed in turn");

            driver.heal();
            tryAgain(host);
            assertEquals(0, before.shareDiffering(player.settle(), 1), 0.002);
        }
    }

    private static void tryAgain(Host host) {
        host.press(InputConstants.KEY_F7);
        host.tick();
        host.takeToasts();
    }

    private static void assertTakesOver(Player player, int objects, String cause) {
        String told = player.awaitFallback();
        assertTrue(told.contains(cause), told);
        player.host().runUntil(() -> VulkanSpy.allocatedBytes() == 0 && NativeObject.liveCount() <= objects);
        assertEquals(List.of(), player.host().vulkan.messages);
    }
}
