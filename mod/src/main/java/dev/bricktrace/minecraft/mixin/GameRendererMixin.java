package dev.bricktrace.minecraft.mixin;

import dev.bricktrace.minecraft.Hooks;
import net.minecraft.client.renderer.GameRenderer;
import org.joml.Matrix4f;
import org.spongepowered.asm.mixin.Mixin;
import org.spongepowered.asm.mixin.injection.At;
import org.spongepowered.asm.mixin.injection.ModifyArg;

@Mixin(GameRenderer.class)
abstract class GameRendererMixin {
    /** The camera's own projection lacks view bobbing. This is the matrix that the game's shaders get. */
    @ModifyArg(
            method = "renderLevel",
            at =
                    @At(
                            value = "INVOKE",
                            target = "Lnet/minecraft/client/renderer/ProjectionMatrixBuffer;"
                                    + "getBuffer(Lorg/joml/Matrix4f;)"
                                    + "Lcom/mojang/renderpearl/api/buffers/GpuBufferSlice;"))
    private Matrix4f bricktrace$captureProjection(Matrix4f projection) {
        Hooks.levelProjection(projection);
        return projection;
    }
}
