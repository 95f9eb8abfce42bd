package dev.bricktrace.game;

class ComputeCardTest extends BackendTest {
    @Override
    String backend() {
        return "compute";
    }
}
