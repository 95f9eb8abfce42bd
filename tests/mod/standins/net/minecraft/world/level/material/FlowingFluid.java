package net.minecraft.world.level.material;

import net.minecraft.world.level.block.state.properties.BooleanProperty;

public class FlowingFluid {
    public static final BooleanProperty FALLING = new BooleanProperty();
}
