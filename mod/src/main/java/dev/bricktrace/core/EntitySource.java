package dev.bricktrace.core;

import org.joml.Vector3dc;

/** The entities and block entities of the frame that the game is about to draw. */
public interface EntitySource {
    /** How a figure could be seen directly. */
    enum Visibility {
        /** The figure is all that the game would draw of it, so either may draw it. */
        EITHER,
        /** The game would draw more, or otherwise. */
        GAME,
        /** The game does not draw it: it is out of view, or the body that the camera is in. */
        NONE
    }

    /** Takes figures. */
    interface Sink {
        /** Returns whether it will be traced into the picture. The key is equal from frame to frame. */
        boolean add(Object key, EntityQuads quads, Visibility visibility);
    }

    Vector3dc camera();

    /** Changes nothing in the game. */
    void capture(Sink sink);

    /** Keeps the game from drawing the figures that the sink said it would trace. */
    void withdrawTraced();
}
