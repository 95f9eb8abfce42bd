package net.minecraft.client.resources.metadata.animation;

import java.util.List;
import java.util.Optional;
import net.minecraft.server.packs.metadata.MetadataSectionType;

public record AnimationMetadataSection(
        Optional<List<AnimationFrame>> frames, int defaultFrameTime, boolean interpolatedFrames) {
    public static final MetadataSectionType<AnimationMetadataSection> TYPE =
            new MetadataSectionType<>(AnimationMetadataSection.class);

    public FrameSize calculateFrameSize(int width, int height) {
        return new FrameSize(width, width);
    }
}
