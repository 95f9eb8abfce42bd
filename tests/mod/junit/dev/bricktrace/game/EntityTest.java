package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.mojang.blaze3d.platform.InputConstants;
import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.host.Appearance;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.FabricQuad;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.Walker;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.fabricmc.fabric.api.client.renderer.v1.mesh.Mesh;
import net.minecraft.client.model.geom.ModelPart;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.OrderedSubmitNodeCollector;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.block.dispatch.BlockStateModel;
import net.minecraft.client.renderer.block.dispatch.BlockStateModelPart;
import net.minecraft.client.renderer.item.ItemStackRenderState;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.state.level.BlockBreakingRenderState;
import net.minecraft.client.renderer.texture.DynamicTexture;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.renderer.texture.UvMapping;
import net.minecraft.client.resources.model.geometry.BakedQuad;
import net.minecraft.client.resources.model.geometry.ItemQuads;
import net.minecraft.client.resources.palette.PalettedTextureManager;
import net.minecraft.core.BlockPos;
import net.minecraft.core.Direction;
import net.minecraft.resources.Identifier;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.entity.EntityType;
import net.minecraft.world.item.ItemStack;
import net.minecraft.world.item.Items;
import net.minecraft.world.level.block.entity.BlockEntity;
import net.minecraft.world.level.levelgen.LegacyRandomSource;
import net.minecraft.world.phys.Vec3;
import org.joml.Vector3f;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The player stands on a floor, and looks south at a red figure. The game would draw it magenta. */
class EntityTest extends SharedGame {
    private static final RenderType SKIN = Walker.type("entity_cutout", "red");
    private static final Appearance RED = Walker.wearing(SKIN);
    private static final int NO_OVERLAY = OrderedSubmitNodeCollector.NO_OVERLAY;

    private Entity mob;

    @BeforeEach
    void enter() {
        host.resize(128, 72);
        player.enterFlat();
        host.moveTo(8.5, 2.5, 0.5, 0, 15);
        mob = host.spawn(8.5, 1, 4.5, RED);
    }

    private List<String> gameDraws() {
        return host.levelRenderer().submitted.calls;
    }

    private Picture show(Appearance appearance) {
        mob.appearance = appearance;
        return player.settle();
    }

    private Picture assertTraced(Appearance appearance) {
        Picture picture = show(appearance);
        assertEquals(List.of(), gameDraws());
        assertTrue(picture.shareDiffering(show((_, _) -> {}), 20) > 0.005);
        return picture;
    }

    private void assertLeftToTheGame(Appearance appearance, String... calls) {
        Picture picture = show(appearance);
        assertEquals(List.of(calls), gameDraws().subList(0, gameDraws().size() - 1));
        assertTrue(picture.count(Rasteriser.ENTITY_COLOR) > 50);
        assertEquals(0, picture.countRed());
    }

    private static Appearance model(int light, int overlay, int tint, int outline) {
        return (pose, to) -> to.submitModel(Walker.MODEL, 0f, pose, SKIN, light, overlay, tint, null, outline);
    }

    private List<BlockStateModelPart> planks() {
        List<BlockStateModelPart> parts = new ArrayList<>();
        host.minecraft
                .getModelManager()
                .getBlockStateModelSet()
                .get(Blocks.PLANKS)
                .collectParts(new LegacyRandomSource(0), parts);
        return parts;
    }

    private Appearance item(int meshQuads, ItemStackRenderState.FoilType foil) {
        ItemQuads quads =
                new ItemQuads(meshQuads > 0 ? List.of() : planks().getFirst().getQuads(Direction.NORTH));
        return (pose, to) -> to.submitItem(pose, null, 0, NO_OVERLAY, 0, new int[0], quads, mesh(meshQuads), foil);
    }

    private Mesh mesh(int quads) {
        BlockStateModel model =
                host.minecraft.getModelManager().getBlockStateModelSet().get(Blocks.PLANKS);
        return FabricQuad.of(model, new LegacyRandomSource(0)).subList(0, quads)::forEach;
    }

