package net.minecraft.client.gui.screens.options;

public class VideoSettingsScreen extends OptionsSubScreen {
    @Override
    protected void addOptions() {}
}
