package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.SubmitNodeCollector;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.ModifyVariable;

@Mixin(LevelRenderer.class)
abstract class LevelRendererTransientMixin {
    @ModifyVariable(method = "submitTransientBlocks", at = @At("HEAD"), argsOnly = true)
    private SubmitNodeCollector bricktrace$skipTransientBlocks(SubmitNodeCollector collector) {
        return Hooks.forTransientBlocks(collector);
    }
}
