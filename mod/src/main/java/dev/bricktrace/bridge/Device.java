package dev.bricktrace.bridge;

import java.lang.foreign.Arena;
import java.nio.ByteBuffer;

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
            boolean rayTracingEnabled) {}

    /** The card's name, and the backend in use: "rt" or "compute". */
    public record Info(String name, String backend) {}

    public Device(Host host) {
        super(Natives.adoptDevice(
                host.getInstanceProcAddr,
                host.instance,
                host.physicalDevice,
                host.device,
                host.queue,
                host.queueFamily,
                host.rayTracingEnabled));
    }

    public Info info() {
        try (Arena arena = Arena.ofConfined()) {
            ByteBuffer in = Wire.allocate(arena, 512);
            Natives.deviceInfo(handle, in);
            return new Info(Wire.getText(in), Wire.getText(in));
        }
    }
}