    @Test
    void theSettingChoosesWhoDrawsAndNobodyVanishes() {
        Picture traced = player.settle().keep("entities-traced");
        assertTrue(traced.countRed() > 100);
        assertEquals(0, traced.count(Rasteriser.ENTITY_COLOR));
        assertEquals(Host.NEAR / 4, traced.centreDepth(), 0.001);
        player.choose("Entities: The Game's");
        assertLeftToTheGame(RED, "submitModel");
        player.choose("Entities: OFF");
        assertLeftToTheGame(RED, "submitModel");
    }

    @Test
    void theGameDrawsEntitiesInEveryFrameThatDoesNotTraceThem() {
        host.frame(); // The game shows nothing in a section until it has meshed it.
        host.frame();
        for (int frame = 0; frame < 12; frame++) {
            if (frame == 4 || frame == 6) {
                player.choose(frame == 4 ? "Ray Tracing: OFF" : "Ray Tracing: ON");
            }
            Picture picture = host.capture();
            assertNotEquals(picture.countRed() > 0, picture.count(Rasteriser.ENTITY_COLOR) > 0, "frame " + frame);
            if (frame == 2 || frame == 9) {
                player.settle();
            } else if (frame == 5) {
                host.runUntil(() -> host.levelRenderer().hasMeshes);
            }
        }
    }

    @Test
    void everyKindOfSubmissionIsTraced() {
        player.choose("View: Albedo");
        Picture block =
                assertTraced((pose, to) -> to.submitBlockModel(pose, SKIN, planks(), new int[0], 0, NO_OVERLAY, 0));
        MovingBlockRenderState falling = new MovingBlockRenderState();
        falling.blockState = Blocks.PLANKS;
        assertEquals(0, block.shareDiffering(assertTraced((pose, to) -> to.submitMovingBlock(pose, falling, 0)), 0));
        Picture meshed = assertTraced((pose, to) ->
                to.submitBlockModel(pose, _ -> SKIN, false, List.of(), mesh(6), new int[0], 0, NO_OVERLAY, 0));
        assertEquals(0, block.shareDiffering(meshed, 0));
        assertTraced(item(0, ItemStackRenderState.FoilType.NONE));
        assertTraced(item(6, ItemStackRenderState.FoilType.NONE));
        assertTraced((pose, to) ->
                to.submitCustomGeometry(pose, SKIN, (at, vertices) -> Walker.cube(at.pose(), vertices, -1, 0)));

        mob.position = new Vec3(8, 1, 4);
        Picture asEntity =
                show((pose, to) -> to.submitMovingBlock(pose, falling, 0)).keep("entity-block");
        host.setBlock(8, 1, 4, Blocks.PLANKS);
        assertEquals(0, asEntity.shareDiffering(show((_, _) -> {}), 24), 0.003, "the texture lies as on the block");
    }

    @Test
    void texturesComeFromPacksAtlasesAndDownloads() {
        long red = player.settle().countRed();
        TextureAtlasSprite sprite = host.pack().sprite("red");
        RenderType atlas = Walker.type("entity_solid", "atlas");
        assertEquals(
                red,
                assertTraced((pose, to) -> to.submitModel(Walker.MODEL, 0f, pose, atlas, 0, NO_OVERLAY, -1, sprite, 0))
                        .countRed());

        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, Pack.RED);
        Identifier name = new Identifier("minecraft", "skins/1");
        host.minecraft.getTextureManager().register(name, new DynamicTexture(new NativeImage(image)));
        assertEquals(
                red,
                assertTraced(Walker.wearing(new RenderType("entity_translucent", name)))
                        .countRed());

