package net.minecraft.client.renderer.state.level;

public class PlayerRenderState {
    public boolean hasPlayer = true;
    public FirstPersonHandsAndItemsRenderState firstPersonHandsAndItems;
}
