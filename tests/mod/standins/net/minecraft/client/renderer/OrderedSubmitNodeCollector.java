package net.minecraft.client.renderer;

import com.mojang.blaze3d.vertex.PoseStack;
import java.util.List;
import net.fabricmc.fabric.api.client.renderer.v1.render.FabricOrderedSubmitNodeCollector;
import net.minecraft.client.model.Model;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.feature.ModelFeatureRenderer;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.state.level.QuadParticleRenderState;
import net.minecraft.client.renderer.texture.UvMapping;
import net.minecraft.client.resources.model.geometry.ItemQuads;

/** Calls whose arguments the mod does not read have fewer here. */
public interface OrderedSubmitNodeCollector extends FabricOrderedSubmitNodeCollector {
    int NO_OVERLAY = 10 << 16;

    <S> void submitModel(
            Model<? super S> model,
            S state,
            PoseStack pose,
            RenderType type,
            int light,
            int overlay,
            int tint,
            UvMapping mapping,
            int outline);

    default <S> void submitModel(Model<? super S> model, S state, PoseStack pose, RenderType type) {
        submitModel(model, state, pose, type, 0, NO_OVERLAY, -1, null, 0);
    }

    void submitItem(
            PoseStack pose,
            Object context,
            int light,
            int overlay,
            int outline,
            int[] tints,
            ItemQuads quads,
            ItemStackRenderState.FoilType foil);

    void submitBlockModel(
            PoseStack pose,
            RenderType type,
            List<BlockStateModelPart> parts,
            int[] tints,
            int light,
            int overlay,
            int outline);

    void submitMovingBlock(PoseStack pose, MovingBlockRenderState state, int outline);

    void submitCustomGeometry(PoseStack pose, RenderType type, SubmitNodeCollector.CustomGeometryRenderer renderer);

    void submitShadow(PoseStack pose);

    void submitNameTag(PoseStack pose);

    void submitText(PoseStack pose);

    void submitQuadParticleGroup(QuadParticleRenderState group);

    void submitCrumblingOverlay(ModelFeatureRenderer.CrumblingOverlay cracks);
}
