package net.minecraft.world.item;

public class Items {
    public static final Item LAVA_BUCKET = new Item();
}
