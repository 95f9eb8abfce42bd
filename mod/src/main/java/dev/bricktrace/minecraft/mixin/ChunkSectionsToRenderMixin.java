package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.chunk.ChunkSectionsToRender;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(ChunkSectionsToRender.class)
abstract class ChunkSectionsToRenderMixin {
    @Inject(method = "renderGroup", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipTerrain(CallbackInfo callback) {
        if (Hooks.isTerrainTraced()) {
            callback.cancel();
        }
    }

    /** With Improved Transparency, water and glass come this way instead. */
    @Inject(method = "renderOit", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipTranslucentTerrain(CallbackInfo callback) {
        if (Hooks.isTerrainTraced()) {
            callback.cancel();
        }
    }
}
