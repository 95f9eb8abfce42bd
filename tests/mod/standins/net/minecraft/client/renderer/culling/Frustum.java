package net.minecraft.client.renderer.culling;

import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.world.phys.AABB;
import org.joml.Vector3d;

public record Frustum(CameraRenderState camera) {
    /** Whether its middle is ahead of the camera. */
    public boolean isVisible(AABB box) {
        return isAhead(box.middle().getX(), box.middle().getY(), box.middle().getZ());
    }

    public boolean isAhead(double x, double y, double z) {
        Vector3d offset = new Vector3d(x - camera.pos.x, y - camera.pos.y, z - camera.pos.z);
        return offset.mulDirection(camera.viewRotationMatrix).z < -1;
    }
}
