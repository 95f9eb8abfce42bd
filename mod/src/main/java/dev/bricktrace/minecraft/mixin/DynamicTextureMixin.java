package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.texture.DynamicTexture;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(DynamicTexture.class)
abstract class DynamicTextureMixin {
    @Inject(method = "upload", at = @At("HEAD"))
    private void bricktrace$textureRedrawn(CallbackInfo callback) {
        Hooks.textureRedrawn((DynamicTexture) (Object) this);
    }
}
