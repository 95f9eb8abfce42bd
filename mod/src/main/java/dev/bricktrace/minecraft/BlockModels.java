package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.core.Surfaces;
import dev.bricktrace.core.VariantProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import net.minecraft.client.Minecraft;
import net.minecraft.client.color.block.BlockColors;
import net.minecraft.client.model.geom.builders.UVPair;
import net.minecraft.client.renderer.block.BlockStateModelSet;
import net.minecraft.client.renderer.block.FluidModel;
import net.minecraft.client.renderer.block.FluidStateModelSet;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.chunk.ChunkSectionLayer;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.core.registries.BuiltInRegistries;
import net.minecraft.resources.Identifier;
import net.minecraft.server.packs.resources.ResourceManager;
import net.minecraft.world.level.block.LeavesBlock;
import net.minecraft.world.level.block.RenderShape;
import net.minecraft.world.level.block.Rotation;
import net.minecraft.world.level.block.VegetationBlock;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import net.minecraft.world.level.material.FlowingFluid;
import net.minecraft.world.level.material.FluidState;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3fc;

/** Describes block states from the game's baked models. Like the game's own meshing, it runs on any thread. */
final class BlockModels {
    /** A plant's offset takes one of 16 values on each axis, so this many places show the extremes. */
    private static final int OFFSET_PROBES = 256;

    private static final int FULL_FLUID = 8;

    private final BlockStateModelSet blocks;
    private final FluidStateModelSet fluids;
    private final BlockColors colors;
    private final ResourceManager resources;

    BlockModels(Minecraft minecraft) {
        blocks = minecraft.getModelManager().getBlockStateModelSet();
        fluids = minecraft.getModelManager().getFluidStateModelSet();
        colors = minecraft.getBlockColors();
        resources = minecraft.getResourceManager();
    }

    /** A reload of resources ends with a new set of models. */
    boolean areCurrent(Minecraft minecraft) {
        return blocks == minecraft.getModelManager().getBlockStateModelSet();
    }

    BlockStateModel model(BlockState state) {
        return blocks.get(state);
    }

    private ToIntFunction<TextureAtlasSprite> ofAtlas(ToIntFunction<Sprite> textures) {
        return sprite -> textures.applyAsInt(new AtlasSprite(sprite.contents(), resources));
    }

    Material describe(BlockState state, ToIntFunction<Sprite> textures) {
        ToIntFunction<TextureAtlasSprite> texture = ofAtlas(textures);
        VariantProbe.Result<List<BlockStateModelPart>> looks = state.getRenderShape() == RenderShape.MODEL
                ? VariantProbe.enumerate(probe -> parts(blocks.get(state), probe))
                : new VariantProbe.Result<>(List.of(), false);
        List<Material.Variant> variants = looks.looks().stream()
                .map(look -> new Material.Variant(quads(state, look.look(), texture), look.weight()))
                .toList();
        return describe(state, variants, looks.multipart(), textures);
    }

    @SuppressWarnings("deprecation") // isSolid is what the game's own fluids go by.
    Material describe(
            BlockState state, List<Material.Variant> variants, boolean multipart, ToIntFunction<Sprite> textures) {
        Identifier name = BuiltInRegistries.BLOCK.getKey(state.getBlock());
        boolean leaves = state.getBlock() instanceof LeavesBlock;
        // The library knows the game's own plants by name.
        boolean plant = leaves || state.getBlock() instanceof VegetationBlock;
        // Leaves hide each other only with the game's fast graphics, in which they are also opaque.
        int cullSides = leaves ? 0 : sidesHiddenByItsKind(state);
        return new Material(
                variants,
                multipart,
                offset(state),
                Surfaces.of(name.getPath(), plant && !"minecraft".equals(name.getNamespace())),
                Math.clamp(state.getLightEmission(), 0, 15),
                cullSides != 0 ? name.hashCode() | 1 : 0,
                state.isSolid(),
                fluid(state, ofAtlas(textures)),
                cullSides);
    }

    /** The neighbour is turned round, so that a pane meets one that reaches back to it. */
    private static int sidesHiddenByItsKind(BlockState state) {
        BlockState facing = state.rotate(Rotation.CLOCKWISE_180);
        int sides = 0;
        for (Direction side : Direction.values()) {
            sides |= state.skipRendering(facing, side)
                    ? 1 << Material.Side.valueOf(side.name()).ordinal() - 1
                    : 0;
        }
        return sides;
    }

