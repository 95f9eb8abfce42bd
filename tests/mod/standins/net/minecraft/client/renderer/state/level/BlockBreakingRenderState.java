package net.minecraft.client.renderer.state.level;

import net.minecraft.core.BlockPos;

public record BlockBreakingRenderState(BlockPos blockPos, int progress) {}
