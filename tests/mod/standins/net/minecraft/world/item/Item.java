package net.minecraft.world.item;

public class Item {}
