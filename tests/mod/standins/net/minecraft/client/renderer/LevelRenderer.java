package net.minecraft.client.renderer;

import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.renderpearl.api.buffers.GpuBufferSlice;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.Stopwatch;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.renderer.chunk.ChunkSectionsToRender;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import org.joml.Matrix4f;

/** Draws in the game's order. Its terrain is one flat colour over the whole target, at no depth. */
public class LevelRenderer {
    public static final int TERRAIN_COLOR = 0x00ffff;

    public final List<Rasteriser.Entity> entities = new ArrayList<>();
    public boolean improvedTransparency;

    private final ChunkSectionsToRender sections = new ChunkSectionsToRender();
    private final Rasteriser rasteriser;

    public LevelRenderer(Rasteriser rasteriser) {
        this.rasteriser = rasteriser;
    }

    public void render(RenderTarget target, CameraRenderState camera, GpuBufferSlice projection) {
        rasteriser.pass(target, true, _ -> {});
        Stopwatch.HOOKS.run(this::prepareTranslucents);
        Matrix4f viewProjection = projection.matrix().mul(camera.viewRotationMatrix, new Matrix4f());
        rasteriser.pass(target, false, commands -> {
            Runnable terrain = () -> rasteriser.fill(commands, TERRAIN_COLOR);
            sections.renderGroup(terrain);
            if (improvedTransparency) {
                sections.renderOit(terrain);
            }
            entities.forEach(entity -> rasteriser.draw(commands, entity, camera.pos, viewProjection));
        });
    }

    private void prepareTranslucents() {}
}
