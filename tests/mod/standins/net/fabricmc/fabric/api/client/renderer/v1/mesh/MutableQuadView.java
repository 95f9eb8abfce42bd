package net.fabricmc.fabric.api.client.renderer.v1.mesh;

public interface MutableQuadView extends QuadView {}
