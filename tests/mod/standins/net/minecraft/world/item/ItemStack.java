package net.minecraft.world.item;

public record ItemStack(Item getItem) {}
