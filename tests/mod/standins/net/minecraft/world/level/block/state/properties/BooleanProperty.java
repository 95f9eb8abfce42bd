package net.minecraft.world.level.block.state.properties;

public class BooleanProperty extends Property<Boolean> {}
