package net.minecraft.client;

public enum CloudStatus {
    OFF,
    FAST,
    FANCY
}
