package dev.bricktrace.minecraft;

import com.mojang.blaze3d.vertex.PoseStack;
import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.EntityQuads;
import dev.bricktrace.core.Sprite;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.MeshView;
import net.minecraft.client.Minecraft;
import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.model.Model;
import net.minecraft.client.model.geom.builders.UVPair;
import net.minecraft.client.renderer.OrderedSubmitNodeCollector;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.renderer.texture.UvMapping;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.client.resources.model.geometry.ItemQuads;
import net.minecraft.core.Direction;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import org.joml.Vector3f;

/**
 * Turns what a renderer submits into a figure. It stands behind a proxy, rather than implementing the game's interface,
 * so that it also hears of calls that Fabric or a later game adds; any call that it does not know makes the figure
 * incomplete.
 */
final class QuadCollector implements InvocationHandler {
    /** An overlay is a column, which whitens, and above that a row, which below this one reddens. */
    private static final int FIRST_UNHURT_ROW = 8;

    private static final int HURT_TINT = 0xffff8080;
    /** Block light 15, which renderers give to what glows. */
    private static final int FULL_BLOCK_LIGHT = 240;

    private final SubmitNodeCollector proxy = Overlays.proxy(this);
    private final EntitySprites sprites = new EntitySprites();
    private final EntityQuads quads = new EntityQuads();
    /** Those of the current call, in the order in which they first came. */
    private final List<TextureAtlasSprite> sublayers = new ArrayList<>();

    private boolean complete;
    private boolean overlaid;

    /** How one call's quads are lit and tinted. */
    private record Shade(boolean glows, int tint) {}

    /** The figure lasts until the next call. */
    EntityQuads collect(Consumer<SubmitNodeCollector> renderer) {
        quads.clear();
        complete = true;
        overlaid = false;
        renderer.accept(proxy);
        return quads;
    }

    /** Whether the figure is all that was submitted, apart from labels. */
    boolean isComplete() {
        return complete;
    }

    boolean hasOverlays() {
        return overlaid;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
        // The game's shorthands end in a call below. Fabric's defaults would drop their meshes on the way.
        if (method.isDefault() && method.getDeclaringClass() == OrderedSubmitNodeCollector.class) {
            return InvocationHandler.invokeDefault(self, method, arguments);
        }
        quads.nextLayer();
        sublayers.clear();
        switch (method.getName()) {
            case "order" -> {
                return self;
            }
            // The round shadow gives way to the traced one.
            case "submitShadow" -> {}
            case "submitModel" -> model(arguments);
            case "submitCustomGeometry" -> custom(arguments);
            case "submitItem" -> item(arguments);
            case "submitBlockModel" -> block(arguments);
            case "submitMovingBlock" -> movingBlock(arguments);
            default -> {
                overlaid |= Overlays.includes(method);
                complete &= Overlays.includes(method);
            }
        }
        return null;
    }

    /** Model, state, pose, type, light, overlay, tint, mapping, outline. */
    @SuppressWarnings("unchecked")
    private void model(Object[] arguments) {
        EntitySprites.Style style = style(arguments[3]);
        if (style.texture() == null) {
            return;
        }
        Shade shade = shade(arguments[4], arguments[5], arguments[8]);
        Object mapping = arguments[7];
        Sprite sprite =
                mapping instanceof TextureAtlasSprite own ? EntitySprites.of(own) : EntitySprites.of(style.texture());
        QuadWriter writer = new QuadWriter(quads, new EntityMaterial(sprite, shade.glows), shade.tint);
        Model<Object> model = (Model<Object>) arguments[0];
        model.setupAnim(arguments[1]);
        model.renderToBuffer(
                (PoseStack) arguments[2],
                mapping == null || mapping instanceof TextureAtlasSprite ? writer : ((UvMapping) mapping).wrap(writer),
                (int) arguments[4],
                (int) arguments[5],
                (int) arguments[6]);
        complete &= writer.finish();
    }

    /** Pose, type, renderer. */
    private void custom(Object[] arguments) {
        EntitySprites.Style style = style(arguments[1]);
        if (style.texture() != null) {
            EntityMaterial material = new EntityMaterial(EntitySprites.of(style.texture()), false);
            QuadWriter writer = new QuadWriter(quads, material, -1);
            ((SubmitNodeCollector.CustomGeometryRenderer) arguments[2])
                    .render(((PoseStack) arguments[0]).last(), writer);
            complete &= writer.finish();
        }
    }

