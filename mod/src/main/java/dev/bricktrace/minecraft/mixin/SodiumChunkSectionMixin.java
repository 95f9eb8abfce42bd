package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Pseudo;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Sodium overrides the two methods that we cancel in the game's class, and does not call them. */
@Pseudo
@Mixin(targets = "net.caffeinemc.mods.sodium.client.util.SodiumChunkSection")
abstract class SodiumChunkSectionMixin {
    @Inject(method = "renderGroup", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipTerrain(CallbackInfo callback) {
        if (Hooks.isTerrainTraced()) {
            callback.cancel();
        }
    }

    @Inject(method = "renderOit", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipTranslucentTerrain(CallbackInfo callback) {
        if (Hooks.isTerrainTraced()) {
            callback.cancel();
        }
    }
}
