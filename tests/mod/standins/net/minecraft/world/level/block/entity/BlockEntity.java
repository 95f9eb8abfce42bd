package net.minecraft.world.level.block.entity;

import dev.bricktrace.host.Appearance;
import net.minecraft.core.BlockPos;

public record BlockEntity(BlockPos position, Appearance appearance) {}
