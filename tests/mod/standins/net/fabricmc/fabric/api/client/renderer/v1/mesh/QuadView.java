package net.fabricmc.fabric.api.client.renderer.v1.mesh;

import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.core.Direction;

public interface QuadView {
    float x(int corner);

    float y(int corner);

    float z(int corner);

    float u(int corner);

    float v(int corner);

    int color(int corner);

    Direction cullFace();

    QuadAtlas atlas();

    boolean emissive();

    ItemStackRenderState.FoilType foilType();

    int tintIndex();
}
