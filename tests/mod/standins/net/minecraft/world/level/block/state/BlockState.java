package net.minecraft.world.level.block.state;

import dev.bricktrace.host.Blocks;
import java.util.Random;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.RenderShape;
import net.minecraft.world.level.block.Rotation;
import net.minecraft.world.level.block.VegetationBlock;
import net.minecraft.world.level.material.FluidState;
import net.minecraft.world.phys.Vec3;

/** The only property that the stand-in knows is a fluid's level. */
public class BlockState {
    private final Block block;
    private final int level;

    public BlockState(Block block, int level) {
        this.block = block;
        this.level = level;
    }

    public Block getBlock() {
        return block;
    }

    public RenderShape getRenderShape() {
        return block.assets.variants().isEmpty() ? RenderShape.INVISIBLE : RenderShape.MODEL;
    }

    public int getLightEmission() {
        return block.assets.light();
    }

    @Deprecated
    public boolean isSolid() {
        return getRenderShape() == RenderShape.MODEL && !hasOffsetFunction();
    }

    public boolean skipRendering(BlockState neighbour, Direction side) {
        String name = block.assets.name();
        boolean upright = side == Direction.UP || side == Direction.DOWN;
        return neighbour.block == block && (name.equals("glass") || name.equals("mangrove_roots") && upright);
    }

    public BlockState rotate(Rotation rotation) {
        return this;
    }

    public boolean isSolidRender() {
        return this == Blocks.STONE || this == Blocks.GRASS_BLOCK || this == Blocks.TILES;
    }

    public boolean hasOffsetFunction() {
        return block instanceof VegetationBlock;
    }

    /** In the game's range and steps, from a hash of our own. */
    public Vec3 getOffset(BlockPos position) {
        Random random = new Random(position.hashCode() * 0x9e3779b97f4a7c15L);
        return new Vec3(
                random.nextInt(16) / 30.0 - 0.25, (random.nextInt(16) - 15) / 75.0, random.nextInt(16) / 30.0 - 0.25);
    }

    public long getSeed(BlockPos position) {
        return position.hashCode();
    }

    private boolean isFluid() {
        return block == Blocks.WATER.getBlock() || block == Blocks.LAVA.getBlock();
    }

    public FluidState getFluidState() {
        return new FluidState(this, isFluid() ? 8 - level % 8 : 0, level >= 8);
    }

    @Override
    public String toString() {
        return "minecraft:" + block.assets.name() + (isFluid() ? "[level=" + level + "]" : "");
    }
}
