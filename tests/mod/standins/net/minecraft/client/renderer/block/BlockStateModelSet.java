package net.minecraft.client.renderer.block;

import java.util.function.Function;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.world.level.block.state.BlockState;

public record BlockStateModelSet(Function<BlockState, BlockStateModel> models) {
    public BlockStateModel get(BlockState state) {
        return models.apply(state);
    }
}
