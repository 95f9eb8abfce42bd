package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;

class NeoForgeWithSodiumTest extends LoaderTest {
    @Override
    Set<String> mods() {
        return Set.of("bricktrace", "neoforge", "sodium", "distanthorizons");
    }

    @BeforeAll
    void isToldOfFarTerrainOnce() {
        player.enterFlat();
        player.settle();
        List<String> toasts = host.takeToasts();
        assertTrue(
                toasts.size() == 1 && toasts.getFirst().contains("Distant Horizons is not traced"), toasts::toString);
    }
}
