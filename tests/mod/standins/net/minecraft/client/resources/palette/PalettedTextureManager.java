package net.minecraft.client.resources.palette;

import com.mojang.blaze3d.platform.NativeImage;
import com.mojang.blaze3d.vertex.VertexConsumer;
import com.mojang.renderpearl.api.textures.GpuTexture;
import java.awt.image.BufferedImage;
import net.minecraft.client.renderer.texture.UvMapping;

/** Recolours an armour trim, which then exists on the GPU only. */
public class PalettedTextureManager {
    public interface Handle extends UvMapping {}

    public Handle prepareSlot(BufferedImage recoloured) {
        try (NativeImage image = new NativeImage(recoloured)) {
            writeToTexture(null, image, 0);
            return new Handle() {
                @Override
                public VertexConsumer wrap(VertexConsumer vertices) {
                    return vertices;
                }
            };
        }
    }

    private void writeToTexture(GpuTexture texture, NativeImage image, int level) {}
}
