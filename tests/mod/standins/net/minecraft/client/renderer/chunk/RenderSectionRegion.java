package net.minecraft.client.renderer.chunk;

import java.util.Map;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.core.BlockPos;
import net.minecraft.core.SectionPos;
import net.minecraft.world.level.ColorResolver;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunkSection;

public record RenderSectionRegion(Map<Long, LevelChunkSection> copies) implements BlockAndTintGetter {
    @Override
    public int getBlockTint(BlockPos position, ColorResolver resolver) {
        return -1;
    }

    @Override
    public BlockState getBlockState(BlockPos at) {
        return copies.get(SectionPos.asLong(at.getX() >> 4, at.getY() >> 4, at.getZ() >> 4))
                .getBlockState(at.getX() & 15, at.getY() & 15, at.getZ() & 15);
    }
}
