package net.minecraft.client.renderer.fog;

import org.joml.Vector4f;

public class FogData {
    public float environmentalStart;
    public float environmentalEnd = 1024;
    public float renderDistanceStart;
    public float renderDistanceEnd;
    public Vector4f color = new Vector4f();
}