    Material.Paint paint(BlockState state, int tintIndex) {
        return Tints.of(tintIndex < 0 ? null : colors.getTintSource(state, tintIndex), state);
    }

    private static List<BlockStateModelPart> parts(BlockStateModel model, VariantProbe probe) {
        List<BlockStateModelPart> parts = new ArrayList<>();
        model.collectParts(
                new LegacyRandomSource(0) {
                    @Override
                    public int nextInt(int bound) {
                        return probe.nextInt(bound);
                    }

                    @Override
                    public long nextLong() {
                        return probe.nextLong();
                    }
                },
                parts);
        return parts;
    }

    /** In the order in which the game draws them, which decides between quads in one plane. */
    private List<Material.Quad> quads(
            BlockState state, List<BlockStateModelPart> parts, ToIntFunction<TextureAtlasSprite> texture) {
        List<Material.Quad> quads = new ArrayList<>();
        for (BlockStateModelPart part : parts) {
            for (Direction direction : Direction.values()) {
                Material.Side side = Material.Side.valueOf(direction.name());
                part.getQuads(direction).forEach(quad -> quads.add(quad(state, quad, side, texture)));
            }
            part.getQuads(null).forEach(quad -> quads.add(quad(state, quad, Material.Side.NONE, texture)));
        }
        return quads;
    }

    private Material.Quad quad(
            BlockState state, BakedQuad quad, Material.Side cull, ToIntFunction<TextureAtlasSprite> texture) {
        BakedQuad.MaterialInfo info = quad.materialInfo();
        TextureAtlasSprite sprite = info.sprite();
        float[] positions = new float[12];
        float[] uvs = new float[8];
        for (int corner = 0; corner < 4; corner++) {
            Vector3fc position = quad.position(corner);
            for (int axis = 0; axis < 3; axis++) {
                positions[corner * 3 + axis] = position.get(axis);
            }
            uvs[corner * 2] = inSprite(UVPair.unpackU(quad.packedUV(corner)), sprite.getU0(), sprite.getU1());
            uvs[corner * 2 + 1] = inSprite(UVPair.unpackV(quad.packedUV(corner)), sprite.getV0(), sprite.getV1());
        }
        Material.Paint paint = paint(state, info.tintIndex());
        return new Material.Quad(positions, uvs, texture.applyAsInt(sprite), paint, cull, info.lightEmission());
    }

    /** Rounds away what the atlas's coordinates lost, so that the library still knows a plain cube when it sees one. */
    static float inSprite(float coordinate, float start, float end) {
        return Math.round((coordinate - start) / (end - start) * 4096) / 4096f;
    }

    private static Material.Offset offset(BlockState state) {
        if (!state.hasOffsetFunction()) {
            return Material.Offset.NONE;
        }
        double horizontal = 0;
        double vertical = 0;
        for (int i = 0; i < OFFSET_PROBES; i++) {
            Vec3 offset = state.getOffset(new BlockPos(i, 0, 0));
            horizontal = Math.max(horizontal, Math.abs(offset.x));
            vertical = Math.max(vertical, -offset.y);
        }
        return new Material.Offset((float) Math.min(horizontal, 0.5), (float) Math.min(vertical, 0.5));
    }

    private Material.Fluid fluid(BlockState state, ToIntFunction<TextureAtlasSprite> texture) {
        FluidState fluid = state.getFluidState();
        if (fluid.isEmpty()) {
            return Material.Fluid.NONE;
        }
        FluidModel model = fluids.get(fluid);
        // The library's lava glows, so a modded fluid that is opaque but dark is closer to its water.
        boolean lava = model.layer() != ChunkSectionLayer.TRANSLUCENT
                && fluid.createLegacyBlock().getLightEmission() > 0;
        boolean falling = !fluid.isSource() && fluid.getValueOrElse(FlowingFluid.FALLING, false);
        int level = FULL_FLUID - Math.clamp(fluid.getAmount(), 1, FULL_FLUID) + (falling ? FULL_FLUID : 0);
        return new Material.Fluid(
                lava ? Material.FluidKind.LAVA : Material.FluidKind.WATER,
                level,
                texture.applyAsInt(model.stillMaterial().sprite()),
                texture.applyAsInt(model.flowingMaterial().sprite()),
                Tints.of(model.tintSource(), state));
    }
}
