package net.minecraft.client.player;

import net.minecraft.world.entity.Entity;
import net.minecraft.world.item.Item;
import net.minecraft.world.item.ItemStack;

public class LocalPlayer extends Entity {
    public ItemStack mainHand = new ItemStack(new Item());
    public ItemStack offhand = mainHand;

    public ItemStack getMainHandItem() {
        return mainHand;
    }

    public ItemStack getOffhandItem() {
        return offhand;
    }

    public boolean isSpectator() {
        return false;
    }
}
