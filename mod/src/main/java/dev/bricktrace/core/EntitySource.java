package dev.bricktrace.core;

import org.joml.Matrix4f;
import org.joml.Vector3dc;

/** All that moves in the frame that is about to be drawn: entities, block entities, particles, weather, the hand. */
public interface EntitySource {
    /** How something could be seen directly. */
    enum Visibility {
        /** Its quads are all that the game would draw of it, so either may draw it. */
        EITHER,
        /** The same, for what casts no shadow and is not reflected, such as rain. */
        VIEW_ONLY,
        /** The game would draw more, or otherwise. */
        GAME,
        /** The game does not draw it: it is out of view, or the body that the camera is in. */
        NONE
    }

    /** What the player wants traced where it is seen directly. */
    record Wanted(boolean entities, boolean particles, boolean hand) {}

    /** Takes what was captured. Both methods return whether it will be traced into the picture. */
    interface Sink {
        /** The key is equal from frame to frame. */
        boolean add(Object key, EntityQuads quads, Visibility visibility);

        /** For loose quads in a space of their own, which {@code pose} puts in front of the camera. */
        boolean addHand(EntityQuads quads, Matrix4f pose);
    }

    Vector3dc camera();

    /** Changes nothing in the game. */
    void capture(Sink sink, Wanted wanted);

    /** Keeps the game from drawing what the sink said it would trace. */
    void withdrawTraced();
}
