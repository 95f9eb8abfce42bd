package net.minecraft.client.renderer.state.gui;

public class GuiRenderState {
    public boolean isHudHidden;
}
