package net.fabricmc.fabric.api.client.renderer.v1.render;

import com.mojang.blaze3d.vertex.PoseStack;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MeshView;
import net.minecraft.client.renderer.OrderedSubmitNodeCollector;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.resources.model.geometry.ItemQuads;

public interface FabricOrderedSubmitNodeCollector {
    default void submitItem(
            PoseStack pose,
            Object context,
            int light,
            int overlay,
            int outline,
            int[] tints,
            ItemQuads quads,
            MeshView mesh,
            ItemStackRenderState.FoilType foil) {
        ((OrderedSubmitNodeCollector) this).submitItem(pose, context, light, overlay, outline, tints, quads, foil);
    }
}
