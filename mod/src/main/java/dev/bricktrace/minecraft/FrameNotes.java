package dev.bricktrace.minecraft;

import java.util.IdentityHashMap;
import java.util.Map;
import org.joml.Matrix4f;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the hooks of one frame tell each other. */
final class FrameNotes {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    private static final int MAX_WARNINGS = 20;

    /** With bobbing, hurt tilt and nausea. */
    final Matrix4f projection = new Matrix4f();
    /** The entity that each render state was extracted from. A state is new in each frame, and does not say. */
    final Map<Object, Object> owners = new IdentityHashMap<>();

    boolean handTraced;
    private int warnings;

    void warn(RuntimeException fault) {
        if (warnings < MAX_WARNINGS) {
            warnings++;
            LOG.warn("Leaving an entity to the game", fault);
        }
    }
}
