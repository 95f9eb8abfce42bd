package net.fabricmc.fabric.api.client.renderer.v1;

import java.util.function.Consumer;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MutableQuadView;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadEmitter;

public interface Renderer {
    static Renderer get() {
        return consumer -> quad -> consumer.accept((MutableQuadView) quad);
    }

    QuadEmitter quadEmitter(Consumer<? super MutableQuadView> consumer);
}
