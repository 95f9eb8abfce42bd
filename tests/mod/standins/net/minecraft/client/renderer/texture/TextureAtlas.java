package net.minecraft.client.renderer.texture;

import java.util.List;

public class TextureAtlas extends AbstractTexture {
    private final List<TextureAtlasSprite> sprites;

    public TextureAtlas(List<TextureAtlasSprite> sprites) {
        this.sprites = sprites;
    }
}
