package net.minecraft.world.level.dimension;

public record DimensionType(Skybox skybox) {
    public enum Skybox {
        NONE,
        OVERWORLD,
        END
    }
}
