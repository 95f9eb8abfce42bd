package dev.bricktrace.minecraft.mixin;

import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.resources.palette.PalettedTextureManager;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.ModifyArg;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

/** A trim has its colours in memory only within this one method. */
@Mixin(PalettedTextureManager.class)
abstract class PalettedTextureManagerMixin {
    @ModifyArg(method = "prepareSlot", at = @At(value = "INVOKE", target = "writeToTexture"))
    private NativeImage bricktrace$trimRecoloured(NativeImage image) {
        Hooks.trimRecoloured(image);
        return image;
    }

    @Inject(method = "prepareSlot", at = @At("RETURN"))
    private void bricktrace$trimPlaced(CallbackInfoReturnable<Object> callback) {
        Hooks.trimPlaced(callback.getReturnValue());
    }
}
