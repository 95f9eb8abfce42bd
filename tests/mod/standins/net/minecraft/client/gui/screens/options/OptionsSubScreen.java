package net.minecraft.client.gui.screens.options;

import net.minecraft.client.gui.components.OptionsList;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.network.chat.Component;

public abstract class OptionsSubScreen extends Screen {
    protected OptionsList list;

    OptionsSubScreen() {
        super(Component.empty());
    }

    @Override
    protected void init() {
        list = new OptionsList(widgets);
        addOptions();
    }

    protected abstract void addOptions();
}
