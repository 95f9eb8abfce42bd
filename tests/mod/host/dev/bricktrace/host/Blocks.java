package dev.bricktrace.host;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.renderer.BiomeColors;
import net.minecraft.world.level.ColorResolver;
import net.minecraft.world.level.block.Block;
import net.minecraft.world.level.block.LeavesBlock;
import net.minecraft.world.level.block.VegetationBlock;
import net.minecraft.world.level.block.state.BlockState;

/** One block for each thing that a model can do. They have the game's names, so that the programs treat them alike. */
public final class Blocks {
    public static final List<BlockState> ALL = new ArrayList<>();

    public static final BlockState AIR = add(new Block(BlockAssets.invisible("air", 0)));
    public static final BlockState WATER = add(new Block(BlockAssets.invisible("water", 0)));
    public static final BlockState LAVA = add(new Block(BlockAssets.invisible("lava", 15)));
    public static final BlockState FLOWING_WATER = new BlockState(WATER.getBlock(), 4);
    public static final BlockState STONE = add(new Block(new BlockAssets(
            "stone", List.of(BlockAssets.cube(2, "stone"), BlockAssets.cube(1, "granite")), false, 0, null)));
    public static final BlockState COBBLESTONE = add(new Block(new BlockAssets(
            "cobblestone", List.of(BlockAssets.cube(3, "stone"), BlockAssets.cube(1, "oak_planks")), true, 0, null)));
    public static final BlockState GRASS_BLOCK =
            add(new Block(BlockAssets.cube("grass_block", 0, biome(BiomeColors.GRASS_COLOR_RESOLVER))));
    public static final BlockState OAK_LEAVES =
            add(new LeavesBlock(BlockAssets.cube("oak_leaves", 0, biome(BiomeColors.FOLIAGE_COLOR_RESOLVER))));
    public static final BlockState BIRCH_LEAVES =
            add(new LeavesBlock(BlockAssets.cube("birch_leaves", 0, (_, _, _) -> 0xff80a755)));
    public static final BlockState PLANKS = add(new Block(BlockAssets.cube("oak_planks", 0, null)));
    public static final BlockState SLAB =
            add(new Block(BlockAssets.shape("oak_slab", "oak_planks", null, new int[] {0, 0, 0, 16, 8, 16})));
    public static final BlockState SHORT_GRASS = add(new VegetationBlock(BlockAssets.shape(
            "short_grass",
            "oak_leaves",
            biome(BiomeColors.GRASS_COLOR_RESOLVER),
            new int[] {1, 0, 8, 15, 14, 8},
            new int[] {8, 0, 1, 8, 14, 15})));
    public static final BlockState GLASS = add(new Block(BlockAssets.cube("glass", 0, null)));
    public static final BlockState IRON = add(new Block(BlockAssets.cube("iron_block", 0, null)));
    public static final BlockState LANTERN = add(new Block(BlockAssets.cube("sea_lantern", 15, null)));

    public static final BlockState LIGHT = add(new Block(BlockAssets.invisible("light", 15)));
    public static final BlockState ROOTS =
            add(new Block(BlockAssets.shape("mangrove_roots", "oak_leaves", null, new int[] {0, 0, 0, 16, 16, 16})));
    /** Has a {@link ConnectedModel}. */
    public static final BlockState TILES =
            add(new Block(BlockAssets.shape("tiles", "stone", null, new int[] {0, 0, 0, 16, 16, 16})));

    private Blocks() {}

    static BlockTintSource biome(ColorResolver resolver) {
        return (_, level, position) -> level.getBlockTint(position, resolver);
    }

    private static BlockState add(Block block) {
        ALL.add(block.defaultBlockState());
        return block.defaultBlockState();
    }
}
