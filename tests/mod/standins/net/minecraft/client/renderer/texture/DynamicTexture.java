package net.minecraft.client.renderer.texture;

import com.mojang.blaze3d.platform.NativeImage;

public class DynamicTexture extends AbstractTexture {
    private final NativeImage pixels;

    public DynamicTexture(NativeImage pixels) {
        this.pixels = pixels;
    }

    public NativeImage getPixels() {
        return pixels;
    }

    public void upload() {}
}
