package dev.bricktrace.game;

import dev.bricktrace.host.Walker;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.state.level.FirstPersonHandsAndItemsRenderState;
import org.joml.Matrix4f;

/** What the player holds. */
final class Hands {
    private Hands() {}

    /** A cube of a fifth of a block, with its near face 0.7 blocks straight ahead. */
    static FirstPersonHandsAndItemsRenderState holding(String texture) {
        RenderType type = Walker.type("entity_solid", texture);
        return new FirstPersonHandsAndItemsRenderState((pose, to) -> to.submitCustomGeometry(
                pose,
                type,
                (at, vertices) -> Walker.cube(
                        new Matrix4f(at.pose()).translate(0, 0, -0.8f).scale(0.1f), vertices, -1, 240)));
    }
}
