package dev.bricktrace.host;

import com.google.gson.Gson;
import com.mojang.blaze3d.platform.NativeImage;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.model.geom.builders.UVPair;
import net.minecraft.client.renderer.BiomeColors;
import net.minecraft.client.renderer.block.BlockStateModelSet;
import net.minecraft.client.renderer.block.FluidModel;
import net.minecraft.client.renderer.block.FluidStateModelSet;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.block.dispatch.SingleVariant;
import net.minecraft.client.renderer.chunk.ChunkSectionLayer;
import net.minecraft.client.renderer.texture.SpriteContents;
import net.minecraft.client.renderer.texture.TextureAtlas;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.resources.metadata.animation.AnimationMetadataSection;
import net.minecraft.client.resources.model.ModelManager;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.client.resources.model.sprite.Material;
import net.minecraft.core.Direction;
import net.minecraft.resources.Identifier;
import net.minecraft.server.packs.resources.Resource;
import net.minecraft.server.packs.resources.ResourceManager;
import net.minecraft.server.packs.resources.ResourceMetadata;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.block.state.BlockState;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Generated textures for {@link Blocks}, which can be baked as the game would, or written out as a resource pack. */
public final class Pack implements ResourceManager {
    public static final int FRAME_TICKS = 5;
    public static final int RED = 0xffe01010;
    /** The game's colours, which are also what the programs give a schematic. */
    public static final Biome PLAINS = new Biome(0x91bd59, 0x77ab2f, 0xa36d46, 0x3f76e4);

    public static final Identifier ATLAS = new Identifier("minecraft", "textures/atlas/blocks.png");

    private static final int SIDE = 16;
    /** The game's atlas is a power of two, and pads its sprites. */
    private static final float ATLAS_SIDE = 1024;

    private static final int PADDING = 4;

    /** For each direction: its normal, and the axes along which its texture runs right and down. */
    private static final Map<Direction, List<Vector3fc>> FACES = Map.of(
            Direction.DOWN,
            axes(0, -1, 0, 1, 0, 0, 0, 0, -1),
            Direction.UP,
            axes(0, 1, 0, 1, 0, 0, 0, 0, 1),
            Direction.NORTH,
            axes(0, 0, -1, -1, 0, 0, 0, -1, 0),
            Direction.SOUTH,
            axes(0, 0, 1, 1, 0, 0, 0, -1, 0),
            Direction.WEST,
            axes(-1, 0, 0, 0, 0, 1, 0, -1, 0),
            Direction.EAST,
            axes(1, 0, 0, 0, 0, -1, 0, -1, 0));

    /** Runs before a model gives its parts, on the thread that asks. */
    public volatile Consumer<BlockState> onModelUse = _ -> {};

    private final Map<String, BufferedImage> images = new LinkedHashMap<>();
    private final Map<String, byte[]> damaged = new HashMap<>();
    private final Map<String, TextureAtlasSprite> sprites = new HashMap<>();

    public Pack() {
        paint("stone", 1, speckled(0xff8c8c8c));
        paint("red", 1, (_, _) -> RED);
        paint("granite", 1, speckled(0xffa8705c));
        paint("grass_block", 1, speckled(0xffc0c0c0));
        // Darker towards one corner, so that a turned or mirrored face shows.
        paint("oak_planks", 1, (x, y) -> 0xffc09858 - 0x030302 * x - 0x020202 * y - (y % 4 == 3 ? 0x302820 : 0));
        paint("oak_planks_n", 1, (_, y) -> y % 4 == 2 ? 0xff80d0ff : 0xff8080ff);
        paint("oak_planks_s", 1, (x, _) -> x < 8 ? 0xffc00a00 : 0xff200a00);
        IntBinaryOperator leaves = (x, y) ->
                (x / 2 * 7 + y / 2 * 3) % 5 < 2 ? 0 : speckled(0xffb0b0b0).applyAsInt(x, y);
        paint("oak_leaves", 1, leaves);
        paint("birch_leaves", 1, leaves);
        paint("glass", 1, (x, y) -> x % 15 == 0 || y % 15 == 0 ? 0xffd0e8f0 : 0);
        paint("iron_block", 1, speckled(0xffe8e8e8));
        paint("sea_lantern", 2, (_, y) -> y < SIDE ? 0xffd0fff0 : 0xffffd090);
        paint("water_still", 1, (_, _) -> 0xb4d0d0d0);
        paint("water_flow", 1, (_, _) -> 0xb4c0c0c0);
        paint("rain", 1, (x, y) -> x == 5 && y < 8 ? RED : 0);
        paint("snow", 1, (x, y) -> x % 8 == 0 && y % 4 == 0 ? -1 : 0);
        paint("lava_still", 1, speckled(0xffff8020));
        paint("lava_flow", 1, speckled(0xfff07020));
    }

