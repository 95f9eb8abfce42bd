package net.fabricmc.loader.api;

import java.nio.file.Path;
import java.util.Collection;
import net.minecraft.client.Minecraft;

public interface FabricLoader {
    static FabricLoader getInstance() {
        return Minecraft.getInstance().loader;
    }

    Path getGameDir();

    default Path getConfigDir() {
        return getGameDir().resolve("config");
    }

    Collection<ModContainer> getAllMods();
}
