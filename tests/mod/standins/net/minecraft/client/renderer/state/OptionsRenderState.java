package net.minecraft.client.renderer.state;

import net.minecraft.client.CloudStatus;

public class OptionsRenderState {
    public CloudStatus cloudStatus = CloudStatus.FANCY;
}
