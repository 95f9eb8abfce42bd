package net.minecraft.client.gui.components.toasts;

import java.util.List;
import net.minecraft.network.chat.Component;

public record ToastManager(List<Component> shown) {}
