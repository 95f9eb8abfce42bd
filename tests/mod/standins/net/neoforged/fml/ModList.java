package net.neoforged.fml;

import java.util.List;
import net.minecraft.client.Minecraft;
import net.neoforged.neoforgespi.language.IModInfo;

public class ModList {
    public static ModList get() {
        return new ModList();
    }

    public List<IModInfo> getMods() {
        return Minecraft.getInstance().loader.mods().stream()
                .<IModInfo>map(id -> () -> id)
                .toList();
    }
}
