package com.mojang.blaze3d.platform;

public final class InputConstants {
    // SDL scancodes.
    public static final int KEY_F7 = 64;
    public static final int KEY_F8 = 65;
    public static final int KEY_F9 = 66;
}
