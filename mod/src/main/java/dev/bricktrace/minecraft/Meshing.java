package dev.bricktrace.minecraft;

import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.feature.ModelFeatureRenderer;
import net.minecraft.client.renderer.state.level.BlockBreakingRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.phys.AABB;
import org.jspecify.annotations.Nullable;

/**
 * Stops the game from meshing its terrain while ours is shown. The game meshes only the sections that its occlusion
 * graph finds, so it is enough to empty that graph and keep it from growing. It also finds block entities through the
 * meshes, so this then lists them instead.
 */
final class Meshing {
    /** How far a block entity, such as a banner, may stand out of its block. */
    private static final double OVERHANG = 2;

    private WeakReference<ClientLevel> stoppedIn = new WeakReference<>(null);

    boolean isStopped() {
        ClientLevel level = Minecraft.getInstance().level;
        return level != null && stoppedIn.refersTo(level);
    }

    /** Between frames. Either way the game throws away what it has, and with that the meshes' memory. */
    void setStopped(boolean stop) {
        Minecraft minecraft = Minecraft.getInstance();
        if (stop != isStopped() && minecraft.level != null) {
            stoppedIn = new WeakReference<>(null);
            minecraft.levelExtractor.allChanged();
            stoppedIn = new WeakReference<>(stop ? minecraft.level : null);
        }
    }

    /** Before the game submits its block entities. */
    static void listBlockEntities(NearBlockEntities near) {
        Minecraft minecraft = Minecraft.getInstance();
        LevelRenderState level = minecraft.gameRenderer.gameRenderState().levelRenderState;
        Set<BlockPos> listed = new HashSet<>();
        level.blockEntityRenderStates.forEach(state -> listed.add(state.blockPos));
        near.forEach(level.cameraRenderState.pos, NearBlockEntities.REACH, (position, entity) -> {
            if (level.cameraRenderState.cullFrustum.isVisible(new AABB(position).inflate(OVERHANG))
                    && !listed.contains(position)) {
                BlockEntityRenderState state = minecraft
                        .getBlockEntityRenderDispatcher()
                        .tryExtractRenderState(entity, level.worldPartialTicks, cracks(level, position), false);
                if (state != null) {
                    level.blockEntityRenderStates.add(state);
                }
            }
        });
    }

    private static ModelFeatureRenderer.@Nullable CrumblingOverlay cracks(LevelRenderState level, BlockPos position) {
        for (BlockBreakingRenderState breaking : level.blockBreakingRenderStates) {
            if (breaking.blockPos().equals(position)) {
                return new ModelFeatureRenderer.CrumblingOverlay(
                        breaking.progress(),
                        MinecraftEntities.poseAt(position, level.cameraRenderState.pos)
                                .last());
            }
        }
        return null;
    }
}
