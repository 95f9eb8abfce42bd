package net.minecraft.client.renderer.state.level;

import net.minecraft.client.renderer.culling.Frustum;
import net.minecraft.client.renderer.fog.FogData;
import net.minecraft.world.level.material.FogType;
import net.minecraft.world.phys.Vec3;
import org.joml.Matrix4f;

public final class CameraRenderState {
    public boolean isFirstPerson = true;
    public boolean isPanoramicMode;
    public float hudFov = 70;
    public float cameraEntityPartialTicks;
    public Frustum cullFrustum = new Frustum(this);
    public Vec3 pos = new Vec3(0, 0, 0);
    public FogType fogType = FogType.NONE;
    public FogData fogData = new FogData();
    public Matrix4f projectionMatrix = new Matrix4f();
    public Matrix4f viewRotationMatrix = new Matrix4f();
    public CameraEntityRenderState entityRenderState = new CameraEntityRenderState();
}
