package net.minecraft.world.attribute;

public class EnvironmentAttribute<V> {}
