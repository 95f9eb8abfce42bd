package net.minecraft.world.level.block.state.properties;

public abstract class Property<T extends Comparable<T>> {}
