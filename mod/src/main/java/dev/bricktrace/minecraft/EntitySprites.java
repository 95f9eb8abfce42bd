package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.core.SpriteSheet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.texture.AbstractTexture;
import net.minecraft.client.renderer.texture.DynamicTexture;
import net.minecraft.client.renderer.texture.TextureAtlas;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.client.renderer.texture.UvMapping;
import net.minecraft.resources.Identifier;
import net.minecraft.server.packs.resources.Resource;
import net.minecraft.server.packs.resources.ResourceManager;
import org.jspecify.annotations.Nullable;

/** Finds the textures of entities, and knows which render types are no more than a lit or a glowing texture. */
final class EntitySprites {
    private static final Set<String> PLAIN_TYPES = Set.of(
            "armor_cutout_no_cull",
            "armor_trim",
            "armor_trim_decal",
            "banner_pattern",
            "entity_cutout",
            "entity_cutout_cull",
            "entity_cutout_z_offset",
            "entity_solid",
            "entity_solid_z_offset_forward",
            "entity_translucent",
            "entity_translucent_cull_item_target",
            "item_cutout",
            "item_translucent",
            "text",
            "wolf_armor_cracks");
    private static final Set<String> GLOWING_TYPES = Set.of("eyes", "entity_translucent_emissive");
    private static final Source NONE = new Source(null, null);

    private final Map<RenderType, Style> styles = new WeakHashMap<>();
    /** Those that last until resources are reloaded, as this object does. */
    private final Map<Identifier, Source> sources = new HashMap<>();

    /** The texture is null for a type that is not a surface, such as a beam, a swirl, or a glint by itself. */
    record Style(@Nullable Identifier texture, boolean glows, boolean glints) {}

    /** A texture is one sprite, or an atlas of them, or cannot be had. */
    record Source(@Nullable Sprite sprite, @Nullable AtlasSprites atlas) {}

    Style style(RenderType type) {
        return styles.computeIfAbsent(type, EntitySprites::readStyle);
    }

    private static Style readStyle(RenderType type) {
        String name = new PrivateField(RenderType.class, "name").get(type, String.class);
        String plain = name.replaceFirst("_glint(_special)?$", "");
        Object setup = new PrivateField(RenderType.class, "state").get(type, Object.class);
        Map<?, ?> textures = PrivateField.read(setup, "textures", Map.class);
        boolean glows = GLOWING_TYPES.contains(plain);
        Object binding = glows || PLAIN_TYPES.contains(plain) ? textures.get("Sampler0") : null;
        return new Style(
                binding == null ? null : PrivateField.read(binding, "location", Identifier.class),
                glows,
                !plain.equals(name));
    }

    static Sprite of(TextureAtlasSprite sprite) {
        return new AtlasSprite(sprite.contents(), Minecraft.getInstance().getResourceManager());
    }

    /** The sprite that a mapping leads into, or null if that is not known. */
    static @Nullable Sprite of(UvMapping mapping) {
        return mapping instanceof TextureAtlasSprite sprite ? of(sprite) : DrawnTextures.trim(mapping);
    }

    Source source(Identifier name) {
        Source known = sources.get(name);
        if (known != null) {
            return known;
        }
        // Recoloured trims exist only on the GPU, even where the texture has an image in memory.
        if (name.getPath().startsWith("paletted/")) {
            return NONE;
        }
        Minecraft minecraft = Minecraft.getInstance();
        AbstractTexture texture = minecraft.getTextureManager().getTexture(name);
        if (texture instanceof DynamicTexture drawn) {
            boolean wouldGoStale = name.getPath().startsWith("map/") && !Feature.MAPS.works();
            return wouldGoStale ? NONE : new Source(DrawnTextures.of(drawn), null);
        }
        Source source = texture instanceof TextureAtlas atlas
                ? new Source(null, new AtlasSprites(atlas))
                : new Source(new Packed(name, minecraft.getResourceManager()), null);
        sources.put(name, source);
        return source;
    }

    static Bitmap copy(NativeImage image) {
        return new Bitmap(image.getWidth(), image.getHeight(), image.getPixelsABGR(), List.of(), false);
    }

    /** A file of the packs. The game keeps no copy of its pixels. */
    record Packed(Identifier file, ResourceManager resources) implements Sprite {
        @Override
        public Bitmap color() {
            Resource resource =
                    resources.getResource(file).orElseThrow(() -> new IllegalArgumentException("no pack has it"));
            try (InputStream in = resource.open();
                    NativeImage image = NativeImage.read(in)) {
                return copy(image);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Optional<SpriteSheet> map(String suffix) throws IOException {
            return AtlasSprite.read(
                    resources, file.getNamespace(), file.getPath().replaceFirst("(\\.png)?$", suffix + ".png"));
        }

        @Override
        public String toString() {
            return file.toString();
        }
    }
}
