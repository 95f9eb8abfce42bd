package net.fabricmc.fabric.api.client.renderer.v1.render;

import com.mojang.blaze3d.vertex.PoseStack;
import java.util.List;
import java.util.function.Function;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.Mesh;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MeshView;
import net.minecraft.client.renderer.OrderedSubmitNodeCollector;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.chunk.ChunkSectionLayer;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.rendertype.RenderType;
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

    /** How every block inside an entity arrives with Fabric API: as a mesh, with no parts. */
    default void submitBlockModel(
            PoseStack pose,
            Function<ChunkSectionLayer, RenderType> types,
            boolean translucent,
            List<BlockStateModelPart> parts,
            Mesh mesh,
            int[] tints,
            int light,
            int overlay,
            int outline) {
        ((OrderedSubmitNodeCollector) this).submitBlockModel(pose, null, parts, tints, light, overlay, outline);
    }
}
