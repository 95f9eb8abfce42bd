package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import java.util.List;
import net.minecraft.client.gui.components.DebugScreenOverlay;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Coerce;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(DebugScreenOverlay.class)
abstract class DebugScreenOverlayMixin {
    @Inject(method = "extractLines", at = @At("HEAD"))
    private void bricktrace$addLines(
            @Coerce Object graphics, List<String> lines, boolean left, int width, CallbackInfo callback) {
        if (!left) {
            Hooks.addDebugLines(lines);
        }
    }
}
