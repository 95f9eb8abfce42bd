package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.entity.EntityRenderDispatcher;
import net.minecraft.client.renderer.entity.state.EntityRenderState;
import net.minecraft.world.entity.Entity;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.Inject;
import org.spongepowered.asm.mixin.injection.callback.CallbackInfoReturnable;

@Mixin(EntityRenderDispatcher.class)
abstract class EntityRenderDispatcherMixin {
    /** A state is new in each frame and does not say whose it is, which motion vectors need to know. */
    @Inject(method = "extractEntity", at = @At("RETURN"))
    private void bricktrace$entityExtracted(
            Entity entity, float partialTicks, CallbackInfoReturnable<EntityRenderState> callback) {
        Hooks.entityExtracted(callback.getReturnValue(), entity);
    }
}
