package dev.bricktrace.core;

import dev.bricktrace.bridge.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a world equal to the game's level. Only {@link #convertNext} and the methods after it are for other threads;
 * the game's thread owns all the bookkeeping, and never waits for a conversion.
 *
 * <p>A load and an unload are one event: the column is queued, and at its turn it is copied as it then is, which may be
 * absent. A column has at most one snapshot under way. Edits go to the world at once, and again after a snapshot that
 * was taken before them has overwritten them.
 */
final class ChunkStreamer<S> {
    /** Past any render distance that the game offers. */
    private static final int SCAN_RADIUS = 64;

    private static final int COLUMNS_PER_BATCH = 32;
    private static final long COPY_BUDGET_NANOS = 200_000;
    private static final int CHECKS_PER_FRAME = 16;
    /** Columns come and go a row at a time. A frame takes this share of those that wait, so that none takes long. */
    private static final int FRAMES_TO_CATCH_UP = 32;

    private static final int LEAST_COLUMNS_PER_FRAME = 4;
    /** A column whose squared distance in chunks is at most this is not held back. */
    private static final int URGENT_RANK = 32;

    private final GameLevel<S> level;
    private final World world;
    private final Materials<S> materials;
    private final Map<Position, Column<S>> columns = new HashMap<>();
    private final Queue<Column<S>> queue = new PriorityQueue<>(Comparator.comparingLong(column -> column.rank));
    private final Queue<Column<S>> toCheck = new ArrayDeque<>();
    private final DoubleBuffer<Column<S>> snapshots = new DoubleBuffer<>(COLUMNS_PER_BATCH);
    private final Queue<Column<S>> converted = new ConcurrentLinkedQueue<>();
    private Position centre;
    private int underWay;
    private int edits;
    private boolean metPlacedModels;

    private record Position(int x, int z) {
        long squaredDistance(Position other) {
            long alongX = x - other.x;
            long alongZ = z - other.z;
            return alongX * alongX + alongZ * alongZ;
        }

        @Override
        public int hashCode() {
            // A record's own hash collides all over a grid.
            return x * 0x9e3779b1 + z;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Position(int otherX, int otherZ) && x == otherX && z == otherZ;
        }
    }

    private record Edit(int x, int y, int z, char material) {}

    private static final class Column<S> {
        final Position position;
        final List<Edit> editsSinceSnapshot = new ArrayList<>();
        List<GameLevel.Section<S>> snapshot = List.of();
        long rank;
        boolean stale; // Needs a new snapshot. It is in the queue unless one is under way.
        boolean underWay;
        boolean present; // In the world, or will be when the snapshot under way arrives.

        boolean hasPlacedModels; // Some of its blocks go by their neighbours, which may lie in other columns.

        Column(Position position) {
            this.position = position;
        }
    }

    /** Starts with the columns that the game has already, around the camera's. */
    ChunkStreamer(GameLevel<S> level, World world, Materials<S> materials, int chunkX, int chunkZ) {
        this.level = level;
        this.world = world;
        this.materials = materials;
        centre = new Position(chunkX, chunkZ);
        for (int z = chunkZ - SCAN_RADIUS; z <= chunkZ + SCAN_RADIUS; z++) {
            for (int x = chunkX - SCAN_RADIUS; x <= chunkX + SCAN_RADIUS; x++) {
                if (level.isLoaded(x, z)) {
                    columnChanged(x, z);
                }
            }
        }
    }

    /** A column was loaded, sent again, given other biomes or unloaded. */
    void columnChanged(int x, int z) {
        Column<S> column = columns.computeIfAbsent(new Position(x, z), position -> {
            Column<S> added = new Column<>(position);
            toCheck.add(added);
            return added;
        });
        markStale(column);
        for (int i = 0; metPlacedModels && i < 9 && level.isLoaded(x, z); i++) {
            Column<S> beside = columns.get(new Position(x + i % 3 - 1, z + i / 3 - 1));
            if (beside != null && beside.hasPlacedModels) {
                markStale(beside);
            }
        }
    }

    private void markStale(Column<S> column) {
        if (!column.stale && !column.underWay) {
            enqueue(column);
        }
        column.stale = true;
    }

    void blockChanged(int x, int y, int z, S state) {
        if (!refreshPlaced(x, y, z)) {
            edit(x, y, z, state, null);
        }
        for (int i = 0; metPlacedModels && i < 27; i++) {
            if (i != 27 / 2) {
                refreshPlaced(x + i % 3 - 1, y + i / 9 - 1, z + i / 3 % 3 - 1);
            }
        }
    }

    /** Looks again at a block whose look may depend on more than its state. Returns whether it does. */
    boolean refreshPlaced(int x, int y, int z) {
        GameLevel.Placed<S> placed = level.placedAt(x, y, z);
        if (placed != null) {
            metPlacedModels = true;
            edit(x, y, z, placed.state(), placed.model());
        }
        return placed != null;
    }

