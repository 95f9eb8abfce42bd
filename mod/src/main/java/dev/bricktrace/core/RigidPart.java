package dev.bricktrace.core;

/**
 * Quads that only ever move together, such as a leg, in their own space. It is known by its identity, and becomes a
 * mesh once, which every entity that has it then shares.
 */
public final class RigidPart {
    final EntityQuads quads;

    /** Takes over the quads, whose materials and colours do not count. */
    public RigidPart(EntityQuads quads) {
        this.quads = quads;
    }
}
