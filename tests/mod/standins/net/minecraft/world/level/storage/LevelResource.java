package net.minecraft.world.level.storage;

public record LevelResource(String id) {
    public static final LevelResource ROOT = new LevelResource(".");
}