    private void edit(int x, int y, int z, S state, @Nullable PlacedModel model) {
        Column<S> column = columns.get(new Position(x >> 4, z >> 4));
        if (column == null || !column.present) {
            return; // Its snapshot is still to be taken, and will have the block.
        }
        char material = materials.of(state, model);
        world.setBlock(x, y, z, material);
        edits++;
        column.hasPlacedModels |= model != null;
        if (column.underWay) {
            column.editsSinceSnapshot.add(new Edit(x, y, z, material));
        }
    }

    /** Once a frame. While nothing changes, its cost does not depend on how much is loaded. */
    void update(int chunkX, int chunkZ) {
        for (Column<S> column = converted.poll(); column != null; column = converted.poll()) {
            finish(column);
        }
        if (chunkX != centre.x || chunkZ != centre.z) {
            centre = new Position(chunkX, chunkZ);
            List<Column<S>> waiting = new ArrayList<>(queue);
            queue.clear();
            waiting.forEach(this::enqueue);
        }
        checkSome();
        if (!queue.isEmpty()) {
            takeSnapshots();
        }
        snapshots.publish();
    }

    private void takeSnapshots() {
        long start = System.nanoTime();
        int share = Math.max(queue.size() / FRAMES_TO_CATCH_UP, LEAST_COLUMNS_PER_FRAME);
        while (!queue.isEmpty() && snapshots.hasRoom() && (share-- > 0 || queue.element().rank <= URGENT_RANK)) {
            takeSnapshot(queue.remove());
            if (System.nanoTime() - start > COPY_BUDGET_NANOS) {
                break;
            }
        }
    }

    /** How many blocks were set since the last call. */
    int takeEditCount() {
        int count = edits;
        edits = 0;
        return count;
    }

    /** Columns that are queued or under way. */
    int backlog() {
        return queue.size() + underWay;
    }

    /** Whether the world has every loaded column this near the camera. */
    boolean isSettledWithin(int radius) {
        for (int z = centre.z - radius; z <= centre.z + radius; z++) {
            for (int x = centre.x - radius; x <= centre.x + radius; x++) {
                Column<S> column = columns.get(new Position(x, z));
                if (column != null && (column.stale || column.underWay)) {
                    return false;
                }
            }
        }
        return true;
    }

    private void enqueue(Column<S> column) {
        // Removals go before all but the urgent: they are cheap, and make room for the rest.
        Position position = column.position;
        boolean removal = column.present && !level.isLoaded(position.x, position.z);
        column.rank = removal ? URGENT_RANK + 1 : position.squaredDistance(centre);
        queue.add(column);
    }

    /** The game drops columns without a word when the view jumps, so a few are looked up in each frame, in turn. */
    private void checkSome() {
        for (int i = Math.min(CHECKS_PER_FRAME, toCheck.size()); i > 0; i--) {
            Column<S> column = toCheck.remove();
            Position position = column.position;
            if (!column.stale && !column.underWay && column.present != level.isLoaded(position.x, position.z)) {
                columnChanged(position.x, position.z);
            }
            if (column.present || column.stale || column.underWay) {
                toCheck.add(column);
            } else {
                columns.remove(position);
            }
        }
    }

    private void takeSnapshot(Column<S> column) {
        column.snapshot = level.copyColumn(column.position.x, column.position.z);
        column.present = !column.snapshot.isEmpty();
        column.hasPlacedModels = false;
        for (GameLevel.Section<S> section : column.snapshot) {
            column.hasPlacedModels |= section.hasPlacedModels();
        }
        metPlacedModels |= column.hasPlacedModels;
        column.stale = false;
        column.underWay = true;
        underWay++;
        snapshots.add(column);
    }

    private void finish(Column<S> column) {
        for (Edit edit : column.editsSinceSnapshot) {
            world.setBlock(edit.x, edit.y, edit.z, edit.material);
        }
        edits += column.editsSinceSnapshot.size();
        column.editsSinceSnapshot.clear();
        column.snapshot = List.of();
        column.underWay = false;
        underWay--;
        if (column.stale) {
            enqueue(column);
        }
    }

    /** For workers. Returns false if there was no snapshot to convert. */
    boolean convertNext(ColumnConverter<S> converter) {
        Column<S> column = snapshots.poll();
        if (column == null) {
            return false;
        }
        converter.apply(column.position.x, column.position.z, column.snapshot);
        converted.add(column);
        return true;
    }

    void awaitSnapshots(long milliseconds) throws InterruptedException {
        snapshots.await(milliseconds);
    }

    /** After each {@link #update}, on any thread. */
    void announceSnapshots() {
        snapshots.announce();
    }

    void wakeWorkers() {
        snapshots.wake();
    }
}
