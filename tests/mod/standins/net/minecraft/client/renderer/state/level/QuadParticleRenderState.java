package net.minecraft.client.renderer.state.level;

import com.mojang.blaze3d.vertex.VertexConsumer;
import dev.bricktrace.host.Pack;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.minecraft.client.Minecraft;
import net.minecraft.client.particle.SingleQuadParticle;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.world.phys.Vec3;

/** The game keeps one, and fills it anew for each frame. */
public class QuadParticleRenderState implements ParticleGroupRenderState {
    public final List<Particle> particles = new ArrayList<>();

    /** An upright square that faces along Z. */
    public record Particle(
            double x, double y, double z, float halfSize, TextureAtlasSprite sprite, int color, int light) {}

    public Set<SingleQuadParticle.Layer> layers() {
        return Set.of(new SingleQuadParticle.Layer(Pack.ATLAS));
    }

    public void buildLayer(SingleQuadParticle.Layer layer, VertexConsumer vertices) {
        Vec3 eye = Minecraft.getInstance().gameRenderer.gameRenderState().levelRenderState.cameraRenderState.pos;
        for (Particle particle : particles) {
            for (int corner = 0; corner < 4; corner++) {
                int u = corner / 2;
                int v = (corner + 1) / 2 % 2;
                vertices.addVertex(
                                (float) (particle.x - eye.x) + (2 * u - 1) * particle.halfSize,
                                (float) (particle.y - eye.y) + (2 * v - 1) * particle.halfSize,
                                (float) (particle.z - eye.z))
                        .setUv(particle.sprite.getU(u), particle.sprite.getV(v))
                        .setColor(particle.color)
                        .setUv2(particle.light, 0);
            }
        }
    }

    @Override
    public void submit(SubmitNodeCollector collector, CameraRenderState camera) {
        if (!particles.isEmpty()) {
            collector.submitQuadParticleGroup(this);
        }
    }

    @Override
    public void clear() {
        particles.clear();
    }
}
