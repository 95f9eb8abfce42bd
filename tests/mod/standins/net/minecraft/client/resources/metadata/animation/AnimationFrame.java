package net.minecraft.client.resources.metadata.animation;

import java.util.Optional;

public record AnimationFrame(int index, Optional<Integer> time) {
    public int timeOr(int otherwise) {
        return time.orElse(otherwise);
    }
}
