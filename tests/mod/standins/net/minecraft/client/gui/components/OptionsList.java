package net.minecraft.client.gui.components;

import java.util.List;

public record OptionsList(List<AbstractWidget> widgets) {
    public void addSmall(AbstractWidget left, AbstractWidget right) {
        widgets.add(left);
    }
}
