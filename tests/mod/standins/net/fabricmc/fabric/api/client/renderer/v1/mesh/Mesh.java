package net.fabricmc.fabric.api.client.renderer.v1.mesh;

public interface Mesh extends MeshView {}
