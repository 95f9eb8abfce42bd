package net.minecraft.client.renderer.entity;

import com.mojang.blaze3d.vertex.PoseStack;
import net.minecraft.client.renderer.SubmitNodeCollector;
import net.minecraft.client.renderer.entity.state.EntityRenderState;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.world.entity.Entity;

public class EntityRenderDispatcher {
    public EntityRenderState extractEntity(Entity entity, float partialTicks) {
        EntityRenderState state = new EntityRenderState();
        state.x = entity.position.x;
        state.y = entity.position.y;
        state.z = entity.position.z;
        state.appearance = entity.appearance;
        state.entityType = entity.type;
        state.displayFireAnimation = entity.burning;
        state.lightCoords = entity.light;
        return state;
    }

    public void submit(
            EntityRenderState state,
            CameraRenderState camera,
            double x,
            double y,
            double z,
            PoseStack pose,
            SubmitNodeCollector collector) {
        pose.pushPose();
        pose.translate(x, y, z);
        state.appearance.submit(pose, collector);
        collector.submitShadow(pose);
        pose.popPose();
    }
}
