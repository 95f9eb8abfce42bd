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
import java.util.function.Predicate;
import net.minecraft.client.Minecraft;
import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.model.Model;
import net.minecraft.client.model.geom.builders.UVPair;
import net.minecraft.client.particle.SingleQuadParticle;
import net.minecraft.client.renderer.OrderedSubmitNodeCollector;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.state.level.QuadParticleRenderState;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.renderer.texture.UvMapping;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.client.resources.model.geometry.ItemQuads;
import net.minecraft.core.Direction;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import org.joml.Matrix4f;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a renderer submits into an entity's quads. It stands behind a proxy, rather than implementing the game's
 * interface, so that it also hears of calls that a loader or a later game adds; any call that it does not know makes
 * the entity incomplete.
 */
final class QuadCollector implements InvocationHandler {
    private static final Direction[] DIRECTIONS = Direction.values();

    private final SubmitNodeCollector proxy = Overlays.proxy(this);
    private final EntitySprites sprites = new EntitySprites();
    private final ModelParts modelParts = new ModelParts();
    private final EntityQuads quads = new EntityQuads();
    private final @Nullable ModelApi api;
    private final Predicate<BlockState> isEmitted;
    /** The sprites of the current call, in the order in which they first came. */
    private final List<Object> sublayers = new ArrayList<>();

    private Mode mode = Mode.GLOWING;
    private boolean complete;
    private boolean overlaid;
    /** The last model, and where its layers begin, for a glint that comes after them. */
    private @Nullable Object lastModel;

    private int modelFirstQuad;
    private int modelFirstPart;

    /** How to read a renderer's calls. */
    enum Mode {
        /** Full block light means that it glows. */
        GLOWING,
        /** It has full block light because it burns, or stands in a light. */
        UNLIT,
        /** Unlit, and all in loose quads. */
        HAND
    }

    /** {@code isEmitted} tells the states whose quads only {@code api} can give. */
    QuadCollector(@Nullable ModelApi api, Predicate<BlockState> isEmitted) {
        this.api = api;
        this.isEmitted = isEmitted;
    }

    EntitySprites sprites() {
        return sprites;
    }

    /** The result lasts until the next call. */
    EntityQuads collect(Consumer<SubmitNodeCollector> renderer, Mode newMode) {
        quads.clear();
        mode = newMode;
        complete = true;
        overlaid = false;
        lastModel = null;
        renderer.accept(proxy);
        return quads;
    }

    /** Whether the quads are all that was submitted, apart from overlays. */
    boolean isComplete() {
        return complete;
    }

    boolean hasOverlays() {
        return overlaid;
    }

    @Override
    public Object invoke(Object self, Method method, Object[] arguments) throws Throwable {
        // The game's shorthands end in a call below. A loader's defaults would drop their meshes on the way.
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
            case "submitBlockModel", "submitMultiLayerBlockModel" -> block(arguments);
            case "submitMovingBlock" -> movingBlock(arguments);
            case "submitQuadParticleGroup" -> particles((QuadParticleRenderState) arguments[0]);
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
        EntitySprites.Style style = sprites.style((RenderType) arguments[3]);
        Model<Object> model = (Model<Object>) arguments[0];
        if (model != lastModel) {
            lastModel = model;
            modelFirstQuad = quads.quadCount();
            modelFirstPart = quads.partCount();
        }
        if (style.texture() == null) {
            complete &= style.glints();
            if (style.glints()) {
                quads.addGlint(modelFirstQuad, modelFirstPart);
            }
            return;
        }
        PoseStack pose = (PoseStack) arguments[2];
        int light = (int) arguments[4];
        int tint = (int) arguments[6];
        Shade shade = shade(arguments[5], arguments[8], style.glints()).with(style.glows(), false);
        UvMapping mapping = (UvMapping) arguments[7];
        Sprite mapped = mapping == null ? null : EntitySprites.of(mapping);
        EntitySprites.Source source =
                mapped == null ? sprites.source(style.texture()) : new EntitySprites.Source(mapped, null);
        boolean wraps = mapping != null && mapped == null;
        model.setupAnim(arguments[1]);
        if (mode != Mode.HAND
                && !wraps
                && source.sprite() != null
                && EntityMaterial.opacityOf(tint) > 0
                && modelParts.add(
                        model.root(),
                        pose,
                        quads,
                        shade.material(source.sprite(), tint, light),
                        QuadWriter.multiply(tint, shade.tint()))) {
            return;
        }
        QuadWriter writer = new QuadWriter(quads, source, shade);
        model.renderToBuffer(pose, wraps ? mapping.wrap(writer) : writer, light, (int) arguments[5], tint);
        complete &= writer.finish();
    }

    /** Pose, type, renderer. */
    private void custom(Object[] arguments) {
        EntitySprites.Style style = sprites.style((RenderType) arguments[1]);
        complete &= style.texture() != null;
        if (style.texture() != null) {
            Shade shade = Shade.plain(glowsFrom()).with(style.glows(), style.glints());
            QuadWriter writer = new QuadWriter(quads, sprites.source(style.texture()), shade);
            ((SubmitNodeCollector.CustomGeometryRenderer) arguments[2])
                    .render(((PoseStack) arguments[0]).last(), writer);
            complete &= writer.finish();
        }
    }

    private void particles(QuadParticleRenderState group) {
        quads.markScattered();
        for (SingleQuadParticle.Layer layer : group.layers()) {
            QuadWriter writer =
                    new QuadWriter(quads, sprites.source(layer.textureAtlasLocation()), Shade.plain(glowsFrom()));
            group.buildLayer(layer, writer);
            complete &= writer.finish();
        }
    }

