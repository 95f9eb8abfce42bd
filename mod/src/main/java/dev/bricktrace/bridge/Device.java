package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.util.Locale;

/** A host's Vulkan device, adopted. Closing this leaves the host's alive. */
public final class Device extends NativeObject {
    /** The host's raw handles, which must be valid: {@code bt_host_device}. */
    public record Host(
            long getInstanceProcAddr,
            long instance,
            long physicalDevice,
            long device,
            long queue,
            int queueFamily,
            boolean rayTracingEnabled,
            boolean rayQueryEnabled,
            boolean primitiveCullingEnabled,
            boolean indirectTraceEnabled) {
        public Host(
                long getInstanceProcAddr,
                long instance,
                long physicalDevice,
                long device,
                long queue,
                int queueFamily,
                boolean rayTracingEnabled) {
            this(
                    getInstanceProcAddr,
                    instance,
                    physicalDevice,
                    device,
                    queue,
                    queueFamily,
                    rayTracingEnabled,
                    false,
                    false,
                    false);
        }

        /** Whether the host has enabled what this backend needs. */
        public boolean allows(Backend backend) {
            return switch (backend) {
                case RT -> rayTracingEnabled;
                case QUERY -> rayQueryEnabled;
                case AUTO, COMPUTE -> true;
            };
        }
    }

    /** {@code bt_backend}. */
    public enum Backend {
        AUTO,
        RT,
        COMPUTE,
        QUERY;

        /** Its name in settings and reports. */
        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The card's name, and the backend in use: "rt", "query" or "compute". */
    public record Info(String name, String backend, String driver) {
        public Info(String name, String backend) {
            this(name, backend, "");
        }
    }

    public Device(Host host) {
        this(host, Backend.AUTO);
    }

    public Device(Host host, Backend backend) {
        super(Natives.adoptDevice(
                host.getInstanceProcAddr,
                host.instance,
                host.physicalDevice,
                host.device,
                host.queue,
                host.queueFamily,
                host.rayTracingEnabled,
                host.rayQueryEnabled,
                host.primitiveCullingEnabled,
                host.indirectTraceEnabled,
                backend.ordinal()));
    }

    public Info info() {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer in = Wire.allocate(arena, 1024);
            Natives.deviceInfo(handle, in);
            return new Info(Wire.getText(in), Wire.getText(in), Wire.getText(in));
        }
    }
}
