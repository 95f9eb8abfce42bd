package dev.bricktrace.fabric;

import dev.bricktrace.minecraft.EmittedQuad;
import dev.bricktrace.minecraft.ModelApi;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import net.fabricmc.fabric.api.client.renderer.v1.Renderer;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MeshView;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadEmitter;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadView;
import net.fabricmc.fabric.api.client.renderer.v1.model.FabricBlockStateModel;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import org.jspecify.annotations.Nullable;

/** Reads models and meshes through Fabric's renderer API. */
final class RendererApi implements ModelApi {
    @Override
    public void forEachQuad(@Nullable Object argument, Consumer<EmittedQuad> quads) {
        if (argument instanceof MeshView mesh) {
            mesh.forEach(quad -> quads.accept(copy(quad)));
        }
    }

    @Override
    public List<EmittedQuad> emit(
            BlockStateModel model,
            BlockAndTintGetter level,
            BlockPos position,
            BlockState state,
            Predicate<@Nullable Direction> hidden) {
        List<EmittedQuad> quads = new ArrayList<>();
        // An emitter of its own, since a model that throws would leave its transforms on a shared one.
        QuadEmitter emitter = Renderer.get().quadEmitter(quad -> quads.add(copy(quad)));
        ((FabricBlockStateModel) model)
                .emitQuads(emitter, level, position, state, new LegacyRandomSource(state.getSeed(position)), hidden);
        return quads;
    }

    private static EmittedQuad copy(QuadView quad) {
        float[] corners = new float[4 * EmittedQuad.CORNER_FLOATS];
        for (int corner = 0; corner < 4; corner++) {
            int at = corner * EmittedQuad.CORNER_FLOATS;
            corners[at] = quad.x(corner);
            corners[at + 1] = quad.y(corner);
            corners[at + 2] = quad.z(corner);
            corners[at + 3] = quad.u(corner);
            corners[at + 4] = quad.v(corner);
        }
        ItemStackRenderState.FoilType foil = quad.foilType();
        return new EmittedQuad(
                corners,
                quad.atlas().getTextureLocation(),
                quad.color(0),
                quad.tintIndex(),
                quad.emissive(),
                foil != null && foil != ItemStackRenderState.FoilType.NONE,
                quad.cullFace());
    }
}