    private static List<Vector3fc> axes(float... values) {
        return IntStream.of(0, 3, 6)
                .<Vector3fc>mapToObj(at -> new Vector3f(values[at], values[at + 1], values[at + 2]))
                .toList();
    }

    private static IntBinaryOperator speckled(int argb) {
        return (x, y) -> argb - 0x010101 * ((x * 73 + y * 151 + x * y * 11) % 29);
    }

    /** Sets a texture from a function of X and Y that gives ARGB. */
    public Pack paint(String name, int frames, IntBinaryOperator pixels) {
        images.put(name, image(SIDE, SIDE * frames, pixels));
        return this;
    }

    public Pack damage(String name) {
        damaged.put(name, new byte[] {1, 2, 3});
        return this;
    }

    private static BufferedImage image(int width, int height, IntBinaryOperator pixels) {
        BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < width * height; i++) {
            image.setRGB(i % width, i / width, pixels.applyAsInt(i % width, i / width));
        }
        return image;
    }

    private static byte[] png(BufferedImage image) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    @Override
    public Optional<Resource> getResource(Identifier file) {
        String name = file.getPath().replaceAll("^textures/(?:block|entity|environment)/(.*)\\.png$|.*", "$1");
        return Optional.ofNullable(images.get(name))
                .map(image -> new Resource(
                        damaged.getOrDefault(name, png(image)),
                        ResourceMetadata.of(
                                Optional.of(new AnimationMetadataSection(Optional.empty(), FRAME_TICKS, false))
                                        .filter(_ -> image.getHeight() > SIDE))));
    }

    public ModelManager bake() {
        images.forEach((name, image) -> {
            float u = (sprites.size() * (SIDE + 2 * PADDING) + PADDING) / ATLAS_SIDE;
            float v = 1 - (SIDE + PADDING) / ATLAS_SIDE;
            SpriteContents contents = new SpriteContents(
                    new Identifier("minecraft", "block/" + name), new NativeImage(image), FRAME_TICKS);
            sprites.put(name, new TextureAtlasSprite(contents, u, v, u + SIDE / ATLAS_SIDE, v + SIDE / ATLAS_SIDE));
        });
        Map<BlockState, BlockStateModel> models =
                Blocks.ALL.stream().collect(Collectors.toMap(state -> state, this::bake));
        return new ModelManager(
                new BlockStateModelSet(models::get),
                new FluidStateModelSet(
                        fluid("water", ChunkSectionLayer.TRANSLUCENT, Blocks.biome(BiomeColors.WATER_COLOR_RESOLVER)),
                        fluid("lava", ChunkSectionLayer.SOLID, null)));
    }

    public TextureAtlasSprite sprite(String name) {
        return sprites.get(name);
    }

    public TextureAtlas atlas() {
        return new TextureAtlas(List.copyOf(sprites.values()));
    }

    public void closeSprites() {
        sprites.values().forEach(sprite -> sprite.contents().close());
    }

    private FluidModel fluid(String name, ChunkSectionLayer layer, BlockTintSource tint) {
        return new FluidModel(
                layer,
                new Material.Baked(sprites.get(name + "_still")),
                new Material.Baked(sprites.get(name + "_flow")),
                tint);
    }

    private BlockStateModel bake(BlockState state) {
        BlockAssets assets = state.getBlock().assets;
        List<BlockStateModelPart> byDraw = new ArrayList<>();
        for (BlockAssets.Variant variant : assets.variants()) {
            var info = new BakedQuad.MaterialInfo(sprites.get(variant.texture()), assets.tint() == null ? -1 : 0, 0);
            Map<Direction, List<BakedQuad>> quads = new HashMap<>();
            for (int[] box : variant.boxes()) {
                faces(box).forEach(face -> quads.computeIfAbsent(
                                isOnBorder(box, face) ? face : null, _ -> new ArrayList<>())
                        .add(quad(box, face, info)));
            }
            byDraw.addAll(Collections.nCopies(variant.weight(), cull -> quads.getOrDefault(cull, List.of())));
        }
        BlockStateModel model = (random, parts) -> {
            onModelUse.accept(state);
            if (assets.multipart()) {
                random.setSeed(random.nextLong());
            }
            parts.add(byDraw.get(byDraw.size() > 1 ? random.nextInt(byDraw.size()) : 0));
        };
        return state == Blocks.TILES ? new ConnectedModel(model, sprites.get("red")) : new SingleVariant(model);
    }

    /** Those that have an area. */
    private static List<Direction> faces(int[] box) {
        Vector3f size = new Vector3f(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
        return Arrays.stream(Direction.values())
                .filter(face -> size.dot(FACES.get(face).get(1))
                                * size.dot(FACES.get(face).get(2))
                        != 0)
                .toList();
    }

    private static boolean isOnBorder(int[] box, Direction face) {
        Vector3fc normal = FACES.get(face).getFirst();
        int axis = normal.maxComponent();
        return normal.get(axis) > 0 ? box[3 + axis] == SIDE : box[axis] == 0;
    }

    private static BakedQuad quad(int[] box, Direction face, BakedQuad.MaterialInfo info) {
        List<Vector3fc> axes = FACES.get(face);
        TextureAtlasSprite sprite = info.sprite();
        Vector3fc[] positions = new Vector3fc[4];
        long[] uvs = new long[4];
        for (int corner = 0; corner < 4; corner++) {
            Vector3f towards = new Vector3f(axes.get(0))
                    .fma(corner < 2 ? -1 : 1, axes.get(1))
                    .fma(corner % 3 == 0 ? -1 : 1, axes.get(2));
            positions[corner] = new Vector3f(
                            box[towards.x > 0 ? 3 : 0], box[towards.y > 0 ? 4 : 1], box[towards.z > 0 ? 5 : 2])
                    .div(SIDE);
            Vector3f centred = positions[corner].sub(0.5f, 0.5f, 0.5f, new Vector3f());
            uvs[corner] = UVPair.pack(
                    org.joml.Math.lerp(sprite.getU0(), sprite.getU1(), 0.5f + centred.dot(axes.get(1))),
                    org.joml.Math.lerp(sprite.getV0(), sprite.getV1(), 0.5f + centred.dot(axes.get(2))));
        }
        return new BakedQuad(positions, uvs, info);
    }

    /** Writes the same blocks as base assets for {@code bricktrace render --minecraft}. */
    public void write(Path directory) throws IOException {
        Path root = directory.resolve("assets/minecraft");
        for (var entry : images.entrySet()) {
            put(root.resolve("textures/block/" + entry.getKey() + ".png"), png(entry.getValue()));
            if (entry.getValue().getHeight() > SIDE) {
                putJson(
                        root.resolve("textures/block/" + entry.getKey() + ".png.mcmeta"),
                        Map.of("animation", Map.of("frametime", FRAME_TICKS)));
            }
        }
        for (BlockState state : Blocks.ALL) {
            BlockAssets assets = state.getBlock().assets;
            List<Object> choices = new ArrayList<>();
            for (BlockAssets.Variant variant : assets.variants()) {
                String model = "block/" + assets.name() + choices.size();
                putJson(
                        root.resolve("models/" + model + ".json"),
                        Map.of(
                                "textures",
                                Map.of("all", "block/" + variant.texture()),
                                "elements",
                                variant.boxes().stream()
                                        .map(box -> element(box, assets.tint() == null ? -1 : 0))
                                        .toList()));
                choices.add(Map.of("model", model, "weight", variant.weight()));
            }
            if (!choices.isEmpty()) {
                putJson(
                        root.resolve("blockstates/" + assets.name() + ".json"),
                        assets.multipart()
                                ? Map.of("multipart", List.of(Map.of("apply", choices)))
                                : Map.of("variants", Map.of("", choices)));
            }
        }
    }

    private static Object element(int[] box, int tintIndex) {
        Map<String, Object> faces = new LinkedHashMap<>();
        for (Direction face : faces(box)) {
            String name = face.name().toLowerCase(Locale.ROOT);
            faces.put(
                    name,
                    isOnBorder(box, face)
                            ? Map.of("texture", "#all", "tintindex", tintIndex, "cullface", name)
                            : Map.of("texture", "#all", "tintindex", tintIndex));
        }
        return Map.of("from", Arrays.copyOfRange(box, 0, 3), "to", Arrays.copyOfRange(box, 3, 6), "faces", faces);
    }

    private static void putJson(Path file, Object value) throws IOException {
        put(file, new Gson().toJson(value).getBytes(StandardCharsets.UTF_8));
    }

    private static void put(Path file, byte[] bytes) throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, bytes);
    }
}
