package net.minecraft.client.renderer.extract;

import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.culling.Frustum;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.phys.AABB;

/** Like the game in first person, it leaves out the player, what is behind the camera and what is not meshed. */
public class LevelExtractor {
    private boolean invalidate;

    public void allChanged() {
        invalidate = true;
    }

    public void blockChanged(BlockPos position, int flags) {}

    public int countRenderedSections() {
        return Minecraft.getInstance().gameRenderer.levelRenderer.hasMeshes ? 100 : 0;
    }

    public void extract(Minecraft minecraft, LevelRenderState state) {
        LevelRenderer renderer = minecraft.gameRenderer.levelRenderer;
        if (invalidate) {
            renderer.invalidateCompiledGeometry();
        } else if (renderer.sodium != null) {
            renderer.sodium.setupTerrain(renderer);
        }
        invalidate = false;
        Frustum frustum = state.cameraRenderState.cullFrustum;
        for (Entity entity : minecraft.level.entities) {
            if (frustum.isAhead(entity.position.x, entity.position.y, entity.position.z)
                    && renderer.isSectionCompiledAndVisible(BlockPos.ZERO, 0)
                    && (renderer.sodium == null || renderer.sodium.isEntityVisible(renderer))) {
                state.entityRenderStates.add(
                        minecraft.getEntityRenderDispatcher().extractEntity(entity, 0));
            }
        }
        for (BlockEntity entity : minecraft.level.blockEntities) {
            if (renderer.hasMeshes && frustum.isVisible(new AABB(entity.position()))) {
                state.blockEntityRenderStates.add(
                        minecraft.getBlockEntityRenderDispatcher().tryExtractRenderState(entity, 0, null, false));
            }
        }
    }
}
