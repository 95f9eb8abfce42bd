package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Terrain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.minecraft.client.multiplayer.ServerData;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.world.level.dimension.DimensionType.Skybox;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Far terrain. The player has seen a wall, and looks back at it from far past the render distance. */
class HorizonTest extends SharedGame {
    private static final Terrain WALL =
            (x, y, z) -> y == 0 ? Blocks.GRASS_BLOCK : x >> 3 == 0 && z >> 4 == 0 ? Blocks.PLANKS : Blocks.AIR;
    private static final int SEEN_CHUNKS = 9;

    private long seed;

    @Override
    String farDistance() {
        return "256";
    }

    @BeforeEach
    void begin() {
        seed++;
        playAlone("New World");
        host.camera.fogData.renderDistanceStart = 24;
        host.camera.fogData.renderDistanceEnd = 32;
    }

    private void playAlone(String folder) {
        host.minecraft.ownServer = new IntegratedServer(Path.of("saves", folder));
        host.minecraft.server = null;
    }

    private void playOn(String name, String address, boolean realm) {
        host.minecraft.ownServer = null;
        host.minecraft.server = new ServerData(name, address, realm);
    }

    private void join(Skybox sky, long worldSeed) {
        host.join(WALL, sky, 1);
        host.minecraft.level.seed = worldSeed;
    }

    private void visitWall() {
        join(Skybox.OVERWORLD, seed);
        host.moveTo(12, 8, 8, 90, 0);
        player.settle();
    }

    private Picture lookBackFrom(int x) {
        host.moveTo(x, 8, 8, 90, 0);
        return player.settle();
    }

    /** Joins without a moment in the menu, so the last level's cache may still be being written. */
    private long rememberedIn(Skybox sky, long worldSeed) {
        join(sky, worldSeed);
        lookBackFrom(88);
        return player.tracing().farChunks();
    }

    private static void assertWallAt(double distance, Picture picture) {
        assertEquals(distance, Host.NEAR / picture.centreDepth(), 0.05 * distance);
    }

    @Test
    void whatThePlayerHasSeenStaysInViewPastTheGamesFog() {
        visitWall();
        assertEquals(0, player.tracing().farChunks());
        Picture back = lookBackFrom(88).keep("horizon");
        assertEquals(SEEN_CHUNKS, player.tracing().farChunks());
        assertWallAt(80, back);
        assertTrue(back.centre() >> 16 > (back.centre() & 255), "planks, and not the sky's fog");
        assertWallAt(4, lookBackFrom(12));
    }

    @Test
    void itIsRememberedWithItsEditsAndOutlastsAReload() {
        visitWall();
        for (int i = 0; i < 256; i++) {
            host.setBlock(23, i >> 4, i & 15, Blocks.STONE);
        }
        host.reload(new Pack());
        assertWallAt(64, lookBackFrom(88));
    }

    @Test
    void eachWorldAndDimensionHasItsOwn() {
        visitWall();
        assertEquals(SEEN_CHUNKS, rememberedIn(Skybox.OVERWORLD, seed));
        assertEquals(0, rememberedIn(Skybox.END, seed));
        assertEquals(0, rememberedIn(Skybox.OVERWORLD, -seed));
        playAlone("Copy");
        assertEquals(0, rememberedIn(Skybox.OVERWORLD, seed));
    }

    @Test
    void aServerIsKnownByItsAddressAndARealmByItsName() {
        playOn("Friends", "Play.Example.org:25565", false);
        visitWall();
        playOn("Renamed", "play.example.org", false);
        assertEquals(SEEN_CHUNKS, rememberedIn(Skybox.OVERWORLD, seed));
        playOn("Friends", "play.example.org:25566", false);
        assertEquals(0, rememberedIn(Skybox.OVERWORLD, seed));
        playOn("Realm", "192.0.2.1", true);
        visitWall();
        playOn("Realm", "192.0.2.2", true);
        assertEquals(SEEN_CHUNKS, rememberedIn(Skybox.OVERWORLD, seed));
    }

    @Test
    void theSettingGivesTheDistance() {
        visitWall();
        lookBackFrom(100 * 16);
        assertEquals(SEEN_CHUNKS, player.tracing().farChunks());
        player.choose("Far Chunks: 64");
        player.settle();
        assertEquals(0, player.tracing().farChunks());
        player.choose("Far Chunks: 256");
        player.settle();
        assertEquals(SEEN_CHUNKS, player.tracing().farChunks());
    }

    @Test
    @Tag("slow")
    void aDamagedCacheIsForgotten() throws IOException {
        visitWall();
        player.leave();
        try (Stream<Path> found = Files.walk(directory.resolve(".bricktrace/far"))) {
            List<Path> files = found.filter(Files::isRegularFile).toList();
            assertFalse(files.isEmpty());
            for (Path file : files) {
                Files.writeString(file, "cut short");
            }
        }
        assertEquals(0, rememberedIn(Skybox.OVERWORLD, seed));
        visitWall();
        assertEquals(SEEN_CHUNKS, rememberedIn(Skybox.OVERWORLD, seed));
    }

    @Test
    @Tag("slow")
    void turnedOffItShowsNothingAndForgetsNothing() {
        visitWall();
        player.choose("Far Chunks: OFF");
        assertEquals(0, lookBackFrom(88).centreDepth());
        player.choose("Far Chunks: 256");
        assertWallAt(80, player.settle());
    }

    @Test
    @Tag("slow")
    void quittingFromInsideAWorldKeepsItForTheNextRun() throws IOException {
        visitWall();
        player.close();
        player = Player.start(host.minecraft.loader, farDistance());
        host = player.host();
        assertEquals(SEEN_CHUNKS, rememberedIn(Skybox.OVERWORLD, seed));
    }
}
