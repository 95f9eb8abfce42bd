package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.InputConstants;
import com.mojang.brigadier.Command;
import com.mojang.brigadier.CommandDispatcher;
import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Tracer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.minecraft.client.KeyMapping;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.network.chat.Component;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.state.BlockState;
import org.jspecify.annotations.Nullable;

/** The mod, for a loader's entry point to start and to wire to its events. Nothing here throws. */
public final class BrickTrace {
    private final Tracer<BlockState> tracer;
    private final Path gameDirectory;
    private final Map<KeyMapping, Runnable> keys = new LinkedHashMap<>();

    /** Runs before the game has its options or its device. */
    public BrickTrace(Loader loader) {
        MinecraftGame game = new MinecraftGame(loader);
        gameDirectory = loader.gameDirectory();
        tracer = new Tracer<>(
                game, loader.configDirectory().resolve("bricktrace.json"), gameDirectory.resolve(".bricktrace"));
        Hooks.install(game, tracer);
        tracer.guard(this::makeKeys);
    }

    private void makeKeys() {
        KeyMapping.Category category =
                KeyMapping.Category.register(Identifier.fromNamespaceAndPath("bricktrace", "keys"));
        keys.put(new KeyMapping("key.bricktrace.toggle", InputConstants.KEY_F7, category), () -> {
            Stream.of(Feature.values()).forEach(Feature::tryAgain);
            tracer.toggle();
        });
        keys.put(
                new KeyMapping("key.bricktrace.settings", InputConstants.KEY_F8, category),
                () -> Minecraft.getInstance().gui.setScreen(settingsScreen(null)));
        keys.put(
                new KeyMapping("key.bricktrace.screenshot", InputConstants.KEY_F9, category),
                () -> tracer.screenshot(screenshots()));
    }

    private Path screenshots() {
        return gameDirectory.resolve("screenshots");
    }

    /** Closing it goes back to {@code parent}. */
    public static Screen settingsScreen(@Nullable Screen parent) {
        return new SettingsScreen(Hooks.tracer(), parent, SettingsPage.MAIN);
    }

    public void registerKeys(Consumer<KeyMapping> registry) {
        tracer.guard(() -> keys.keySet().forEach(registry));
    }

    /** {@code answer} puts a line into the chat. */
    public <S> void registerCommand(CommandDispatcher<S> dispatcher, BiConsumer<S, Component> answer) {
        tracer.guard(() -> dispatcher.register(LiteralArgumentBuilder.<S>literal("bricktrace")
                .then(subcommand("dump", () -> tracer.dump(screenshots()), answer))
                .then(subcommand("report", () -> tracer.writeReport(gameDirectory.resolve("logs")), answer))));
    }

    private static <S> LiteralArgumentBuilder<S> subcommand(
            String word, Supplier<Notice> action, BiConsumer<S, Component> answer) {
        return LiteralArgumentBuilder.<S>literal(word).executes(context -> {
            answer.accept(context.getSource(), Texts.of(action.get()));
            return Command.SINGLE_SUCCESS;
        });
    }

    /** At the end of each of the game's ticks. */
    public void tick() {
        tracer.tick();
        tracer.guard(() -> keys.forEach((key, action) -> {
            while (key.consumeClick()) {
                action.run();
            }
        }));
        Hooks.afterTick();
    }
}
