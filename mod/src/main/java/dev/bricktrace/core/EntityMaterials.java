package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.World;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the materials of entities their finishes in a world. On the game's thread. */
final class EntityMaterials {
    /** For a material whose texture cannot be had, or not yet. */
    static final int NONE = -1;

    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");
    /** Reading a texture holds up the frame. */
    private static final int LOADS_PER_FRAME = 2;
    /** A world never frees a texture, and a server can bring skins without end. */
    private static final long MAX_TEXELS = 1 << 25;

    private static final float GLOW = 0.25f;

    private final World world;
    private final Map<EntityMaterial, Integer> finishes = new HashMap<>();
    private long texels;
    private int loadsLeft;

    EntityMaterials(World world) {
        this.world = world;
    }

    void nextFrame() {
        loadsLeft = LOADS_PER_FRAME;
    }

    int of(EntityMaterial material) {
        Integer finish = finishes.get(material);
        if (finish == null) {
            if (loadsLeft == 0 || texels > MAX_TEXELS) {
                return NONE;
            }
            loadsLeft--;
            finish = load(material);
            finishes.put(material, finish);
        }
        return finish;
    }

    private int load(EntityMaterial material) {
        try {
            Bitmap color = material.sprite().color();
            texels += color.abgr().length;
            return world.addFinish(world.addTexture(color, Bitmap.NONE, Bitmap.NONE), material.glows() ? GLOW : 0);
        } catch (RuntimeException e) {
            LOG.info("The game draws what has the texture {}: {}", material.sprite(), e.toString());
            return NONE;
        }
    }
}
