package dev.bricktrace.host;

import java.util.List;
import java.util.function.Predicate;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadEmitter;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.util.RandomSource;
import net.minecraft.world.level.block.state.BlockState;

/** A mod's model that only Fabric's renderer API can read. It is red where its own kind lies to the east. */
record ConnectedModel(BlockStateModel cube, TextureAtlasSprite connected) implements BlockStateModel {
    @Override
    public void collectParts(RandomSource random, List<BlockStateModelPart> parts) {}

    @Override
    public void emitQuads(
            QuadEmitter emitter,
            BlockAndTintGetter level,
            BlockPos position,
            BlockState state,
            RandomSource random,
            Predicate<Direction> culled) {
        boolean joined = level.getBlockState(position.relative(Direction.EAST)) == state;
        for (FabricQuad quad : FabricQuad.of(cube, random)) {
            if (!culled.test(quad.cullFace())) {
                emitter.emit(joined ? new FabricQuad(quad.quad(), quad.cullFace(), connected) : quad);
            }
        }
    }
}
