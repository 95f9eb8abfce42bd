package net.minecraft.world.entity;

public record EntityType<T extends Entity>(String getDescriptionId) {}
