package dev.bricktrace.minecraft;

import java.util.Locale;
import java.util.Optional;
import net.minecraft.client.Minecraft;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.ServerData;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.world.level.biome.BiomeManager;
import net.minecraft.world.level.storage.LevelResource;

/** Knows a level again in a later run. */
final class LevelNames {
    private LevelNames() {}

    /** The hash of the seed tells the worlds behind one address apart, and a new world from a deleted one. */
    static Optional<String> of(Minecraft minecraft, ClientLevel level) {
        long seed = new PrivateField(BiomeManager.class, "biomeZoomSeed").get(level.getBiomeManager(), Long.class);
        return home(minecraft)
                .map(home -> home + "|" + seed + "|" + level.dimension().identifier());
    }

    private static Optional<String> home(Minecraft minecraft) {
        IntegratedServer own = minecraft.getSingleplayerServer();
        if (own != null) {
            return Optional.of(
                    "save " + own.getWorldPath(LevelResource.ROOT).normalize().getFileName());
        }
        ServerData server = minecraft.getCurrentServer();
        if (server == null) {
            return Optional.empty();
        }
        // A realm has another address each time.
        return Optional.of(
                server.isRealm()
                        ? "realm " + server.name
                        : "server " + server.ip.strip().toLowerCase(Locale.ROOT).replaceFirst(":25565$", ""));
    }
}
