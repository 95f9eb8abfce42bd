package net.minecraft.client.renderer.block;

import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.renderer.chunk.ChunkSectionLayer;
import net.minecraft.client.resources.model.sprite.Material;

public record FluidModel(
        ChunkSectionLayer layer,
        Material.Baked stillMaterial,
        Material.Baked flowingMaterial,
        BlockTintSource tintSource) {}
