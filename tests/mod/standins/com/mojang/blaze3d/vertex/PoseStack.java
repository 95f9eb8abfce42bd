package com.mojang.blaze3d.vertex;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Quaternionf;

public class PoseStack {
    private final List<Pose> poses = new ArrayList<>(List.of(new Pose()));
    private int top;

    public static final class Pose {
        private final Matrix4f pose = new Matrix4f();
        private final Matrix3f normal = new Matrix3f();

        public Matrix4f pose() {
            return pose;
        }
    }

    public Pose last() {
        return poses.get(top);
    }

    public void pushPose() {
        Pose below = last();
        if (++top == poses.size()) {
            poses.add(new Pose());
        }
        last().pose.set(below.pose);
        last().normal.set(below.normal);
    }

    public void popPose() {
        top--;
    }

    public void translate(double x, double y, double z) {
        last().pose.translate((float) x, (float) y, (float) z);
    }

    public void rotate(Quaternionf rotation) {
        last().pose.rotate(rotation);
        last().normal.rotate(rotation);
    }
}
