package net.minecraft.client.server;

import java.nio.file.Path;
import net.minecraft.world.level.storage.LevelResource;

public record IntegratedServer(Path save) {
    public Path getWorldPath(LevelResource resource) {
        return save.resolve(resource.id());
    }
}
