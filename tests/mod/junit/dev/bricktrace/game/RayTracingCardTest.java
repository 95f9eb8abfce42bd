package dev.bricktrace.game;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Set;
import org.junit.jupiter.api.BeforeEach;

class RayTracingCardTest extends BackendTest {
    @BeforeEach
    void needsSuchACard() {
        assumeTrue(
                host.vulkan.device.enabledFeatures().extensions().contains("VK_KHR_ray_tracing_pipeline"),
                "this card has no ray tracing");
    }

    @Override
    Set<String> lacking() {
        return Set.of("rayQuery");
    }

    @Override
    String backend() {
        return "rt";
    }
}
