package net.minecraft.client.renderer.texture;

import java.util.HashMap;
import java.util.Map;
import net.minecraft.resources.Identifier;

public class TextureManager {
    private final Map<Identifier, AbstractTexture> textures = new HashMap<>();

    public void register(Identifier name, AbstractTexture texture) {
        textures.put(name, texture);
    }

    public AbstractTexture getTexture(Identifier name) {
        return textures.computeIfAbsent(name, _ -> new AbstractTexture());
    }
}
