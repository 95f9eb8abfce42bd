package dev.bricktrace.neoforge;

import dev.bricktrace.minecraft.BrickTrace;
import dev.bricktrace.minecraft.Loader;
import dev.bricktrace.minecraft.ModelApi;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import net.neoforged.api.distmarker.Dist;
import net.neoforged.bus.api.IEventBus;
import net.neoforged.fml.ModContainer;
import net.neoforged.fml.ModList;
import net.neoforged.fml.common.Mod;
import net.neoforged.fml.loading.FMLPaths;
import net.neoforged.neoforge.client.event.ClientTickEvent;
import net.neoforged.neoforge.client.event.RegisterClientCommandsEvent;
import net.neoforged.neoforge.client.event.RegisterKeyMappingsEvent;
import net.neoforged.neoforge.client.gui.IConfigScreenFactory;
import net.neoforged.neoforge.common.NeoForge;
import org.jspecify.annotations.Nullable;

/** The entry point for NeoForge. */
@Mod(value = "bricktrace", dist = Dist.CLIENT)
public final class BrickTraceMod implements Loader {
    public BrickTraceMod(IEventBus modBus, ModContainer container) {
        BrickTrace mod = new BrickTrace(this);
        modBus.addListener(RegisterKeyMappingsEvent.class, event -> mod.registerKeys(event::register));
        NeoForge.EVENT_BUS.addListener(ClientTickEvent.Post.class, _ -> mod.tick());
        NeoForge.EVENT_BUS.addListener(
                RegisterClientCommandsEvent.class,
                event -> mod.registerCommand(
                        event.getDispatcher(), (source, text) -> source.sendSuccess(() -> text, false)));
        IConfigScreenFactory screens = (_, parent) -> BrickTrace.settingsScreen(parent);
        container.registerExtensionPoint(IConfigScreenFactory.class, screens);
    }

    @Override
    public Path gameDirectory() {
        return FMLPaths.GAMEDIR.get();
    }

    @Override
    public Path configDirectory() {
        return FMLPaths.CONFIGDIR.get();
    }

    @Override
    public Map<String, String> mods() {
        Map<String, String> versions = new HashMap<>();
        ModList.get().getMods().forEach(mod -> versions.put(mod.getModId(), String.valueOf(mod.getVersion())));
        return versions;
    }

    @Override
    public @Nullable ModelApi modelApi() {
        return null;
    }
}
