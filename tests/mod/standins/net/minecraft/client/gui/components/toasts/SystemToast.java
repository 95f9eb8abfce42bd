package net.minecraft.client.gui.components.toasts;

import net.minecraft.network.chat.Component;

public class SystemToast {
    public record SystemToastId(long displayTime) {}

    public static void add(ToastManager toasts, SystemToastId id, Component title, Component message) {
        toasts.shown().add(message);
    }
}
