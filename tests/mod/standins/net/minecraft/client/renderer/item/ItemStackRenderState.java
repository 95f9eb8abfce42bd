package net.minecraft.client.renderer.item;

public class ItemStackRenderState {
    public enum FoilType {
        NONE,
        STANDARD
    }
}
