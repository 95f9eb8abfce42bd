package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.LevelRenderer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** Entities show, and the loading screen ends, only in a section that has a mesh. */
@Mixin(LevelRenderer.class)
abstract class LevelRendererMeshingMixin {
    @Inject(method = "isSectionCompiledAndVisible", at = @At("HEAD"), cancellable = true)
    private void bricktrace$showSection(CallbackInfoReturnable<Boolean> callback) {
        if (Hooks.isMeshingStopped()) {
            callback.setReturnValue(true);
        }
    }
}
