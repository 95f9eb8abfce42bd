package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.world.level.ChunkPos;
import net.minecraft.world.level.chunk.LevelChunk;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(ClientLevel.class)
abstract class ClientLevelMixin {
    /** Unlike Fabric's event, this also runs when a column gets other biomes. */
    @Inject(method = "onChunkLoaded", at = @At("RETURN"))
    private void bricktrace$chunkLoaded(ChunkPos position, CallbackInfo callback) {
        Hooks.columnChanged((ClientLevel) (Object) this, position);
    }

    @Inject(method = "unload", at = @At("RETURN"))
    private void bricktrace$chunkUnloaded(LevelChunk chunk, CallbackInfo callback) {
        Hooks.columnChanged((ClientLevel) (Object) this, chunk.getPos());
    }
}
