package net.minecraft.client.player;

import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;

public class LocalPlayer {
    public ItemStack mainHand = new ItemStack(new Item());
    public ItemStack offhand = mainHand;

    public ItemStack getMainHandItem() {
        return mainHand;
    }

    public ItemStack getOffhandItem() {
        return offhand;
    }
}
