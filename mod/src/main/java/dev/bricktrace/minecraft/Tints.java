package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Material.Paint;
import dev.bricktrace.bridge.Material.Tint;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import net.minecraft.client.color.block.BlockTintSource;
import net.minecraft.client.renderer.BiomeColors;
import net.minecraft.client.renderer.block.BlockAndTintGetter;
import net.minecraft.core.BlockPos;
import net.minecraft.world.level.block.state.BlockState;
import org.jspecify.annotations.Nullable;

/**
 * Finds out what a tint source does by running it in an empty world whose biome is white. What it returns is its fixed
 * colour, and what it asked that world for is the biome's colour that it uses.
 */
final class Tints implements InvocationHandler {
    private Tint asked = Tint.NONE;

    private Tints() {}

    static Paint of(@Nullable BlockTintSource source, BlockState state) {
        if (source == null) {
            return Paint.NONE;
        }
        // A proxy, because Fabric API and other mods add methods to this interface.
        Tints listener = new Tints();
        Object world = Proxy.newProxyInstance(
                BlockAndTintGetter.class.getClassLoader(), new Class<?>[] {BlockAndTintGetter.class}, listener);
        int color = source.colorInWorld(state, (BlockAndTintGetter) world, BlockPos.ZERO);
        return new Paint(color, listener.asked);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws ReflectiveOperationException {
        if (method.getName().equals("getBlockTint")) {
            asked = tintOf(arguments[1]);
        }
        return method.invoke(BlockAndTintGetter.EMPTY, arguments);
    }

    private static Tint tintOf(Object resolver) {
        if (resolver == BiomeColors.GRASS_COLOR_RESOLVER) {
            return Tint.GRASS;
        }
        if (resolver == BiomeColors.FOLIAGE_COLOR_RESOLVER) {
            return Tint.FOLIAGE;
        }
        if (resolver == BiomeColors.DRY_FOLIAGE_COLOR_RESOLVER) {
            return Tint.DRY_FOLIAGE;
        }
        return resolver == BiomeColors.WATER_COLOR_RESOLVER ? Tint.WATER : Tint.NONE;
    }
}
