package net.minecraft.client.renderer;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.blaze3d.vertex.PoseStack;
import com.mojang.renderpearl.api.buffers.GpuBufferSlice;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.Stopwatch;
import dev.bricktrace.host.Submissions;
import java.util.ArrayList;
import java.util.List;
import net.caffeinemc.mods.sodium.client.render.SodiumWorldRenderer;
import net.caffeinemc.mods.sodium.client.util.SodiumChunkSection;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.blockentity.state.BlockEntityRenderState;
import net.minecraft.client.renderer.chunk.ChunkSectionsToRender;
import net.minecraft.client.renderer.entity.state.EntityRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.world.phys.Vec3;
import org.joml.Matrix4f;

/** Draws in the game's order. Its terrain is one flat colour over the whole target, at no depth. */
public class LevelRenderer {
    public static final int TERRAIN_COLOR = 0x00ffff;

    public final List<Rasteriser.Entity> entities = new ArrayList<>();
    public boolean improvedTransparency;
    /** What the game was left to draw in the last frame. */
    public Submissions submitted;

    /** Blocks that have just landed. Submitting them also expires them. */
    public final List<MovingBlockRenderState> transientBlocks = new ArrayList<>();

    public final SectionOcclusionGraph occlusionGraph = new SectionOcclusionGraph();
    /** Null without that mod. */
    public final SodiumWorldRenderer sodium;
    /** Without meshes it draws no terrain. */
    public boolean hasMeshes;
    /** The frames in which it has worked on them. */
    public int meshBuilds;

    private final ChunkSectionsToRender sections;
    private final Rasteriser rasteriser;

    public LevelRenderer(Rasteriser rasteriser, boolean withSodium) {
        sodium = withSodium ? new SodiumWorldRenderer() : null;
        sections = withSodium ? new SodiumChunkSection() : new ChunkSectionsToRender();
        this.rasteriser = rasteriser;
    }

    public void render(RenderTarget target, LevelRenderState level, GpuBufferSlice projection) {
        CameraRenderState camera = level.cameraRenderState;
        submitted = new Submissions(camera.pos);
        SubmitNodeCollector collector = submitted.collector();
        Stopwatch.HOOKS.run(() -> submitFeatures(level, collector, false));
        rasteriser.pass(target, true, _ -> {});
        Stopwatch.HOOKS.run(this::prepareTranslucents);
        Matrix4f viewProjection = projection.matrix().mul(camera.viewRotationMatrix, new Matrix4f());
        rasteriser.pass(target, false, commands -> {
            Runnable terrain = hasMeshes ? () -> rasteriser.fill(commands, TERRAIN_COLOR) : () -> {};
            sections.renderGroup(terrain);
            if (improvedTransparency) {
                sections.renderOit(terrain);
            }
            entities.forEach(entity -> rasteriser.draw(commands, entity, camera.pos, viewProjection));
            submitted.squares.forEach(square -> rasteriser.draw(commands, square, camera.pos, viewProjection));
        });
        if (!level.weatherRenderState.rainColumns.isEmpty() || !level.weatherRenderState.snowColumns.isEmpty()) {
            submitted.calls.add("weather");
        }
        if (occlusionGraph.hasSections && sodium == null) {
            buildMeshes();
        }
        occlusionGraph.update();
        if (level.playerCompiledSectionCallback != null && isSectionCompiledAndVisible(BlockPos.ZERO, 0)) {
            level.playerCompiledSectionCallback.run();
        }
    }

    public void buildMeshes() {
        hasMeshes = true;
        meshBuilds++;
    }

    public void invalidateCompiledGeometry() {
        hasMeshes = false;
        occlusionGraph.hasSections = false;
    }

    public boolean isSectionCompiledAndVisible(BlockPos position, long fadeMilliseconds) {
        return hasMeshes;
    }

    private void submitTransientBlocks(PoseStack pose, SubmitNodeCollector collector, LevelRenderState level) {
        transientBlocks.forEach(block -> collector.submitMovingBlock(pose, block, 0));
        transientBlocks.clear();
    }

    private void submitFeatures(LevelRenderState level, SubmitNodeCollector collector, boolean outline) {
        Minecraft minecraft = Minecraft.getInstance();
        CameraRenderState camera = level.cameraRenderState;
        Vec3 eye = camera.pos;
        for (EntityRenderState state : level.entityRenderStates) {
            minecraft
                    .getEntityRenderDispatcher()
                    .submit(
                            state,
                            camera,
                            state.x - eye.x,
                            state.y - eye.y,
                            state.z - eye.z,
                            new PoseStack(),
                            collector);
        }
        for (BlockEntityRenderState state : level.blockEntityRenderStates) {
            PoseStack pose = new PoseStack();
            pose.translate(state.blockPos.getX() - eye.x, state.blockPos.getY() - eye.y, state.blockPos.getZ() - eye.z);
            minecraft.getBlockEntityRenderDispatcher().submit(state, pose, collector, camera);
        }
        level.entityRenderStates.clear();
        level.blockEntityRenderStates.clear();
        submitTransientBlocks(new PoseStack(), collector, level);
        level.particlesRenderState.particles.forEach(group -> group.submit(collector, camera));
    }

    private void prepareTranslucents() {}
}
