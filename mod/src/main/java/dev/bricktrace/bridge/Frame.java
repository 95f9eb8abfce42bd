package dev.bricktrace.bridge;

import java.nio.ByteBuffer;
import java.util.List;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;

/** What to trace, and how: {@code bt_frame}. */
public record Frame(
        Camera camera,
        Environment environment,
        Quality quality,
        boolean resetHistory,
        List<Instance> instances,
        @Nullable InstanceBuffer posedInstances) {
    /** Without the instances. */
    static final int WIRE_BYTES = 512;

    public Frame(
            Camera camera, Environment environment, Quality quality, boolean resetHistory, List<Instance> instances) {
        this(camera, environment, quality, resetHistory, instances, null);
    }

    /** Which sky to draw. */
    public enum Sky {
        OVERWORLD,
        NETHER,
        END
    }

    /** From direct light to the most that is offered. */
    public enum Preset {
        LOW,
        MEDIUM,
        HIGH,
        ULTRA
    }

    /** The picture, or one of the debug views. */
    public enum View {
        COLOR,
        ALBEDO,
        NORMAL,
        DEPTH,
        MATERIAL,
        LAYERS
    }

    /** An eye, and the matrix from world axes relative to it into Vulkan's clip space. */
    public record Camera(Vector3dc position, Matrix4fc viewProjection) {
        /** The same view with the rows of the image in the other order. */
        public Camera flipped() {
            return new Camera(position, new Matrix4f(viewProjection).scaleLocal(1, -1, 1));
        }
    }

    /** Fog between two distances, in an sRGB colour. */
    public record Fog(float start, float end, float red, float green, float blue) {
        public static final Fog NONE = new Fog(0, 0, 0, 0, 0);
    }

    /**
     * What the biome at the camera does to the air.
     *
     * @param snow the share of the rain that falls as snow
     * @param dry whether nothing falls there, whatever the sky
     * @param hazeColor of the Nether, as ARGB, or 0 for the usual one
     */
    public record Climate(float snow, boolean dry, int hazeColor) {
        public static final Climate TEMPERATE = new Climate(0, false, 0);
    }

    /** {@code bt_environment}. The fog at the edge of the view takes the sky's colour, not its own. */
    public record Environment(
            Sky sky,
            float sunAngle,
            int moonPhase,
            float rain,
            boolean clouds,
            double ticks,
            Fog edge,
            Fog fog,
            int heldLight,
            float nightVision,
            float brightness,
            float darkness,
            float lightning,
            Climate climate,
            Look look) {
        public Environment(
                Sky sky,
                float sunAngle,
                int moonPhase,
                float rain,
                boolean clouds,
                double ticks,
                Fog edge,
                Fog fog,
                int heldLight,
                float nightVision) {
            this(
                    sky,
                    sunAngle,
                    moonPhase,
                    rain,
                    clouds,
                    ticks,
                    edge,
                    fog,
                    heldLight,
                    nightVision,
                    0,
                    0,
                    0,
                    Climate.TEMPERATE,
                    Look.USUAL);
        }

        private void write(ByteBuffer out) {
            out.putInt(sky.ordinal()).putFloat(sunAngle).putInt(moonPhase).putFloat(rain);
            out.putInt(Wire.flag(clouds)).putDouble(ticks).putFloat(edge.start).putFloat(edge.end);
            out.putFloat(fog.start)
                    .putFloat(fog.end)
                    .putFloat(fog.red)
                    .putFloat(fog.green)
                    .putFloat(fog.blue);
            out.putInt(heldLight).putFloat(nightVision);
            out.putFloat(brightness).putFloat(darkness).putFloat(lightning);
            out.putFloat(climate.snow).putInt(climate.hazeColor).putInt(Wire.flag(climate.dry));
            look.write(out);
        }
    }

    /** A preset and what overrides it. A render scale of 0 is the preset's own. */
    public record Quality(Preset preset, float renderScale, boolean shadows, View view) {}

    /** A mesh with its origin at a position: {@code bt_instance_desc}. */
    public record Instance(int mesh, Vector3dc position, boolean hostDrawn) {
        private static final int WIRE_BYTES = 32;

        private void write(ByteBuffer out) {
            out.putInt(mesh).putDouble(position.x()).putDouble(position.y()).putDouble(position.z());
            out.putInt(Wire.flag(hostDrawn));
        }
    }

    /** The same moment, for a picture that owes nothing to earlier ones. */
    public Frame still(Camera view, List<Instance> shown) {
        return new Frame(view, environment, quality, true, shown);
    }

    int wireBytes() {
        return WIRE_BYTES
                + instances.size() * Instance.WIRE_BYTES
                + (posedInstances == null ? 0 : posedInstances.wireBytes());
    }

    ByteBuffer write(ByteBuffer out) {
        out.clear()
                .putDouble(camera.position.x())
                .putDouble(camera.position.y())
                .putDouble(camera.position.z());
        Wire.putFloats(out, camera.viewProjection.get(new float[16]));
        environment.write(out);
        out.putInt(quality.preset.ordinal()).putFloat(quality.renderScale).putInt(Wire.flag(quality.shadows));
        out.putInt(quality.view.ordinal()).putInt(Wire.flag(resetHistory)).putInt(instances.size());
        instances.forEach(instance -> instance.write(out));
        if (posedInstances == null) {
            out.putInt(0);
        } else {
            posedInstances.write(out);
        }
        return out;
    }
}
