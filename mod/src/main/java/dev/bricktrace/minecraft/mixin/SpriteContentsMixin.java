package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.texture.SpriteContents;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(SpriteContents.class)
abstract class SpriteContentsMixin {
    @Inject(method = "close", at = @At("HEAD"))
    private void bricktrace$spriteClosing(CallbackInfo callback) {
        Hooks.spriteClosing((SpriteContents) (Object) this);
    }
}
