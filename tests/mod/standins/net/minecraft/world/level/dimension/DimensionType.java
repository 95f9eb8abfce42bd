package net.minecraft.world.level.dimension;

public class DimensionType {
    public enum Skybox {
        NONE,
        OVERWORLD,
        END
    }
}
