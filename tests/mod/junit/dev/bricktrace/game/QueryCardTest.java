package dev.bricktrace.game;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class QueryCardTest extends BackendTest {
    @BeforeEach
    void needsSuchACard() {
        assumeTrue(
                host.vulkan.device.enabledFeatures().extensions().contains("VK_KHR_ray_query"),
                "this card has no ray queries");
    }

    @Override
    String farDistance() {
        return "256";
    }

    @Override
    Set<String> lacking() {
        return Set.of("rayTracingPipeline");
    }

    @Override
    String backend() {
        return "query";
    }
}
