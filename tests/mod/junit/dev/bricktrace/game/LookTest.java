package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.core.Option;
import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Terrain;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.minecraft.client.gui.GuiGraphicsExtractor;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.renderer.state.LightmapRenderState;
import net.minecraft.world.attribute.EnvironmentAttributes;
import net.minecraft.world.level.biome.Biome;
import net.minecraft.world.level.dimension.DimensionType;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The art direction, from the screen and the game to the picture. */
class LookTest extends SharedGame {
    @Test
    void thePagesFitTheSmallestWindowAndOfferEveryOption() {
        player.enterFlat();
        Set<String> offered = new HashSet<>();
        for (String first : List.of("Preset:", "Haze:", "Caustics:", "Backend:")) {
            player.openSettings();
            player.findButton(first);
            Screen page = host.minecraft.gui.screen();
            for (AbstractWidget widget : page.widgets) {
                // The status has up to four lines.
                assertTrue(widget.x >= 0 && widget.y >= 0 && widget.x + widget.width <= 320 && widget.y + 36 <= 240);
            }
            player.buttons(label -> label.contains(":"))
                    .forEach(button -> offered.add(button.getMessage().getString()));
            GuiGraphicsExtractor graphics = new GuiGraphicsExtractor();
            page.extractBackground(graphics, 0, 0, 0);
            assertEquals(first.equals("Preset:") || first.equals("Backend:"), graphics.blurred, first);
            page.onClose();
        }
        assertEquals(Option.values().length, offered.size());
    }

    private static int red(int rgb) {
        return rgb >> 16;
    }

    private static int blue(int rgb) {
        return rgb & 255;
    }

    @ParameterizedTest
    @CsvSource({
        "Haze: 400%, Haze: 100%",
        "Cloud Cover: 200%, Cloud Cover: 100%",
        "Cloud Style: Blocky, Cloud Style: Volume",
        "Caustics: OFF, Caustics: ON"
    })
    void aSettingChangesThePictureAndCanBeTakenBack(String changed, String usual) {
        player.enterGarden();
        host.moveTo(20, 5, 5, 0, 5);
        host.state.skyRenderState.sunAngle = 0.6f;
        Picture before = player.settle();
        player.choose(changed);
        Picture after = player.captureAfresh();
        player.choose(usual);
        assertTrue(after.shareDiffering(before, 1) > 0.002);
        assertEquals(0, player.captureAfresh().shareDiffering(before, 1));
    }

    @Test
    void aPlacedSunIsThatOfTheSameTimeOfDay() {
        player.enterGarden();
        host.state.skyRenderState.sunAngle = (float) Math.toRadians(60);
        Picture afternoon = player.settle();
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        List.of("Sun Height: 30°", "Sun Bearing: 270°").forEach(player::choose);
        Picture placed = player.captureAfresh();
        List.of("Sun Bearing: 90°", "Sun Height: The Game's").forEach(player::choose);
        assertEquals(0, placed.shareDiffering(afternoon, 8), 0.01);
    }

    @Test
    void blockLightCanBeTurnedUp() {
        player.enterFlat();
        host.moveTo(8.5, 3.5, 6.5, 0, 35);
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        host.setBlock(8, 2, 9, Blocks.LIGHT);
        double usual = player.settle().brightness();
        player.choose("Block Light: 400%");
        double more = player.captureAfresh().brightness();
        player.choose("Block Light: 100%");
        assertTrue(more > 1.1 * usual);
    }

    @Test
    void theNethersHazeHasTheColourOfItsBiome() {
        host.join(Terrain.FLAT, DimensionType.Skybox.NONE, 1);
        host.moveTo(8, 4, 8, 0, -20);
        int wastes = player.settle().centre();
        Map<Object, Object> attributes =
                host.minecraft.gameRenderer.mainCamera().attributeProbe().values;
        Object usual = attributes.put(EnvironmentAttributes.FOG_COLOR, new Vector3f(0.1f, 0.28f, 0.27f));
        int valley = player.captureAfresh().centre();
        attributes.put(EnvironmentAttributes.FOG_COLOR, usual);
        assertTrue(red(wastes) > blue(wastes) && red(valley) < blue(valley));
    }

    @Test
    void theEndsFlashLightsTheGroundUnlessFlashesAreHidden() {
        host.join(Terrain.FLAT, DimensionType.Skybox.END, 1);
        host.moveTo(8, 4, 8, 0, 60);
        double plain = player.settle().brightness();
        LightmapRenderState lightmap = host.minecraft.gameRenderer.gameRenderState().lightmapRenderState;
        host.state.skyRenderState.endFlashIntensity = 1;
        assertEquals(plain, player.captureAfresh().brightness(), 0.01 * plain);
        lightmap.skyFactor = 1;
        assertTrue(player.captureAfresh().brightness() > 1.1 * plain);
        host.state.skyRenderState.endFlashIntensity = 0;
    }

    @Test
    void snowLeavesTheGroundDryAndComesSlowly() {
        player.enterFlat();
        host.moveTo(8, 3, 8, 0, 25);
        host.state.skyRenderState.rainBrightness = 0;
        Picture wet = player.settle();
        Biome plains = Pack.PLAINS;
        Biome cold = new Biome(
                plains.grass(), plains.foliage(), plains.dryFoliage(), plains.water(), Biome.Precipitation.SNOW);
        List.of(host.chunk(0, 0).getSections()).forEach(section -> section.setBiome(cold));
        assertEquals(0, player.captureAfresh().shareDiffering(wet, 1));
        // There and back, so that nothing else that follows the clock differs.
        host.state.gameTime = 100;
        host.frame();
        host.state.gameTime = 0;
        Picture snowy = player.captureAfresh();
        host.state.skyRenderState.rainBrightness = 1;
        assertTrue(snowy.shareDiffering(wet, 1) > 0.05);
    }
}
