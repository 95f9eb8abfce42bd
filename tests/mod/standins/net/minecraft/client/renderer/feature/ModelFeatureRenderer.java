package net.minecraft.client.renderer.feature;

public class ModelFeatureRenderer {
    public record CrumblingOverlay() {}
}
