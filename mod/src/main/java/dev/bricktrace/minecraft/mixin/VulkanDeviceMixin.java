package dev.bricktrace.minecraft.mixin;

import com.mojang.renderpearl.backend.vulkan.VulkanDevice;
import dev.bricktrace.minecraft.Hooks;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfo;

@Mixin(VulkanDevice.class)
abstract class VulkanDeviceMixin {
    @Inject(method = "<init>", at = @At("RETURN"))
    private void bricktrace$deviceCreated(CallbackInfo callback) {
        Hooks.deviceCreated((VulkanDevice) (Object) this);
    }
}
