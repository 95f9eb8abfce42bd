package com.mojang.renderpearl.backend.vulkan.init;

import java.util.Set;

public record FeatureSet(String name, Set<String> extensions, Set<VulkanFeature> features) {
    public boolean contains(FeatureSet other) {
        return extensions.containsAll(other.extensions) && features.containsAll(other.features);
    }
}
