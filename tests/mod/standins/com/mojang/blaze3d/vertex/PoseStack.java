package com.mojang.blaze3d.vertex;

import org.joml.Matrix4f;

public class PoseStack {
    private final Pose last = new Pose();

    public static final class Pose {
        private final Matrix4f pose = new Matrix4f();

        public Matrix4f pose() {
            return pose;
        }
    }

    public Pose last() {
        return last;
    }

    public void translate(double x, double y, double z) {
        last.pose.translate((float) x, (float) y, (float) z);
    }
}
