package net.fabricmc.fabric.api.client.renderer.v1.model;

import dev.bricktrace.host.FabricQuad;
import java.util.function.Predicate;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadEmitter;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.block.state.BlockState;

public interface FabricBlockStateModel {
    default void emitQuads(
            QuadEmitter emitter,
            BlockAndTintGetter level,
            BlockPos position,
            BlockState state,
            RandomSource random,
            Predicate<Direction> culled) {
        FabricQuad.of((BlockStateModel) this, random).stream()
                .filter(quad -> !culled.test(quad.cullFace()))
                .forEach(emitter::emit);
    }
}
