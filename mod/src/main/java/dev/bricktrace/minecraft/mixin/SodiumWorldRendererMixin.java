package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.Pseudo;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Sodium meshes by itself, and hides the entities in sections that it has not reached. */
@Pseudo
@Mixin(targets = "net.caffeinemc.mods.sodium.client.render.SodiumWorldRenderer")
abstract class SodiumWorldRendererMixin {
    @Inject(method = "setupTerrain", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipMeshing(CallbackInfo callback) {
        if (Hooks.isMeshingStopped()) {
            callback.cancel();
        }
    }

    @Inject(method = "isEntityVisible", at = @At("HEAD"), cancellable = true)
    private void bricktrace$showEntity(CallbackInfoReturnable<Boolean> callback) {
        if (Hooks.isMeshingStopped()) {
            callback.setReturnValue(true);
        }
    }
}
