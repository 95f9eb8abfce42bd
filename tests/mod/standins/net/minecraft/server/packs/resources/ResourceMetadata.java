package net.minecraft.server.packs.resources;

import java.util.Optional;
import net.minecraft.server.packs.metadata.MetadataSectionType;

public record ResourceMetadata(Optional<?> section) {
    public <T> Optional<T> getSection(MetadataSectionType<T> kind) {
        return section.map(kind.type()::cast);
    }
}
