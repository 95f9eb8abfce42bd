package dev.bricktrace.minecraft;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.level.block.state.BlockState;
import org.jspecify.annotations.Nullable;

/** A loader's own way for models to give their quads, as Fabric's renderer API is. Safe from any thread. */
public interface ModelApi {
    /** Gives the quads of an argument of a collector's call, if it is one of the loader's meshes. */
    void forEachQuad(@Nullable Object argument, Consumer<EmittedQuad> quads);

    /** The quads of a block where it stands. Those on the sides that are {@code hidden} may be left out. */
    List<EmittedQuad> emit(
            BlockStateModel model,
            BlockAndTintGetter level,
            BlockPos position,
            BlockState state,
            Predicate<@Nullable Direction> hidden);
}
