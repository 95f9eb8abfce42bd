package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.SectionOcclusionGraph;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

/** The rest of the graph's update goes on, so that it knows which chunks are loaded when it is needed again. */
@Mixin(SectionOcclusionGraph.class)
abstract class SectionOcclusionGraphMixin {
    @Inject(method = "scheduleFullUpdate", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipFullUpdate(CallbackInfo callback) {
        if (Hooks.isMeshingStopped()) {
            callback.cancel();
        }
    }

    @Inject(method = "runPartialUpdate", at = @At("HEAD"), cancellable = true)
    private void bricktrace$skipPartialUpdate(CallbackInfo callback) {
        if (Hooks.isMeshingStopped()) {
            callback.cancel();
        }
    }
}
