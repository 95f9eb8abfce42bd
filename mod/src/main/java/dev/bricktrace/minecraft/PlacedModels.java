package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Material;
import dev.bricktrace.core.PlacedModel;
import dev.bricktrace.core.Sprite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.texture.TextureAtlas;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.resources.Identifier;
import net.minecraft.world.level.block.RenderShape;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks the models that only a loader's API can read, such as those with connected textures, how each of their blocks
 * looks where it stands. Like the game's own meshing, it runs on any thread.
 */
final class PlacedModels {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final Identifier BLOCK_ATLAS =
            Identifier.fromNamespaceAndPath("minecraft", "textures/atlas/blocks.png");
    private static final Direction[] DIRECTIONS = Direction.values();
    private static final int ALL_SIDES = 63;

    private final ModelApi api;
    private final BlockModels blocks;
    private final AtlasSprites sprites;
    /** Each state's quads with nothing around it. Empty where the game's own way gives the same. */
    private final Map<BlockState, Optional<List<EmittedQuad>>> alone = new ConcurrentHashMap<>();

    private volatile boolean warned;

    private record Emitted(PlacedModels owner, BlockState state, List<EmittedQuad> quads) implements PlacedModel {
        @Override
        public Material describe(ToIntFunction<Sprite> textures) {
            List<Material.Quad> converted = quads.stream()
                    .map(quad -> owner.convert(state, quad, textures))
                    .toList();
            return owner.blocks.describe(state, List.of(new Material.Variant(converted, 1)), false, textures);
        }
    }

    /** On the game's thread. */
    PlacedModels(ModelApi api, BlockModels blocks, Minecraft minecraft) {
        this.api = api;
        this.blocks = blocks;
        sprites = new AtlasSprites((TextureAtlas) minecraft.getTextureManager().getTexture(BLOCK_ATLAS));
    }

    boolean covers(BlockState state) {
        return quadsAlone(state).isPresent();
    }

    /** How a state that this covers looks with nothing around it. */
    PlacedModel alone(BlockState state) {
        return new Emitted(this, state, quadsAlone(state).orElseThrow());
    }

    private Optional<List<EmittedQuad>> quadsAlone(BlockState state) {
        Optional<List<EmittedQuad>> known = alone.get(state);
        if (known == null) {
            known = Optional.ofNullable(state.getRenderShape() == RenderShape.MODEL ? probe(state) : null);
            alone.put(state, known);
        }
        return known;
    }

    /** One of the game's own models may hold a mod's, which then shows in the count of quads. */
    private @Nullable List<EmittedQuad> probe(BlockState state) {
        BlockStateModel model = blocks.model(state);
        List<EmittedQuad> quads = emit(BlockAndTintGetter.EMPTY, BlockPos.ZERO, state, 0);
        boolean plain = quads == null
                || model.getClass().getName().startsWith("net.minecraft.") && quads.size() == countQuads(model, state);
        return plain ? null : quads;
    }

    private static int countQuads(BlockStateModel model, BlockState state) {
        List<BlockStateModelPart> parts = new ArrayList<>();
        model.collectParts(new LegacyRandomSource(state.getSeed(BlockPos.ZERO)), parts);
        int count = 0;
        for (BlockStateModelPart part : parts) {
            count += part.getQuads(null).size()
                    + Stream.of(DIRECTIONS)
                            .mapToInt(side -> part.getQuads(side).size())
                            .sum();
        }
        return count;
    }

    /** Null for a block that this does not cover, that is buried, or whose model fails. */
    @Nullable
    PlacedModel at(BlockAndTintGetter level, BlockPos position, BlockState state) {
        List<EmittedQuad> plain = quadsAlone(state).orElse(null);
        if (plain == null) {
            return null;
        }
        int hidden = 0;
        for (Direction side : DIRECTIONS) {
            hidden |= level.getBlockState(position.relative(side)).isSolidRender() ? 1 << side.ordinal() : 0;
        }
        List<EmittedQuad> shown = hidden == ALL_SIDES ? null : emit(level, position, state, hidden);
        if (shown == null) {
            return null;
        }
        // Hidden sides keep their plain quads: a cube stays a cube, and blocks that look alike share a material.
        List<EmittedQuad> quads = new ArrayList<>();
        for (EmittedQuad quad : shown) {
            if (!isHidden(quad.cull(), hidden)) {
                quads.add(quad);
            }
        }
        for (EmittedQuad quad : plain) {
            if (isHidden(quad.cull(), hidden)) {
                quads.add(quad);
            }
        }
        return new Emitted(this, state, quads);
    }

    private static boolean isHidden(@Nullable Direction side, int hidden) {
        return side != null && (hidden >> side.ordinal() & 1) != 0;
    }

    private @Nullable List<EmittedQuad> emit(
            BlockAndTintGetter level, BlockPos position, BlockState state, int hidden) {
        try {
            return api.emit(blocks.model(state), level, position, state, side -> isHidden(side, hidden));
        } catch (RuntimeException | LinkageError e) {
            if (!warned) {
                warned = true;
                LOG.warn(
                        "The model of {} cannot be asked where it stands, so it and others like it are drawn plain",
                        state,
                        e);
            }
            return null;
        }
    }

    private Material.Quad convert(BlockState state, EmittedQuad quad, ToIntFunction<Sprite> textures) {
        AtlasSprites.Entry sprite = Objects.requireNonNull(quad.sprite(sprites), "a quad lies on no sprite");
        float[] positions = new float[12];
        float[] uvs = new float[8];
        for (int corner = 0; corner < 4; corner++) {
            int at = corner * EmittedQuad.CORNER_FLOATS;
            System.arraycopy(quad.corners(), at, positions, 3 * corner, 3);
            uvs[2 * corner] = sprite.localU(quad.corners()[at + 3]);
            uvs[2 * corner + 1] = sprite.localV(quad.corners()[at + 4]);
        }
        Material.Paint tint = blocks.paint(state, quad.tintIndex());
        return new Material.Quad(
                positions,
                uvs,
                textures.applyAsInt(sprite.sprite()),
                new Material.Paint(QuadWriter.multiply(tint.color(), quad.color()), tint.tint()),
                quad.cull() == null
                        ? Material.Side.NONE
                        : Material.Side.valueOf(quad.cull().name()),
                quad.emissive() ? 15 : 0);
    }
}
