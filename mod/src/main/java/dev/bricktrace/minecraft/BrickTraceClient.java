package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.InputConstants;
import com.mojang.brigadier.Command;
import dev.bricktrace.core.Tracer;
import java.nio.file.Path;
import net.fabricmc.api.ClientModInitializer;
import net.fabricmc.fabric.api.client.command.v2.ClientCommandRegistrationCallback;
import net.fabricmc.fabric.api.client.command.v2.ClientCommands;
import net.fabricmc.fabric.api.client.event.lifecycle.v1.ClientTickEvents;
import net.fabricmc.fabric.api.client.keymapping.v1.KeyMappingHelper;
import net.fabricmc.loader.api.FabricLoader;
import net.minecraft.client.KeyMapping;
import net.minecraft.world.level.block.state.BlockState;

/** The mod's entry point. It runs before the game has its options or its device. */
public final class BrickTraceClient implements ClientModInitializer {
    @Override
    public void onInitializeClient() {
        FabricLoader loader = FabricLoader.getInstance();
        MinecraftGame game = new MinecraftGame();
        Tracer<BlockState> tracer = new Tracer<>(
                game,
                loader.getConfigDir().resolve("bricktrace.json"),
                loader.getGameDir().resolve(".bricktrace"));
        Hooks.install(game, tracer);
        ClientTickEvents.END_CLIENT_TICK.register(_ -> tracer.tick());
        Path screenshots = loader.getGameDir().resolve("screenshots");
        tracer.guard(() -> registerKeys(tracer, screenshots));
        ClientCommandRegistrationCallback.EVENT.register(
                (dispatcher, _) -> tracer.guard(() -> dispatcher.register(ClientCommands.literal("bricktrace")
                        .then(ClientCommands.literal("dump").executes(context -> {
                            context.getSource().sendFeedback(Texts.of(tracer.dump(screenshots)));
                            return Command.SINGLE_SUCCESS;
                        })))));
    }

    private static void registerKeys(Tracer<BlockState> tracer, Path screenshots) {
        KeyMapping toggle = key("key.bricktrace.toggle", InputConstants.KEY_F7);
        KeyMapping settings = key("key.bricktrace.settings", InputConstants.KEY_F8);
        KeyMapping screenshot = key("key.bricktrace.screenshot", InputConstants.KEY_F9);
        ClientTickEvents.END_CLIENT_TICK.register(minecraft -> tracer.guard(() -> {
            while (toggle.consumeClick()) {
                tracer.toggle();
            }
            while (screenshot.consumeClick()) {
                tracer.screenshot(screenshots);
            }
            while (settings.consumeClick()) {
                minecraft.gui.setScreen(new SettingsScreen(tracer));
            }
        }));
    }

    private static KeyMapping key(String name, int code) {
        KeyMapping key = new KeyMapping(name, code, KeyMapping.Category.MISC);
        KeyMappingHelper.registerKeyMapping(key);
        return key;
    }
}
