package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.LevelRenderer;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(LevelRenderer.class)
abstract class LevelRendererMixin {
    /** After the sky, with no render pass open, and before the game decides whether it has clouds to prepare. */
    @Inject(method = "prepareTranslucents", at = @At("HEAD"))
    private void bricktrace$traceTerrain(CallbackInfo callback) {
        Hooks.beforeMainPass();
    }
}