        host.reload(new Pack().paint("red", 1, (_, _) -> 0xff2020e0));
        assertEquals(0, assertTraced(RED).countRed());
    }

    @Test
    void aLaterLayerCoversAnEarlierOne() {
        Appearance grey = Walker.wearing(Walker.type("entity_cutout", "stone"));
        long red = player.settle().countRed();
        assertEquals(red, show(grey.with(RED)).countRed(), 5);
        assertEquals(0, show(RED.with(grey)).countRed(), 5);

        BakedQuad base = planks().getFirst().getQuads(Direction.NORTH).getFirst();
        BakedQuad paint = new BakedQuad(
                base.positions(),
                base.uvs(),
                new BakedQuad.MaterialInfo(host.pack().sprite("red"), -1, 0));
        long painted = show(item(List.of(paint))).countRed();
        assertTrue(painted > 50);
        assertEquals(painted, show(item(List.of(base, paint))).countRed(), 5);
    }

    private static Appearance item(List<BakedQuad> quads) {
        return (pose, to) -> to.submitItem(
                pose, null, 0, NO_OVERLAY, 0, new int[0], new ItemQuads(quads), ItemStackRenderState.FoilType.NONE);
    }

    @Test
    void hurtReddensAndFullLightGlows() {
        RenderType pale = Walker.type("entity_cutout", "iron_block");
        assertEquals(0, assertTraced(Walker.wearing(pale)).countRed());
        player.choose("View: Albedo");
        assertTrue(assertTraced((pose, to) -> to.submitModel(Walker.MODEL, 0f, pose, pale, 0, 3 << 16, -1, null, 0))
                        .countRed()
                > 100);
        player.choose("View: Picture");
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        assertTrue(
                show(model(240, NO_OVERLAY, -1, 0)).centre() >> 16 > (show(RED).centre() >> 16) + 40);
    }

    @Test
    void whatMerelyBurnsOrStandsInALightDoesNotGlow() {
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        int dark = show(RED).centre() >> 16;
        mob.light = 240;
        Appearance bright = model(240, NO_OVERLAY, -1, 0);
        mob.burning = true;
        assertEquals(dark, show(bright).centre() >> 16, 2);
        mob.type = new EntityType<>("entity.minecraft.blaze");
        assertTrue(show(bright).centre() >> 16 > dark + 40);
        mob.burning = false;
        mob.type = new EntityType<>("entity.minecraft.wither");
        assertEquals(dark, show(bright).centre() >> 16, 2);
        Appearance eyes = RED.with(Walker.wearing(Walker.type("eyes", "red")));
        assertTrue(assertTraced(eyes).centre() >> 16 > dark + 40);
    }

    @Test
    void glintsFlashesPatternsAndGhostsAreTraced() {
        player.choose("View: Albedo");
        int plain = show(RED).centre();
        Appearance glinting = Walker.wearing(Walker.type("entity_solid_glint", "red"));
        int glint = assertTraced(glinting).keep("entity-glint").centre();
        assertTrue((glint & 255) > (plain & 255) + 20);
        assertEquals(
                glint,
                assertTraced(RED.with(Walker.wearing(Walker.type("trimmed_armor_glint", "absent"))))
                        .centre());
        host.state.gameTime = 12;
        assertNotEquals(glint, show(glinting).centre());
        assertTraced(item(0, ItemStackRenderState.FoilType.STANDARD));
        assertTrue((assertTraced(model(0, NO_OVERLAY | 15, -1, 0)).centre() & 255) > 180);
        RenderType pattern = Walker.type("banner_pattern", "iron_block");
        int dyed = assertTraced(RED.with((pose, to) ->
                        to.submitModel(Walker.MODEL, 0f, pose, pattern, 0, NO_OVERLAY, 0xff0000ff, null, 0)))
                .centre();
        assertTrue(dyed > 150 && dyed <= 255);
        player.choose("View: Picture");
        int solid = show(RED).centre();
        assertTrue((assertTraced(model(0, NO_OVERLAY, 0x40ffffff, 0)).centre() >> 8 & 255) > (solid >> 8 & 255) + 30);
    }

    @Test
    void trimsPaintingsAndMapsAreTraced() {
        long red = player.settle().countRed();
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB);
        image.setRGB(0, 0, Pack.RED);
        UvMapping handle = new PalettedTextureManager().prepareSlot(image);
        RenderType trim = new RenderType("armor_trim", new Identifier("minecraft", "paletted/atlas_0"));
        assertEquals(
                red,
                assertTraced((pose, to) -> to.submitModel(Walker.MODEL, 0f, pose, trim, 0, NO_OVERLAY, -1, handle, 0))
                        .countRed());

        TextureAtlasSprite canvas = host.pack().sprite("red");
        assertTrue(assertTraced(picture(new RenderType("entity_solid_z_offset_forward", Pack.ATLAS), canvas))
                        .countRed()
                > 100);

        Identifier name = new Identifier("minecraft", "map/1");
        DynamicTexture texture = new DynamicTexture(new NativeImage(image));
        host.minecraft.getTextureManager().register(name, texture);
        Appearance map = picture(new RenderType("text", name), new TextureAtlasSprite(null, 0, 0, 1, 1));
        texture.upload();
        assertTrue(assertTraced(map).countRed() > 100);
        texture.upload();
        assertTraced(map);
        image.setRGB(0, 0, 0xff2020e0);
        texture.upload();
        host.resize(32, 18);
        assertEquals(0, show(map).countRed());
        assertEquals("submitCustomGeometry", gameDraws().getFirst(), "while it changes");
        host.runUntil(() -> gameDraws().isEmpty());
        assertEquals(0, assertTraced(map).countRed());
    }

    private static Appearance picture(RenderType type, TextureAtlasSprite part) {
        return (pose, to) -> to.submitCustomGeometry(pose, type, (at, vertices) -> {
            for (int corner = 0; corner < 4; corner++) {
                int u = corner / 2;
                int v = (corner + 1) / 2 % 2;
                Vector3f point = at.pose().transformPosition(u - 0.5f, v, 0, new Vector3f());
                vertices.addVertex(point.x, point.y, point.z).setUv(part.getU(u), part.getV(v));
            }
        });
    }

    @Test
    void entitiesTakeLabPbrMaps() {
        host.reload(new Pack().paint("red_n", 1, (_, _) -> 0xffe080ff).paint("red_s", 1, (_, _) -> 0xffffff00));
        for (String view : List.of("View: Normals", "View: Material")) {
            player.choose(view);
            assertNotEquals(
                    show(Walker.wearing(Walker.type("entity_cutout", "stone"))).centre(),
                    show(RED).centre(),
                    view);
        }
    }

    @Test
    void rigidPartsLookLikeTheModelsVertices() {
        Walker ownParts = new Walker((cubes, children) -> new ModelPart(cubes, children) {});
        Picture expected = assertTraced((pose, to) -> to.submitModel(ownParts, 0.7f, pose, SKIN));
        mob.appearance = (pose, to) -> to.submitModel(Walker.MODEL, 0.7f, pose, SKIN);
        // In its first frame a part has no mesh yet.
        assertEquals(0, expected.shareDiffering(host.capture(), 12), 0.002);
        Picture whole = player.settle();
        assertEquals(0, expected.shareDiffering(whole, 3), 0.002);
        Walker headless = new Walker(ModelPart::new);
        headless.head().scale = 0;
        assertTrue(assertTraced((pose, to) -> to.submitModel(headless, 0.7f, pose, SKIN))
                        .countRed()
                < whole.countRed() - 20);
    }

    @Test
    void cracksAreDrawnOverATracedBlockEntity() {
        mob.appearance = (_, _) -> {};
        host.chunk(0, 0).addBlockEntity(new BlockEntity(new BlockPos(8, 1, 4), RED));
        host.state.blockBreakingRenderStates.add(new BlockBreakingRenderState(new BlockPos(8, 1, 4), 3));
        assertTrue(player.settle().countRed() > 100);
        assertEquals(List.of("submitCrumblingOverlay", "submitShadow"), gameDraws());
    }

    @Test
    void aNameTagStaysWithTheGameWhileItsOwnerIsTraced() {
        assertTrue(show(RED.with((pose, to) -> to.order(1).submitNameTag(pose))).countRed() > 100);
        assertEquals(List.of("submitNameTag"), gameDraws());
    }

    @Test
    void whatCannotBeCapturedStaysWithTheGame() {
        assertLeftToTheGame(RED.with((pose, to) -> to.submitText(pose)), "submitModel", "submitText");
        assertLeftToTheGame(RED.with(Walker.wearing(Walker.type("energy_swirl", "red"))), "submitModel", "submitModel");
        assertLeftToTheGame(Walker.wearing(Walker.type("entity_cutout", "absent")), "submitModel");
        assertLeftToTheGame(model(0, NO_OVERLAY, -1, 0xffffffff), "submitModel");
        host.reload(new Pack().damage("red"));
        assertLeftToTheGame(RED, "submitModel");
    }

    @Test
    void aBrokenModelCostsOnlyItself() {
        host.spawn(10.5, 1, 4.5, (pose, to) -> to.submitModel(Walker.MODEL, Float.NaN, pose, SKIN));
        host.spawn(6.5, 1, 4.5, (pose, to) -> to.submitModel(Walker.MODEL, null, pose, SKIN));
        assertTrue(player.settle().countRed() > 100);
        assertEquals(2, Collections.frequency(gameDraws(), "submitModel"));
    }

    @Test
    void aChangedGameEndsTheCaptureButNotTheTerrain() {
        player.settle();
        host.spawn(
                6.5,
                1,
                4.5,
                (pose, to) -> to.submitCustomGeometry(pose, SKIN, (_, _) -> {
                    throw new NoSuchMethodError("Model.setupAnim");
                }));
        Picture picture = host.capture();
        assertEquals(List.of("submitModel", "submitShadow", "submitCustomGeometry", "submitShadow"), gameDraws());
        assertEquals(0, picture.countRed() + picture.count(LevelRenderer.TERRAIN_COLOR));
        player.settle();
        List<String> toasts = host.takeToasts();
        assertTrue(toasts.size() == 1 && toasts.getFirst().contains("Model.setupAnim"), toasts::toString);
    }

    @Test
    void blockEntitiesAreTraced() {
        mob.appearance = (_, _) -> {};
        host.chunk(0, 0).addBlockEntity(new BlockEntity(new BlockPos(8, 1, 4), RED));
        assertTrue(player.settle().countRed() > 100);
        assertEquals(List.of("submitShadow"), gameDraws());
    }

    @Test
    void thePlayerAndWhatIsBehindThemCastShadowsUnseen() {
        mob.appearance = (_, _) -> {};
        // The sun is low in the east, behind the player.
        host.state.skyRenderState.sunAngle = -1.2f;
        host.moveTo(8.5, 2.7, 8.5, 90, 20);
        host.minecraft.player.position = new Vec3(8.5, 1, 8.5);
        Picture before = player.settle();
        List<Runnable> arrivals = List.of(
                () -> host.minecraft.player.appearance = RED, () -> host.spawn(9.5, 1, 7, RED), () -> host.chunk(0, 0)
                        .addBlockEntity(new BlockEntity(new BlockPos(9, 1, 10), RED)));
        for (Runnable arrival : arrivals) {
            arrival.run();
            Picture after = player.settle().keep("entities-unseen");
            assertTrue(after.countDarker(before) > 20);
            assertEquals(0, after.countRed() + after.count(Rasteriser.ENTITY_COLOR));
            assertArrayEquals(before.depthBits(), after.depthBits());
            before = after;
        }
    }

    @Test
    void thePlayersBodyDoesNotHideTheHeldLight() {
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        host.minecraft.player.offhand = new ItemStack(Items.LAVA_BUCKET);
        host.minecraft.player.position = new Vec3(8.5, 0.88, 0.5);
        for (String preset : List.of("Preset: Low", "Preset: Medium")) {
            player.choose(preset);
            host.minecraft.player.appearance = (_, _) -> {};
            double lit = player.settle().brightness();
            host.minecraft.player.appearance = RED;
            assertEquals(lit, player.settle().brightness(), lit / 10, preset);
        }
    }

    @Test
    void waterReflectsEntitiesAndTintsThoseBehindIt() {
        for (int i = 0; i < 49; i++) {
            host.setBlock(5 + i % 7, 0, 1 + i / 7, Blocks.WATER);
        }
        mob.position = new Vec3(8.5, 1, 8.5);
        player.choose("Preset: Medium");
        for (String mode : List.of("Entities: The Game's", "Entities: Traced")) {
            player.choose(mode);
            Picture empty = show((_, _) -> {});
            assertEquals(0, empty.shareDiffering(player.settle(), 6), 0.001, "noise repeats");
            Picture picture = show(RED).keep("entity-reflected");
            // Rows from 36 down show only water, and the sun is overhead.
            assertTrue(picture.below(36).shareDiffering(empty.below(36), 6) > 0.003, mode);
        }
        player.choose("Preset: Low");
        mob.position = new Vec3(8.5, 1, 4.5);
        int dry = player.settle().centre();
        host.setBlock(8, 1, 2, Blocks.WATER);
        host.setBlock(8, 2, 2, Blocks.WATER);
        Picture wet = player.settle().keep("entity-behind-water");
        assertTrue(wet.centre() >> 16 < dry >> 16);
        assertTrue(wet.shareDiffering(show((_, _) -> {}), 20) > 0.005);
    }

    @Test
    void aScreenshotIsTracedBetweenFramesAndShowsOneMoment() throws IOException {
        host.resize(150, 40);
        player.choose("Entities: The Game's");
        host.minecraft.player.appearance = RED;
        host.minecraft.player.position = new Vec3(8.5, 0.88, 0.5);
        player.settle();
        host.press(InputConstants.KEY_F9);
        host.frame();
        host.frame();
        assertEquals(LevelRenderer.TERRAIN_COLOR, host.capture().rgb()[0], "the game goes on meanwhile");
        mob.position = new Vec3(0, 1, 0);
        host.setBlock(8, 2, 2, Blocks.IRON);
        Picture photo = awaitPhoto("bricktrace-photo.png").keep("screenshot");
        assertEquals(Host.NEAR / 1.55, player.settle().centreDepth(), 0.002, "the edit was only put off");

        mob.position = new Vec3(8.5, 1, 4.5);
        host.setBlock(8, 2, 2, Blocks.AIR);
        host.resize(300, 80);
        player.choose("Entities: Traced");
        Picture frame = player.settle().keep("screenshot-as-a-frame");
        assertEquals(frame.countRed(), photo.countRed(), frame.countRed() / 4.0);
        assertTrue(photo.shareDiffering(frame, 24) < 0.05);
    }

    @Test
    @Tag("slow")
    void aPathTracedScreenshotHasTheLightOfTheFrames() throws IOException {
        host.resize(24, 16);
        player.choose("Preset: Medium");
        double brightness = player.settle().brightness();
        host.press(InputConstants.KEY_F9);
        Picture photo = awaitPhoto("bricktrace-photo.png").keep("screenshot-medium");
        assertTrue(photo.countRed() > 10);
        assertEquals(brightness, photo.brightness(), brightness / 10);
    }

    private Picture awaitPhoto(String name) throws IOException {
        List<String> toasts = new ArrayList<>();
        host.runUntil(() -> toasts.addAll(host.takeToasts()) && toasts.size() > 1);
        assertEquals("Saved the traced frame as screenshots/" + name, toasts.getLast());
        Path file = directory.resolve("screenshots").resolve(name);
        Picture photo = Picture.read(file);
        Files.delete(file);
        return photo;
    }

    @Test
    void aScreenshotEndsWithItsKeyOrItsWorld() {
        host.resize(400, 200);
        for (Runnable end : List.<Runnable>of(() -> host.press(InputConstants.KEY_F9), player::enterFlat)) {
            player.settle();
            host.press(InputConstants.KEY_F9);
            end.run();
            host.tick();
            assertEquals("The screenshot was cancelled.", host.takeToasts().getLast());
        }
        assertEquals(0, player.settle().count(LevelRenderer.TERRAIN_COLOR));
    }
}
