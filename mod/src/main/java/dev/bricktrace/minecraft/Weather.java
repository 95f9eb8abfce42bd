package dev.bricktrace.minecraft;

import dev.bricktrace.core.EntityMaterial;
import dev.bricktrace.core.EntityQuads;
import java.util.List;
import java.util.function.Supplier;
import net.minecraft.client.renderer.WeatherEffectRenderer;
import net.minecraft.client.renderer.state.level.WeatherRenderState;
import net.minecraft.resources.Identifier;
import net.minecraft.world.phys.Vec3;

/** Rain and snow as the game lays them out: for each column of blocks, an upright sheet that faces the camera. */
final class Weather {
    private static final Identifier RAIN =
            Identifier.fromNamespaceAndPath("minecraft", "textures/environment/rain.png");
    private static final Identifier SNOW =
            Identifier.fromNamespaceAndPath("minecraft", "textures/environment/snow.png");
    private static final float BLOCKS_PER_TEXTURE = 4;
    private static final float NEAR_SNOW_OPACITY = 0.8f;
    private static final float FAR_OPACITY = 0.5f;

    /** Short of opaque, or drops would cut holes in the depth that the game draws against. */
    private static final int MAX_ALPHA = 255 * (EntityMaterial.OPAQUE - 1) / EntityMaterial.OPAQUE;

    private final EntityQuads quads = new EntityQuads();
    private final float[] corners = new float[4 * EmittedQuad.CORNER_FLOATS];

    /** The result lasts until the next call. It is empty unless it is complete. */
    EntityQuads collect(WeatherRenderState weather, Vec3 eye, EntitySprites sprites) {
        quads.clear();
        quads.markScattered();
        if (!add(weather, weather.rainColumns, eye, 1, () -> sprites.source(RAIN))
                || !add(weather, weather.snowColumns, eye, NEAR_SNOW_OPACITY, () -> sprites.source(SNOW))) {
            quads.clear();
        }
        return quads;
    }

    private boolean add(
            WeatherRenderState weather,
            List<WeatherEffectRenderer.ColumnInstance> columns,
            Vec3 eye,
            float nearOpacity,
            Supplier<EntitySprites.Source> texture) {
        if (columns.isEmpty()) {
            return true;
        }
        QuadWriter writer = new QuadWriter(quads, texture.get(), Shade.plain(Shade.NEVER));
        for (WeatherEffectRenderer.ColumnInstance column : columns) {
            float awayX = (float) (column.x() - Math.floor(eye.x));
            float awayZ = (float) (column.z() - Math.floor(eye.z));
            float width = 2 * (float) Math.sqrt(awayX * awayX + awayZ * awayZ);
            if (width == 0) {
                continue; // The camera's own column faces nowhere.
            }
            float x = (float) (column.x() + 0.5 - eye.x);
            float z = (float) (column.z() + 0.5 - eye.z);
            for (int corner = 0; corner < 4; corner++) {
                int right = corner == 1 || corner == 2 ? 1 : 0;
                int at = corner * EmittedQuad.CORNER_FLOATS;
                corners[at] = x - (2 * right - 1) * awayZ / width;
                corners[at + 1] = (float) ((corner < 2 ? column.topY() : column.bottomY()) - eye.y);
                corners[at + 2] = z + (2 * right - 1) * awayX / width;
                corners[at + 3] = column.uOffset() % 1 + right;
                corners[at + 4] = (column.vOffset() + column.bottomY() / BLOCKS_PER_TEXTURE) % 1
                        + (corner < 2 ? 0 : column.topY() - column.bottomY()) / BLOCKS_PER_TEXTURE;
            }
            float far = Math.min((x * x + z * z) / Math.max(weather.radius * weather.radius, 1), 1);
            float opacity = weather.intensity * (nearOpacity + (FAR_OPACITY - nearOpacity) * far);
            writer.add(corners, Math.clamp(Math.round(255 * opacity), 0, MAX_ALPHA) << 24 | 0xffffff, 0);
        }
        return writer.finish();
    }
}
