package dev.bricktrace.minecraft.mixin;

import com.mojang.renderpearl.backend.vulkan.VulkanCommandEncoder;
import dev.bricktrace.minecraft.Hooks;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(VulkanCommandEncoder.class)
abstract class VulkanCommandEncoderMixin {
    /** The one moment when the last commands have been submitted and have completed, and the device is still there. */
    @Inject(method = "destroy", at = @At("RETURN"))
    private void bricktrace$deviceClosing(CallbackInfo callback) {
        Hooks.deviceClosing();
    }
}
