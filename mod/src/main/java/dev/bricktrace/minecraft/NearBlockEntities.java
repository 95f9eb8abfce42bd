package dev.bricktrace.minecraft;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.status.ChunkStatus;
import net.minecraft.world.phys.Vec3;

/** The block entities around the camera. It keeps the columns' own live maps, to spare each frame their lookups. */
final class NearBlockEntities {
    /** In chunks. Block entities are drawn up to 68 blocks away; those that reach further need no mesh to be found. */
    static final int REACH = 5;

    private static final int SIDE = 2 * REACH + 1;

    private final ClientLevel level;
    /** Row by row; empty when they have to be looked up again. */
    private final List<Map<BlockPos, BlockEntity>> columns = new ArrayList<>();

    private int centreX;
    private int centreZ;

    NearBlockEntities(ClientLevel level) {
        this.level = level;
    }

    /** A column was loaded, replaced or unloaded. */
    void columnChanged(int x, int z) {
        if (Math.abs(x - centreX) <= REACH && Math.abs(z - centreZ) <= REACH) {
            columns.clear();
        }
    }

    /** Those of the columns up to {@code reach}, at most {@link #REACH}, from the eye's. */
    void forEach(Vec3 eye, int reach, BiConsumer<BlockPos, BlockEntity> action) {
        int eyeX = (int) Math.floor(eye.x / 16);
        int eyeZ = (int) Math.floor(eye.z / 16);
        if (columns.isEmpty() || eyeX != centreX || eyeZ != centreZ) {
            lookUp(eyeX, eyeZ);
        }
        for (int z = REACH - reach; z <= REACH + reach; z++) {
            for (int x = REACH - reach; x <= REACH + reach; x++) {
                Map<BlockPos, BlockEntity> column = columns.get(z * SIDE + x);
                if (!column.isEmpty()) {
                    column.forEach(action);
                }
            }
        }
    }

    private void lookUp(int x, int z) {
        centreX = x;
        centreZ = z;
        columns.clear();
        for (int i = 0; i < SIDE * SIDE; i++) {
            LevelChunk chunk = level.getChunkSource()
                    .getChunk(x - REACH + i % SIDE, z - REACH + i / SIDE, ChunkStatus.FULL, false);
            columns.add(chunk == null ? Map.of() : chunk.getBlockEntities());
        }
    }
}
