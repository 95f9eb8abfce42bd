package net.fabricmc.fabric.api.client.renderer.v1.mesh;

import java.util.function.Consumer;

public interface MeshView {
    void forEach(Consumer<? super QuadView> action);
}
