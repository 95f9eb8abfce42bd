package net.minecraft.client.renderer.chunk;

import dev.bricktrace.host.Blocks;
import java.util.HashMap;
import java.util.Map;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.core.SectionPos;
import net.minecraft.world.level.chunk.LevelChunkSection;

public class RenderRegionCache {
    public RenderSectionRegion createRegion(ClientLevel level, long section) {
        Map<Long, LevelChunkSection> copies = new HashMap<>();
        for (int i = 0; i < 27; i++) {
            int x = (int) (section >> 42) + i % 3 - 1;
            int y = (int) (section << 44 >> 44) + i / 9 - 1;
            int z = (int) (section << 22 >> 42) + i / 3 % 3 - 1;
            LevelChunkSection live = level.section(x, y, z);
            copies.put(
                    SectionPos.asLong(x, y, z), live == null ? new LevelChunkSection(Blocks.AIR, null) : live.copy());
        }
        return new RenderSectionRegion(copies);
    }
}
