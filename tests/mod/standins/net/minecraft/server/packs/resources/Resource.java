package net.minecraft.server.packs.resources;

import java.io.ByteArrayInputStream;
import java.io.InputStream;

public record Resource(byte[] bytes, ResourceMetadata metadata) {
    public InputStream open() {
        return new ByteArrayInputStream(bytes);
    }
}
