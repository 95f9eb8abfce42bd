package net.minecraft.client.renderer.blockentity.state;

import dev.bricktrace.host.Appearance;
import net.minecraft.core.BlockPos;

public class BlockEntityRenderState {
    public BlockPos blockPos;
    public Appearance appearance;
}
