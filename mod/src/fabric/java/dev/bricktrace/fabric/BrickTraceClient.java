package dev.bricktrace.fabric;

import dev.bricktrace.minecraft.BrickTrace;
import dev.bricktrace.minecraft.Loader;
import dev.bricktrace.minecraft.ModelApi;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import net.fabricmc.api.ClientModInitializer;
import net.fabricmc.fabric.api.client.command.v2.ClientCommandRegistrationCallback;
import net.fabricmc.fabric.api.client.command.v2.FabricClientCommandSource;
import net.fabricmc.fabric.api.client.event.lifecycle.v1.ClientTickEvents;
import net.fabricmc.fabric.api.client.keymapping.v1.KeyMappingHelper;
import net.fabricmc.loader.api.FabricLoader;

/** The entry point for Fabric. */
public final class BrickTraceClient implements ClientModInitializer, Loader {
    @Override
    public void onInitializeClient() {
        BrickTrace mod = new BrickTrace(this);
        mod.registerKeys(KeyMappingHelper::registerKeyMapping);
        ClientTickEvents.END_CLIENT_TICK.register(_ -> mod.tick());
        ClientCommandRegistrationCallback.EVENT.register(
                (dispatcher, _) -> mod.registerCommand(dispatcher, FabricClientCommandSource::sendFeedback));
    }

    @Override
    public Path gameDirectory() {
        return FabricLoader.getInstance().getGameDir();
    }

    @Override
    public Path configDirectory() {
        return FabricLoader.getInstance().getConfigDir();
    }

    @Override
    public Map<String, String> mods() {
        Map<String, String> versions = new HashMap<>();
        FabricLoader.getInstance()
                .getAllMods()
                .forEach(mod -> versions.put(
                        mod.getMetadata().getId(),
                        mod.getMetadata().getVersion().getFriendlyString()));
        return versions;
    }

    @Override
    public ModelApi modelApi() {
        return new RendererApi();
    }
}