    /** Pose, context, light, overlay, outline, tints, quads, Fabric's mesh if it is Fabric's call, foil. */
    private void item(Object[] arguments) {
        complete &= arguments[arguments.length - 1] == ItemStackRenderState.FoilType.NONE && !hasMesh(arguments);
        Shade shade = shade(arguments[2], arguments[3], arguments[4]);
        quads((PoseStack) arguments[0], ((ItemQuads) arguments[6]).all(), tints(arguments[5]), shade);
    }

    /** The game's call and Fabric's both begin with the pose, and end with tints, light, overlay and outline. */
    @SuppressWarnings("unchecked")
    private void block(Object[] arguments) {
        int last = arguments.length - 1;
        complete &= !hasMesh(arguments);
        Object parts = arguments[2] instanceof List ? arguments[2] : arguments[3];
        Shade shade = shade(arguments[last - 2], arguments[last - 1], arguments[last]);
        parts((PoseStack) arguments[0], (List<BlockStateModelPart>) parts, tints(arguments[last - 3]), shade);
    }

    /** Pose, state, outline. */
    private void movingBlock(Object[] arguments) {
        Minecraft minecraft = Minecraft.getInstance();
        MovingBlockRenderState moving = (MovingBlockRenderState) arguments[1];
        BlockState state = moving.blockState;
        List<BlockStateModelPart> parts = new ArrayList<>();
        minecraft
                .getModelManager()
                .getBlockStateModelSet()
                .get(state)
                .collectParts(new LegacyRandomSource(state.getSeed(moving.randomSeedPos)), parts);
        IntUnaryOperator tints = index -> {
            BlockTintSource source = minecraft.getBlockColors().getTintSource(state, index);
            return source == null ? -1 : source.colorInWorld(state, moving, moving.blockPos);
        };
        complete &= (int) arguments[2] == 0;
        parts((PoseStack) arguments[0], parts, tints, new Shade(state.getLightEmission() > 0, -1));
    }

    private EntitySprites.Style style(Object type) {
        EntitySprites.Style style = sprites.style((RenderType) type);
        complete &= style.texture() != null && !style.glints();
        return style;
    }

    /** Only the game can draw an outline, or the white flash of a fuse. */
    private Shade shade(Object light, Object overlay, Object outline) {
        complete &= (int) outline == 0 && ((int) overlay & 0xffff) == 0;
        boolean hurt = (int) overlay >>> 16 < FIRST_UNHURT_ROW;
        return new Shade(((int) light & 0xffff) >= FULL_BLOCK_LIGHT, hurt ? HURT_TINT : -1);
    }

    private static boolean hasMesh(Object[] arguments) {
        for (Object argument : arguments) {
            if (argument instanceof MeshView mesh && mesh.size() > 0) {
                return true;
            }
        }
        return false;
    }

    private static IntUnaryOperator tints(Object layers) {
        int[] colors = (int[]) layers;
        return index -> index < colors.length ? colors[index] : -1;
    }

    private void parts(PoseStack pose, List<BlockStateModelPart> parts, IntUnaryOperator tints, Shade shade) {
        for (BlockStateModelPart part : parts) {
            for (Direction direction : Direction.values()) {
                quads(pose, part.getQuads(direction), tints, shade);
            }
            quads(pose, part.getQuads(null), tints, shade);
        }
    }

    private void quads(PoseStack pose, List<BakedQuad> baked, IntUnaryOperator tints, Shade shade) {
        Vector3f at = new Vector3f();
        for (BakedQuad quad : baked) {
            BakedQuad.MaterialInfo info = quad.materialInfo();
            TextureAtlasSprite sprite = info.sprite();
            if (!sublayers.contains(sprite)) {
                sublayers.add(sprite);
            }
            quads.useSublayer(sublayers.indexOf(sprite));
            EntityMaterial material =
                    new EntityMaterial(EntitySprites.of(sprite), shade.glows || info.lightEmission() > 0);
            int tint = info.tintIndex() < 0 ? -1 : tints.applyAsInt(info.tintIndex()) | 0xff000000;
            int color = QuadWriter.multiply(tint, shade.tint);
            for (int corner = 0; corner < 4; corner++) {
                pose.last().pose().transformPosition(quad.position(corner), at);
                float u = BlockModels.inSprite(UVPair.unpackU(quad.packedUV(corner)), sprite.getU0(), sprite.getU1());
                float v = BlockModels.inSprite(UVPair.unpackV(quad.packedUV(corner)), sprite.getV0(), sprite.getV1());
                quads.corner(at.x, at.y, at.z, u, v, material, color);
            }
        }
    }
}
