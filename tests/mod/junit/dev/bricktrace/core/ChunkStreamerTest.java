package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Loaded;
import dev.bricktrace.bridge.Material;
import dev.bricktrace.bridge.SectionBuffer;
import dev.bricktrace.bridge.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import net.minecraft.world.level.ChunkPos;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The test's one thread plays both the game and the workers, so that every order of events can be set up. */
class ChunkStreamerTest {
    /** Each column is one section, of which only the first block can change. States are RGB colours. */
    private final Map<ChunkPos, String> game = new HashMap<>();

    private final List<ChunkPos> copied = new ArrayList<>();
    private int lookUps;
    private World world;
    private Materials<String> materials;
    private ColumnConverter<String> converter;
    private ChunkStreamer<String> streamer;

    private record Corner(int y, boolean isEmpty, String state) implements GameLevel.Section<String> {
        @Override
        public String block(int x, int y, int z) {
            return x + y + z == 0 ? state : "0";
        }

        @Override
        public SectionBuffer.BiomeColors biome(int x, int y, int z) {
            return new SectionBuffer.BiomeColors(1, 2, 3, 4);
        }
    }

    private final GameLevel<String> level = new GameLevel<>() {
        @Override
        public boolean isLoaded(int x, int z) {
            lookUps++;
            return game.containsKey(new ChunkPos(x, z));
        }

        @Override
        public List<Section<String>> copyColumn(int x, int z) {
            copied.add(new ChunkPos(x, z));
            String state = game.get(new ChunkPos(x, z));
            return state == null ? List.of() : List.of(new Corner(0, false, state));
        }

        @Override
        public Material describe(String state, ToIntFunction<Sprite> textures) {
            Material.Paint paint = new Material.Paint(Integer.parseInt(state), Material.Tint.NONE);
            return new Material(
                    List.of(),
                    false,
                    Material.Offset.NONE,
                    Material.Surface.MATTE,
                    0,
                    0,
                    false,
                    new Material.Fluid(Material.FluidKind.WATER, 0, 0, 0, paint));
        }
    };

    @BeforeEach
    void open() throws IOException {
        Loaded.library();
        world = new World();
        materials = new Materials<>(level, world);
        converter = new ColumnConverter<>(world, materials);
        streamer = new ChunkStreamer<>(level, world, materials, 0, 0);
    }

    @AfterEach
    void close() {
        world.close();
    }

    private void load(int x, int z, String state) {
        game.put(new ChunkPos(x, z), state);
        streamer.columnChanged(x, z);
    }

    private void loadSquare(int radius) {
        int side = 2 * radius + 1;
        IntStream.range(0, side * side).forEach(i -> load(i % side - radius, i / side - radius, "1"));
    }

    private void edit(int x, int z, String state) {
        game.put(new ChunkPos(x, z), state);
        streamer.blockChanged(x * 16, 0, z * 16, state);
    }

    private void settle(int centreX) {
        do {
            streamer.update(centreX, 0);
            streamer.convertNext(converter);
        } while (streamer.backlog() > 0);
    }

    private void assertWorldEqualsGame() {
        assertEquals(game.size(), world.stats().sections());
        game.forEach((at, state) ->
                assertEquals(materials.of(state), world.getBlock(at.x() * 16, 0, at.z() * 16), at::toString));
    }

    @Test
    void columnsGoNearestFirstFromWhereTheCameraIsNow() {
        loadSquare(6);
        settle(5);
        List<Double> distances =
                copied.stream().map(at -> Math.hypot(at.x() - 5, at.z())).toList();
        assertEquals(distances.stream().sorted().toList(), distances);
        assertEquals(game.size(), copied.size());
        assertWorldEqualsGame();
    }

    @Test
    void copyingStopsWhileTheWorkersAreBehind() {
        loadSquare(10);
        IntStream.range(0, 1000).forEach(_ -> streamer.update(0, 0));
        assertTrue(copied.size() <= 64, "copied " + copied.size());
        assertFalse(streamer.isSettledWithin(0));
    }

    @Test
    void anEditOutlivesASnapshotTakenBeforeIt() {
        load(-1, -1, "1");
        streamer.update(0, 0);
        edit(-1, -1, "2");
        settle(0);
        assertWorldEqualsGame();
        assertEquals(1, copied.size());
    }

    @Test
    void aColumnDroppedWithoutAWordIsRemoved() {
        loadSquare(3);
        settle(0);
        game.keySet().removeIf(at -> at.x() > 0);
        IntStream.range(0, 10).forEach(_ -> settle(0));
        assertWorldEqualsGame();
    }

    @Test
    void anIdleFrameDoesTheSameWorkHoweverMuchIsLoaded() {
        List<Integer> work = new ArrayList<>();
        for (int radius : new int[] {3, 20}) {
            loadSquare(radius);
            settle(0);
            lookUps = 0;
            copied.clear();
            streamer.update(0, 0);
            work.add(lookUps + copied.size());
        }
        assertEquals(work.getFirst(), work.getLast());
    }

    @Test
    void aStateThatCannotBeDescribedIsAPlaceholder() {
        load(0, 0, "not a colour");
        settle(0);
        assertEquals(Material.PLACEHOLDER, world.getBlock(0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyOrderOfEventsEndsWithTheGamesBlocks(int seed) {
        Random random = new Random(seed);
        for (int step = 1; step <= 6000; step++) {
            int x = random.nextInt(-2, 2);
            int z = random.nextInt(-2, 2);
            String state = List.of("1", "2", "3", "4", "5").get(random.nextInt(5));
            switch (random.nextInt(8)) {
                case 0 -> load(x, z, state);
                case 1 -> {
                    game.remove(new ChunkPos(x, z));
                    streamer.columnChanged(x, z);
                }
                case 2, 3 -> Optional.ofNullable(game.get(new ChunkPos(x, z))).ifPresent(_ -> edit(x, z, state));
                case 4 -> streamer.update(x, z);
                default -> streamer.convertNext(converter);
            }
            if (step % 100 == 0) {
                settle(0);
                assertWorldEqualsGame();
            }
        }
    }
}
