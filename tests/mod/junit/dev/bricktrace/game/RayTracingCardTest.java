package dev.bricktrace.game;

class RayTracingCardTest extends BackendTest {
    @Override
    String backend() {
        return "rt";
    }
}
