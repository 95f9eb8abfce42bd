package dev.bricktrace.host;

import com.mojang.blaze3d.vertex.PoseStack;
import net.minecraft.client.renderer.SubmitNodeCollector;

/** Stands for the renderer of an entity or a block entity. */
public interface Appearance {
    void submit(PoseStack pose, SubmitNodeCollector collector);

    default Appearance with(Appearance more) {
        return (pose, collector) -> {
            submit(pose, collector);
            more.submit(pose, collector);
        };
    }
}
