package net.minecraft.client.renderer.state.level;

import java.util.ArrayList;
import java.util.List;

public class ParticlesRenderState {
    public final List<ParticleGroupRenderState> particles = new ArrayList<>();
}
