package net.minecraft.server.packs.metadata;

public record MetadataSectionType<T>(Class<T> type) {}
