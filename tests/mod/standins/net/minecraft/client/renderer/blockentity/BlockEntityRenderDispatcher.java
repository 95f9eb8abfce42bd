package net.minecraft.client.renderer.blockentity;

import com.mojang.blaze3d.vertex.PoseStack;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.feature.ModelFeatureRenderer;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.world.level.block.entity.BlockEntity;

public class BlockEntityRenderDispatcher {
    public BlockEntityRenderState tryExtractRenderState(
            BlockEntity entity, float partialTicks, ModelFeatureRenderer.CrumblingOverlay cracks, boolean global) {
        BlockEntityRenderState state = new BlockEntityRenderState();
        state.blockPos = entity.position();
        state.appearance = cracks == null
                ? entity.appearance()
                : entity.appearance().with((_, to) -> to.submitCrumblingOverlay(cracks));
        return state;
    }

    public void submit(
            BlockEntityRenderState state, PoseStack pose, SubmitNodeCollector collector, CameraRenderState camera) {
        state.appearance.submit(pose, collector);
    }
}
