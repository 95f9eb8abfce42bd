package net.minecraft.client.gui.components.debug;

public class DebugScreenEntryList {
    public boolean overlayVisible;

    public boolean isOverlayVisible() {
        return overlayVisible;
    }
}
