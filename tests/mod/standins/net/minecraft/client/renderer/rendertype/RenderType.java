package net.minecraft.client.renderer.rendertype;

import java.util.Map;
import net.minecraft.resources.Identifier;

public class RenderType {
    protected final String name;
    private final RenderSetup state;

    private record RenderSetup(Map<String, TextureBinding> textures) {}

    private record TextureBinding(Identifier location) {}

    public RenderType(String name, Identifier texture) {
        this.name = name;
        state = new RenderSetup(Map.of("Sampler0", new TextureBinding(texture)));
    }
}
