package dev.bricktrace.fabric;

import com.terraformersmc.modmenu.api.ConfigScreenFactory;
import com.terraformersmc.modmenu.api.ModMenuApi;
import dev.bricktrace.minecraft.BrickTrace;
import net.minecraft.client.gui.screens.Screen;

/** Gives Mod Menu the settings screen. Only Mod Menu loads this class. */
public final class ModMenuEntry implements ModMenuApi {
    @Override
    public ConfigScreenFactory<?> getModConfigScreenFactory() {
        return (ConfigScreenFactory<Screen>) BrickTrace::settingsScreen;
    }
}
