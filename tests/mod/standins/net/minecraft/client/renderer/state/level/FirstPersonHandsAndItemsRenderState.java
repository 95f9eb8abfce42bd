package net.minecraft.client.renderer.state.level;

import dev.bricktrace.host.Appearance;

public record FirstPersonHandsAndItemsRenderState(Appearance appearance) {}
