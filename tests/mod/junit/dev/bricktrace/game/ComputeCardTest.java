package dev.bricktrace.game;

import java.util.Set;

class ComputeCardTest extends BackendTest {
    @Override
    Set<String> lacking() {
        return Set.of("rayTracingPipeline");
    }

    @Override
    String backend() {
        return "compute";
    }
}
