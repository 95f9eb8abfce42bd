package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Terrain;
import java.util.Set;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.dimension.DimensionType;
import org.junit.jupiter.api.Test;

class FabricTest extends LoaderTest {
    @Override
    Set<String> mods() {
        return Set.of("bricktrace");
    }

    @Test
    void aModelThatOnlyTheRendererApiEmitsFollowsItsNeighbours() {
        // Two tiles on either side of a chunk border. One is red while the other lies to its east.
        host.join(
                (x, y, z) -> (x == 15 || x == 16) && y == 2 && z == 3 ? Blocks.TILES : Blocks.AIR,
                DimensionType.Skybox.OVERWORLD,
                0);
        host.moveTo(15.5, 2.5, 0.5, 0, 0);
        player.choose("View: Albedo");
        Picture alone = player.settle();
        assertEquals(Host.NEAR / 2.5, alone.centreDepth(), 1e-4);
        assertEquals(0, alone.countRed());

        Terrain east = (x, y, z) -> x == 16 && y == 2 && z == 3 ? Blocks.TILES : Blocks.AIR;
        host.minecraft.level.getChunkSource().receive(east.chunk(host.minecraft.level, 1, 0));
        assertEquals(Pack.RED & 0xffffff, player.settle().keep("connected").centre());
        host.setBlock(16, 2, 3, Blocks.AIR);
        assertEquals(0, host.capture().countRed());
        host.setBlock(16, 2, 3, Blocks.TILES);
        assertEquals(Pack.RED & 0xffffff, host.capture().centre());

        // As when a block entity's data changes its block's model: no state is set.
        host.chunk(1, 0).getSections()[-Terrain.LOWEST_SECTION].setBlockState(0, 2, 3, Blocks.STONE);
        host.minecraft.levelExtractor.blockChanged(new BlockPos(15, 2, 3), 0);
        assertEquals(0, host.capture().countRed());
    }
}
