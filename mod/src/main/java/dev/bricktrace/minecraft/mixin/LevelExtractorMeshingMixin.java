package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.extract.LevelExtractor;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

@Mixin(LevelExtractor.class)
abstract class LevelExtractorMeshingMixin {
    @Inject(method = "countRenderedSections", at = @At("HEAD"), cancellable = true)
    private void bricktrace$countSections(CallbackInfoReturnable<Integer> callback) {
        if (Hooks.isMeshingStopped()) {
            callback.setReturnValue(Hooks.tracedSections());
        }
    }
}
