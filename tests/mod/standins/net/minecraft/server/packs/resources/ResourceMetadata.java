package net.minecraft.server.packs.resources;

import java.util.Optional;
import net.minecraft.server.packs.metadata.MetadataSectionType;

public interface ResourceMetadata {
    <T> Optional<T> getSection(MetadataSectionType<T> kind);

    static ResourceMetadata of(Optional<?> section) {
        return new ResourceMetadata() {
            @Override
            public <T> Optional<T> getSection(MetadataSectionType<T> kind) {
                return section.map(kind.type()::cast);
            }
        };
    }
}
