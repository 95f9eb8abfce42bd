package net.minecraft.world.level.material;

import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.block.state.properties.BooleanProperty;

public record FluidState(BlockState createLegacyBlock, int getAmount, boolean falling) {
    public boolean isEmpty() {
        return getAmount == 0;
    }

    public boolean isSource() {
        return getAmount == 8 && !falling;
    }

    public boolean getValueOrElse(BooleanProperty property, boolean otherwise) {
        return falling;
    }
}
