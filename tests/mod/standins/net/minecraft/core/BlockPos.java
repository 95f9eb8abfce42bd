package net.minecraft.core;

public record BlockPos(int getX, int getY, int getZ) {
    public static final BlockPos ZERO = new BlockPos(0, 0, 0);

    public static BlockPos containing(double x, double y, double z) {
        return new BlockPos((int) Math.floor(x), (int) Math.floor(y), (int) Math.floor(z));
    }

    public BlockPos relative(Direction side) {
        int step = side.ordinal() % 2 * 2 - 1;
        int axis = side.ordinal() / 2;
        return new BlockPos(
                getX + (axis == 2 ? step : 0), getY + (axis == 0 ? step : 0), getZ + (axis == 1 ? step : 0));
    }
}
