package net.minecraft.world.level.chunk;

import dev.bricktrace.host.Blocks;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import net.minecraft.core.Holder;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.block.state.BlockState;

/** A palette and indices, so that a copy costs about what the game's does. */
public class LevelChunkSection {
    private final List<BlockState> palette;
    private byte[] indices;
    private Holder<Biome> biome;

    public LevelChunkSection(BlockState fill, Biome biome) {
        this(List.of(fill), null, () -> biome);
    }

    private LevelChunkSection(List<BlockState> palette, byte[] indices, Holder<Biome> biome) {
        this.palette = new ArrayList<>(palette);
        this.indices = indices;
        this.biome = biome;
    }

    public LevelChunkSection copy() {
        return new LevelChunkSection(palette, indices == null ? null : indices.clone(), biome);
    }

    public boolean hasOnlyAir() {
        return indices == null && palette.getFirst() == Blocks.AIR;
    }

    public BlockState getBlockState(int x, int y, int z) {
        return palette.get(indices == null ? 0 : indices[y << 8 | z << 4 | x]);
    }

    public BlockState setBlockState(int x, int y, int z, BlockState state) {
        BlockState old = getBlockState(x, y, z);
        if (old != state) {
            if (!palette.contains(state)) {
                palette.add(state);
            }
            indices = indices == null ? new byte[4096] : indices;
            indices[y << 8 | z << 4 | x] = (byte) palette.indexOf(state);
        }
        return old;
    }

    public Holder<Biome> getNoiseBiome(int x, int y, int z) {
        return biome;
    }

    public void setBiome(Biome next) {
        biome = () -> next;
    }

    public boolean maybeHas(Predicate<BlockState> test) {
        for (BlockState state : palette) {
            if (test.test(state)) {
                return true;
            }
        }
        return false;
    }
}
