package net.minecraft.world.level.material;

import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.block.state.properties.Property;

public record FluidState(BlockState createLegacyBlock, int getAmount, boolean falling) {
    public boolean isEmpty() {
        return getAmount == 0;
    }

    public boolean isSource() {
        return getAmount == 8 && !falling;
    }

    @SuppressWarnings("unchecked")
    public <T extends Comparable<T>> T getValueOrElse(Property<T> property, T otherwise) {
        return (T) (Boolean) falling;
    }
}
