package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.bridge.World;
import java.io.IOException;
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
    private static final int LOADS_PER_FRAME = 4;
    /** A world never frees a texture, and a server can bring skins and maps without end. */
    private static final long MAX_TEXELS = 1 << 25;

    private static final float GLOW = 0.25f;
    private static final int GLINT_GLOW = 0x483060;

    private final World world;
    private final Map<EntityMaterial, Integer> finishes = new HashMap<>();
    /** By the material without its glow, which is not in the texture. */
    private final Map<EntityMaterial, Integer> textures = new HashMap<>();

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
            EntityMaterial unlit = new EntityMaterial(
                    material.sprite(), 0, material.opacity(), material.whiteness(), material.glints());
            if (!textures.containsKey(unlit) && (loadsLeft == 0 || texels > MAX_TEXELS)) {
                return NONE;
            }
            int texture = textures.computeIfAbsent(unlit, this::load);
            int glow = material.glow() == 0 && material.glints() ? GLINT_GLOW : material.glow();
            finish = texture == NONE
                    ? NONE
                    : world.addFinish(texture, emission(glow >> 16), emission(glow >> 8), emission(glow));
            finishes.put(material, finish);
        }
        return finish;
    }

    private static float emission(int srgb) {
        return GLOW * (float) Math.pow((srgb & 255) / 255.0, 2.2);
    }

    private int load(EntityMaterial material) {
        loadsLeft--;
        try {
            Bitmap plain = material.sprite().color();
            Bitmap color = EntityTextures.apply(plain, material);
            Bitmap normal = map(material.sprite(), "_n", plain);
            Bitmap specular = map(material.sprite(), "_s", plain);
            texels += color.abgr().length + normal.abgr().length + specular.abgr().length;
            return world.addTexture(color, normal, specular);
        } catch (RuntimeException e) {
            LOG.info("The game draws what has the texture {}: {}", material.sprite(), e.toString());
            return NONE;
        }
    }

    private static Bitmap map(Sprite sprite, String suffix, Bitmap color) {
        try {
            return sprite.mapLike(suffix, color);
        } catch (IOException | RuntimeException e) {
            LOG.warn("Leaving out the map {} of {}: {}", suffix, sprite, e.toString());
            return Bitmap.NONE;
        }
    }
}
