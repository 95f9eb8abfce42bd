package net.minecraft.client.resources.model.geometry;

import java.util.List;

public record ItemQuads(List<BakedQuad> all) {}
