package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Programs;
import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Language;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Rasteriser;
import dev.bricktrace.host.Terrain;
import dev.bricktrace.host.VulkanSpy;
import dev.bricktrace.host.Walker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What must hold on every backend. */
abstract class BackendTest extends SharedGame {
    abstract String backend();

    @Test
    void theFrameMatchesTheProgramsOfTheSameWorld() throws Exception {
        host.resize(160, 90);
        host.state.gameTime = 6000;
        player.enterGarden();
        Path schematic = directory.resolve("garden.schem");
        Terrain.GARDEN.writeSchematic(schematic, 32, 16, 32);
        new Pack().write(directory.resolve("pack"));
        for (String view : List.of("albedo", "normal", "color")) {
            player.choose("View: " + Language.text("bricktrace.value." + view));
            Picture inGame = player.settle().keep(backend() + "-" + view);
            Path file = directory.resolve(view + ".png");
            List<String> command = new ArrayList<>(List.of(
                    "bricktrace",
                    "render",
                    schematic.toString(),
                    "-o",
                    file.toString(),
                    "--minecraft",
                    directory.resolve("pack").toString(),
                    "--view",
                    view,
                    "--backend",
                    backend()));
            command.addAll(List.of(
                    "--size 160x90 --pos 15.3 10.2 0.4 --facing 4 27 --preset low --spp 1 --time 6000".split(" ")));
            Programs.run(command);
            Picture program = Picture.read(file).keep(backend() + "-" + view + "-program");
            // Below the clouds, which a still samples in its own way.
            double differing = inGame.below(10).shareDiffering(program.below(10), 3);
            System.out.printf("%s %s: %.2f%% of pixels differ from the program's%n", backend(), view, 100 * differing);
            assertTrue(differing < 0.005, view + " differs in " + differing);
        }
        assertEquals(backend(), player.tracing().device().backend());
    }

    @Test
    void anEntityIsHiddenByAWallButSeenThroughWaterAndGlass() {
        player.enterFlat();
        host.levelRenderer().entities.add(new Rasteriser.Entity(8.5, 2.5, 4.5, 0.6f));
        long inTheOpen = player.settle().count(Rasteriser.ENTITY_COLOR);
        assertTrue(inTheOpen > 30);
        for (BlockState block : List.of(Blocks.WATER, Blocks.GLASS, Blocks.STONE)) {
            host.setBlock(8, 2, 2, block);
            long seen = host.capture()
                    .keep(backend() + "-entity-behind-"
                            + block.getBlock().assets.name())
                    .count(Rasteriser.ENTITY_COLOR);
            assertEquals(
                    block == Blocks.STONE ? 0 : inTheOpen,
                    seen,
                    block == Blocks.GLASS ? inTheOpen / 2.0 : 0,
                    block::toString);
        }
    }

    @Test
    void anEntityCastsAShadowThatFollowsItWhoeverDrawsIt() {
        player.enterFlat();
        host.moveTo(8.5, 4, 0.5, 0, 35);
        host.state.skyRenderState.sunAngle = 1;
        Picture empty = player.settle();
        Entity mob = host.spawn(7, 1, 4.5, Walker.wearing(Walker.type("entity_cutout", "red")));
        assertTrue(player.settle().keep(backend() + "-entity").countRed() > 10);
        player.choose("Entities: The Game's");
        Picture picture = player.settle().keep(backend() + "-entity-shadow");
        assertEquals(0, picture.countRed());
        assertTrue(picture.countDarker(empty) - picture.count(Rasteriser.ENTITY_COLOR) > 10);
        mob.position = new Vec3(7, 1, -20);
        assertEquals(0, host.capture().countDarker(empty));
    }

    /** The hand lies within the head, whose shadow it must not be in. */
    @Test
    void theHandIsLitThroughThePlayersOwnHead() {
        player.enterFlat();
        host.state.skyRenderState.sunAngle = 0.8f;
        host.moveTo(8.5, 2.75, 0.5, -90, 0);
        host.minecraft.player.position = new Vec3(8.5, 1, 0.5);
        host.state.playerRenderState.firstPersonHandsAndItems = Hands.holding("red");
        int alone = player.settle().centre();
        host.minecraft.player.appearance = Walker.wearing(Walker.type("entity_cutout", "stone"));
        assertEquals(alone >> 16, player.settle().centre() >> 16, 6);
        host.setBlock(7, 3, 0, Blocks.STONE);
        host.setBlock(7, 4, 0, Blocks.STONE);
        assertTrue(host.capture().centre() >> 16 < 0.8 * (alone >> 16), "a wall's shadow does fall on it");
    }

    @Test
    @Tag("slow")
    void shortOfMemoryTheFarthestSectionsGoAndThePlayerIsToldOnceInAWorld() {
        for (int visit = 0; visit < 2; visit++) {
            host.join(Terrain.FLAT, DimensionType.Skybox.OVERWORLD, 3);
            // The middle of the picture is the floor, two columns away.
            host.moveTo(8.5, 21, 8.5, 0, 32);
            double depth = player.settle().centreDepth();
            long sections = player.tracing().renderer().sections();
            assertTrue(depth > 0);
            for (int shortage = 0; shortage < 2; shortage++) {
                VulkanSpy.HEAP_LIMIT.set(1);
                host.runUntil(() -> player.tracing().renderer().droppedSections() > 0);
                assertEquals(0, player.settle().centreDepth());
                Renderer.Stats stats = player.tracing().renderer();
                assertEquals(sections * 9 / 49, stats.sections());
                assertTrue(player.readStatus()
                        .endsWith(stats.droppedSections() + " sections are left out, from 16 blocks on"));
                List<String> toasts = host.takeToasts();
                assertEquals(1 - shortage, toasts.size(), toasts::toString);
                toasts.forEach(toast -> assertTrue(toast.contains("past 16 blocks is left out. Lower the"), toast));

                VulkanSpy.HEAP_LIMIT.set(Long.MAX_VALUE);
                host.runUntil(() -> player.tracing().renderer().droppedSections() == 0);
                assertEquals(depth, player.settle().centreDepth());
                assertFalse(player.readStatus().contains("left out"));
            }
        }
    }

    @Test
    void anEditShowsInTheNextFrameAndBuildsNoBlas() {
        player.enterFlat();
        assertEquals(0, player.settle().centreDepth(), "the sky");
        long builds = player.tracing().renderer().blasBuilds();
        for (int z = 20; z > 2; z -= 3) {
            host.setBlock(8, 2, z, Blocks.IRON);
            double distance = z - 0.5;
            assertEquals(
                    Host.NEAR * (Host.FAR - distance) / (distance * (Host.FAR - Host.NEAR)),
                    host.capture().centreDepth(),
                    2e-4 * Host.NEAR / distance);
            host.setBlock(8, 2, z, Blocks.AIR);
            assertEquals(0, host.capture().centreDepth());
        }
        assertEquals(builds, player.tracing().renderer().blasBuilds());
    }
}
