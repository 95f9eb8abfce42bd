package net.minecraft.client.particle;

import net.minecraft.resources.Identifier;

public class SingleQuadParticle {
    public record Layer(Identifier textureAtlasLocation) {}
}
