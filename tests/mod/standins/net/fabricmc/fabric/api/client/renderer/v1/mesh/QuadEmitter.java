package net.fabricmc.fabric.api.client.renderer.v1.mesh;

/** The real one is filled in and then emitted. The mod only hands it on. */
public interface QuadEmitter {
    void emit(QuadView quad);
}
