package dev.bricktrace.host;

import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.Level;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.LevelChunkSection;

/** What a server would send. */
public interface Terrain {
    int LOWEST_SECTION = -4;
    int SECTIONS = 24;

    /** A floor whose top is at Y = 1, without end. */
    Terrain FLAT = (_, y, _) -> y == 0 ? Blocks.GRASS_BLOCK : Blocks.AIR;

    /** Every kind of block, on 32 x 32 blocks from the origin. */
    Terrain GARDEN = (x, y, z) -> (x | y | z) >>> 5 == 0 ? garden(x, y, z) : Blocks.AIR;

    /** Only asked from Y = 0 to 15. */
    BlockState block(int x, int y, int z);

    /** The sections above and below those that {@link #block} fills. */
    default BlockState filling(int sectionY) {
        return Blocks.AIR;
    }

    default LevelChunk chunk(Level level, int chunkX, int chunkZ) {
        LevelChunkSection[] sections = new LevelChunkSection[SECTIONS];
        Arrays.setAll(sections, index -> new LevelChunkSection(filling(LOWEST_SECTION + index), Pack.PLAINS));
        for (int i = 0; i < 4096; i++) {
            sections[-LOWEST_SECTION].setBlockState(
                    i & 15, i >> 8, i >> 4 & 15, block(chunkX * 16 + (i & 15), i >> 8, chunkZ * 16 + (i >> 4 & 15)));
        }
        return new LevelChunk(level, new ChunkPos(chunkX, chunkZ), LOWEST_SECTION, sections);
    }

    private static BlockState garden(int x, int y, int z) {
        boolean pond = Math.hypot(x - 20, z - 12) < 4.5;
        if (y < 3) {
            return pond && y > 0 ? Blocks.WATER : y < 2 ? Blocks.STONE : Blocks.GRASS_BLOCK;
        }
        if (z == 22 && x > 4 && x < 28 && y < 8) {
            return List.of(Blocks.STONE, Blocks.COBBLESTONE, Blocks.PLANKS, Blocks.GLASS)
                    .get((x - 5) / 6);
        }
        if (Math.abs(x - 8) + Math.abs(y - 7) + Math.abs(z - 15) < 4) {
            return y > 7 ? Blocks.BIRCH_LEAVES : Blocks.OAK_LEAVES;
        }
        if (y == 3 && z == 8 && x >= 9 && x < 15) {
            return List.of(Blocks.SLAB, Blocks.IRON, Blocks.LANTERN, Blocks.LAVA, Blocks.WATER, Blocks.FLOWING_WATER)
                    .get(x - 9);
        }
        return y == 3 && !pond && (x * 7 + z * 13) % 17 == 0 ? Blocks.SHORT_GRASS : Blocks.AIR;
    }

    /** Writes a box from the origin as a Sponge schematic, version 2. */
    default void writeSchematic(Path file, int width, int height, int length) throws IOException {
        List<BlockState> blocks = IntStream.range(0, width * height * length)
                .mapToObj(i -> block(i % width, i / width / length, i / width % length))
                .toList();
        List<BlockState> palette = blocks.stream().distinct().toList();
        try (DataOutputStream out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            tag(out, 10, "Schematic");
            tag(out, 3, "Version").writeInt(2);
            tag(out, 3, "DataVersion").writeInt(5023);
            tag(out, 2, "Width").writeShort(width);
            tag(out, 2, "Height").writeShort(height);
            tag(out, 2, "Length").writeShort(length);
            tag(out, 7, "BlockData").writeInt(blocks.size());
            for (BlockState block : blocks) {
                out.writeByte(palette.indexOf(block));
            }
            tag(out, 10, "Palette");
            for (BlockState block : palette) {
                tag(out, 3, block.toString()).writeInt(palette.indexOf(block));
            }
            out.write(new byte[2]); // Ends both compounds.
        }
    }

    private static DataOutputStream tag(DataOutputStream out, int type, String name) throws IOException {
        out.writeByte(type);
        out.writeUTF(name);
        return out;
    }
}
