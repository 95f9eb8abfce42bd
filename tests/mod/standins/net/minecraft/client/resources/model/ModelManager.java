package net.minecraft.client.resources.model;

import net.minecraft.client.renderer.block.BlockStateModelSet;
import net.minecraft.client.renderer.block.FluidStateModelSet;

public record ModelManager(BlockStateModelSet getBlockStateModelSet, FluidStateModelSet getFluidStateModelSet) {}
