package dev.bricktrace.host;

import java.util.ArrayList;
import java.util.List;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MutableQuadView;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.QuadAtlas;
import net.minecraft.client.model.geom.builders.UVPair;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.core.Direction;
import net.minecraft.util.RandomSource;

/** A quad as Fabric's renderer API shows it: with coordinates in the atlas, and no word of its sprite. */
public record FabricQuad(BakedQuad quad, Direction cullFace, TextureAtlasSprite sprite) implements MutableQuadView {
    public static List<FabricQuad> of(BlockStateModel model, RandomSource random) {
        List<BlockStateModelPart> parts = new ArrayList<>();
        model.collectParts(random, parts);
        List<Direction> sides = new ArrayList<>(List.of(Direction.values()));
        sides.add(null);
        List<FabricQuad> quads = new ArrayList<>();
        for (BlockStateModelPart part : parts) {
            sides.forEach(side -> part.getQuads(side)
                    .forEach(quad -> quads.add(
                            new FabricQuad(quad, side, quad.materialInfo().sprite()))));
        }
        return quads;
    }

    @Override
    public float u(int corner) {
        return UVPair.unpackU(quad.packedUV(corner))
                - quad.materialInfo().sprite().getU0()
                + sprite.getU0();
    }

    @Override
    public float v(int corner) {
        return UVPair.unpackV(quad.packedUV(corner));
    }

    @Override
    public float x(int corner) {
        return quad.position(corner).x();
    }

    @Override
    public float y(int corner) {
        return quad.position(corner).y();
    }

    @Override
    public float z(int corner) {
        return quad.position(corner).z();
    }

    @Override
    public int color(int corner) {
        return -1;
    }

    @Override
    public QuadAtlas atlas() {
        return QuadAtlas.BLOCK;
    }

    @Override
    public boolean emissive() {
        return false;
    }

    @Override
    public ItemStackRenderState.FoilType foilType() {
        return null;
    }

    @Override
    public int tintIndex() {
        return quad.materialInfo().tintIndex();
    }
}
