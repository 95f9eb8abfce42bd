package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** Apart from the terrain's mixin, since a handler whose arguments do not fit undoes its whole class. */
@Mixin(LevelRenderer.class)
abstract class LevelRendererFeaturesMixin {
    @Inject(method = "submitFeatures", at = @At("HEAD"))
    private void bricktrace$captureEntities(
            LevelRenderState state, SubmitNodeCollector collector, boolean outline, CallbackInfo callback) {
        Hooks.beforeEntities(collector);
    }
}
