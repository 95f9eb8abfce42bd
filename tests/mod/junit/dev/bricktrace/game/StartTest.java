package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;

import dev.bricktrace.host.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import net.minecraft.client.PreferredGraphicsApi;
import net.minecraft.world.entity.Entity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Before the game has a device. */
class StartTest {
    @TempDir
    Path directory;

    private static String first(PreferredGraphicsApi choice) {
        assertEquals(2, choice.getBackendsToTry().length);
        return choice.getBackendsToTry()[0].getClass().getSimpleName();
    }

    @Test
    void vulkanComesFirstUnlessSomethingSpeaksAgainstIt() throws IOException {
        Player player = Player.start(new Host.Setup(directory, true, Set.of(), Set.of("sodium")));
        assertEquals("VulkanBackend", first(PreferredGraphicsApi.DEFAULT));
        assertEquals("GlBackend", first(PreferredGraphicsApi.OPENGL));
        player.choose("Ray Tracing: OFF");
        assertEquals("GlBackend", first(PreferredGraphicsApi.DEFAULT));
        assertEquals("VulkanBackend", first(PreferredGraphicsApi.VULKAN));
        Player.start(new Host.Setup(directory, true, Set.of(), Set.of("iris")));
        assertEquals("GlBackend", first(PreferredGraphicsApi.DEFAULT));
    }

    @Test
    void anotherModsPreviewOfAnEntityWithoutAnIdIsHarmless() throws IOException {
        Host host = Player.start(new Host.Setup(directory, true, Set.of(), Set.of()))
                .host();
        Entity preview = new Entity();
        preview.id = 0;
        assertNotNull(host.minecraft.getEntityRenderDispatcher().extractEntity(preview, 0));
    }
}
