package net.minecraft.world.level.chunk;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.block.state.BlockState;

public class LevelChunk {
    private final Level level;
    private final ChunkPos position;
    private final int lowestSection;
    private final LevelChunkSection[] sections;
    private final Map<BlockPos, BlockEntity> blockEntities = new HashMap<>();

    public LevelChunk(Level level, ChunkPos position, int lowestSection, LevelChunkSection[] sections) {
        this.level = level;
        this.position = position;
        this.lowestSection = lowestSection;
        this.sections = sections;
    }

    public Level getLevel() {
        return level;
    }

    public ChunkPos getPos() {
        return position;
    }

    public LevelChunkSection[] getSections() {
        return sections;
    }

    public Map<BlockPos, BlockEntity> getBlockEntities() {
        return blockEntities;
    }

    public void addBlockEntity(BlockEntity entity) {
        blockEntities.put(entity.position(), entity);
        ((ClientLevel) level).blockEntities.add(entity);
    }

    public int getSectionYFromSectionIndex(int index) {
        return lowestSection + index;
    }

    public BlockState setBlockState(BlockPos at, BlockState state, int flags) {
        BlockState old = sections[(at.getY() >> 4) - lowestSection].setBlockState(
                at.getX() & 15, at.getY() & 15, at.getZ() & 15, state);
        return old == state ? null : old;
    }
}
