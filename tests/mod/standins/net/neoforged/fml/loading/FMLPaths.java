package net.neoforged.fml.loading;

import dev.bricktrace.host.Host;
import java.nio.file.Path;
import net.minecraft.client.Minecraft;

public enum FMLPaths {
    GAMEDIR,
    CONFIGDIR;

    public Path get() {
        Host.Setup setup = Minecraft.getInstance().loader;
        return this == GAMEDIR ? setup.getGameDir() : setup.getConfigDir();
    }
}