    /** Pose, context, light, overlay, outline, tints, quads, a mesh if it is Fabric's call, foil. */
    private void item(Object[] arguments) {
        boolean glints = arguments[arguments.length - 1] != ItemStackRenderState.FoilType.NONE;
        Baked baked = new Baked(
                (PoseStack) arguments[0], tints(arguments[5]), shade(arguments[3], arguments[4], glints), (int)
                        arguments[2]);
        baked.addAll(((ItemQuads) arguments[6]).all());
        baked.addMeshes(arguments);
    }

    /** The game's call and the loaders' begin with the pose, and end with tints, light, overlay and outline. */
    private void block(Object[] arguments) {
        int last = arguments.length - 1;
        Baked baked = new Baked(
                (PoseStack) arguments[0],
                tints(arguments[last - 3]),
                shade(arguments[last - 1], arguments[last], false),
                (int) arguments[last - 2]);
        for (Object argument : arguments) {
            if (argument instanceof List<?> parts) {
                baked.addParts(parts);
            }
        }
        baked.addMeshes(arguments);
    }

    /** Pose, state, outline. */
    private void movingBlock(Object[] arguments) {
        Minecraft minecraft = Minecraft.getInstance();
        MovingBlockRenderState moving = (MovingBlockRenderState) arguments[1];
        BlockState state = moving.blockState;
        BlockStateModel model =
                minecraft.getModelManager().getBlockStateModelSet().get(state);
        IntUnaryOperator tints = index -> {
            BlockTintSource source = minecraft.getBlockColors().getTintSource(state, index);
            return source == null ? -1 : source.colorInWorld(state, moving, moving.blockPos);
        };
        complete &= (int) arguments[2] == 0;
        Baked baked = new Baked(
                (PoseStack) arguments[0],
                tints,
                Shade.plain(state.getLightEmission() > 0 ? Shade.ALWAYS : Shade.NEVER),
                0);
        if (isEmitted.test(state)) {
            api.emit(model, moving, moving.blockPos, state, _ -> false).forEach(baked::add);
        } else {
            List<BlockStateModelPart> parts = new ArrayList<>();
            model.collectParts(new LegacyRandomSource(state.getSeed(moving.randomSeedPos)), parts);
            baked.addParts(parts);
        }
    }

    private int glowsFrom() {
        return mode == Mode.GLOWING ? Shade.FULL_LIGHT : Shade.NEVER;
    }

    /** Only the game can draw an outline. */
    private Shade shade(Object overlay, Object outline, boolean glints) {
        complete &= (int) outline == 0;
        return Shade.of(glowsFrom(), (int) overlay, glints);
    }

    private static IntUnaryOperator tints(Object layers) {
        int[] colors = (int[]) layers;
        return index -> index < colors.length ? colors[index] : -1;
    }

    /** Takes the ready-made quads of one call. */
    private final class Baked {
        private final Matrix4f pose;
        private final IntUnaryOperator tints;
        private final Shade shade;
        private final int light;
        private final Vector3f at = new Vector3f();

        Baked(PoseStack pose, IntUnaryOperator tints, Shade shade, int light) {
            this.pose = pose.last().pose();
            this.tints = tints;
            this.shade = shade;
            this.light = light;
        }

        void addParts(List<?> parts) {
            for (Object part : parts) {
                for (Direction direction : DIRECTIONS) {
                    addAll(((BlockStateModelPart) part).getQuads(direction));
                }
                addAll(((BlockStateModelPart) part).getQuads(null));
            }
        }

        void addMeshes(Object[] arguments) {
            for (int i = 0; api != null && i < arguments.length; i++) {
                api.forEachQuad(arguments[i], this::add);
            }
        }

        void addAll(List<BakedQuad> baked) {
            BakedQuad.MaterialInfo before = null;
            EntityMaterial material = null;
            for (BakedQuad quad : baked) {
                BakedQuad.MaterialInfo info = quad.materialInfo();
                TextureAtlasSprite sprite = info.sprite();
                int color = tint(info.tintIndex());
                if (info != before) {
                    useSublayerOf(sprite);
                    material = shade.with(info.lightEmission() > 0, false)
                            .material(EntitySprites.of(sprite), color, light);
                    before = info;
                }
                for (int corner = 0; corner < 4; corner++) {
                    pose.transformPosition(quad.position(corner), at);
                    float u =
                            BlockModels.inSprite(UVPair.unpackU(quad.packedUV(corner)), sprite.getU0(), sprite.getU1());
                    float v =
                            BlockModels.inSprite(UVPair.unpackV(quad.packedUV(corner)), sprite.getV0(), sprite.getV1());
                    quads.corner(at.x, at.y, at.z, u, v, material, QuadWriter.multiply(color, shade.tint()));
                }
            }
        }

        void add(EmittedQuad quad) {
            EntitySprites.Source source = sprites.source(quad.atlas());
            float[] corners = quad.corners().clone();
            for (int i = 0; i < corners.length; i += EmittedQuad.CORNER_FLOATS) {
                pose.transformPosition(corners[i], corners[i + 1], corners[i + 2], at);
                corners[i] = at.x;
                corners[i + 1] = at.y;
                corners[i + 2] = at.z;
            }
            useSublayerOf(source.atlas() == null ? source : quad.sprite(source.atlas()));
            QuadWriter writer = new QuadWriter(quads, source, shade.with(quad.emissive(), quad.glints()));
            writer.add(corners, QuadWriter.multiply(quad.color(), tint(quad.tintIndex())), light);
            complete &= writer.finish();
        }

        private int tint(int index) {
            return index < 0 ? -1 : tints.applyAsInt(index) | 0xff000000;
        }

        private void useSublayerOf(@Nullable Object sprite) {
            if (!sublayers.contains(sprite)) {
                sublayers.add(sprite);
            }
            quads.useSublayer(sublayers.indexOf(sprite));
        }
    }
}
