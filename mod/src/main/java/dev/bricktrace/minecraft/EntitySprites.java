package dev.bricktrace.minecraft;

import com.mojang.blaze3d.platform.NativeImage;
import dev.bricktrace.bridge.Bitmap;
import dev.bricktrace.core.Sprite;
import dev.bricktrace.core.SpriteSheet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import net.minecraft.client.Minecraft;
import net.minecraft.client.renderer.rendertype.RenderType;
import net.minecraft.client.renderer.texture.DynamicTexture;
import net.minecraft.client.renderer.texture.TextureAtlasSprite;
import net.minecraft.resources.Identifier;
import net.minecraft.server.packs.resources.Resource;
import net.minecraft.server.packs.resources.ResourceManager;
import org.jspecify.annotations.Nullable;

/** Finds the textures of entities, and knows which render types are no more than a lit texture. */
final class EntitySprites {
    private static final Set<String> PLAIN_TYPES = Set.of(
            "armor_cutout_no_cull",
            "armor_trim",
            "entity_cutout",
            "entity_cutout_cull",
            "entity_cutout_z_offset",
            "entity_solid",
            "entity_solid_z_offset_forward",
            "entity_translucent",
            "entity_translucent_cull_item_target",
            "item_cutout",
            "item_translucent");

    private final Map<RenderType, Style> styles = new WeakHashMap<>();

    /** The texture is null for a type that is not a surface, such as a beam, a swirl or glowing eyes. */
    record Style(@Nullable Identifier texture, boolean glints) {}

    Style style(RenderType type) {
        return styles.computeIfAbsent(type, EntitySprites::readStyle);
    }

    private static Style readStyle(RenderType type) {
        String name = new PrivateField(RenderType.class, "name").get(type, String.class);
        String plain = name.replaceFirst("_glint(_special)?$", "");
        Object setup = new PrivateField(RenderType.class, "state").get(type, Object.class);
        Map<?, ?> textures = PrivateField.read(setup, "textures", Map.class);
        Object binding = PLAIN_TYPES.contains(plain) ? textures.get("Sampler0") : null;
        return new Style(
                binding == null ? null : PrivateField.read(binding, "location", Identifier.class), !plain.equals(name));
    }

    static Sprite of(TextureAtlasSprite sprite) {
        return new AtlasSprite(sprite.contents(), Minecraft.getInstance().getResourceManager());
    }

    static Sprite of(Identifier texture) {
        Minecraft minecraft = Minecraft.getInstance();
        return minecraft.getTextureManager().getTexture(texture) instanceof DynamicTexture dynamic
                ? new Downloaded(dynamic)
                : new Packed(texture, minecraft.getResourceManager());
    }

    private static Bitmap copy(NativeImage image) {
        return new Bitmap(image.getWidth(), image.getHeight(), image.getPixelsABGR(), List.of(), false);
    }

    /** Such as a player's skin. Unlike other sprites, it may be read on the game's thread only. */
    private record Downloaded(DynamicTexture texture) implements Sprite {
        @Override
        public Bitmap color() {
            return copy(texture.getPixels());
        }

        @Override
        public Optional<SpriteSheet> map(String suffix) {
            return Optional.empty();
        }
    }

    /** A file of the packs. The game keeps no copy of its pixels. */
    private record Packed(Identifier file, ResourceManager resources) implements Sprite {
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
        public Optional<SpriteSheet> map(String suffix) {
            return Optional.empty();
        }

        @Override
        public String toString() {
            return file.toString();
        }
    }
}
