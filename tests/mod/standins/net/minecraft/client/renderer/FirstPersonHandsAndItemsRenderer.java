package net.minecraft.client.renderer;

import com.mojang.blaze3d.vertex.PoseStack;
import net.minecraft.client.renderer.state.level.FirstPersonHandsAndItemsRenderState;
import net.minecraft.client.renderer.state.level.PlayerRenderState;

public class FirstPersonHandsAndItemsRenderer {
    public void submitHandsWithItems(
            float partialTicks,
            PoseStack pose,
            SubmitNodeCollector collector,
            PlayerRenderState player,
            FirstPersonHandsAndItemsRenderState hands) {
        hands.appearance().submit(pose, collector);
    }
}
