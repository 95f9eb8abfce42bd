package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.host.Blocks;
import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import dev.bricktrace.host.Picture;
import dev.bricktrace.host.Rasteriser;
import java.util.List;
import java.util.stream.IntStream;
import net.minecraft.client.renderer.WeatherEffectRenderer;
import net.minecraft.client.renderer.block.MovingBlockRenderState;
import net.minecraft.client.renderer.state.gui.GuiRenderState;
import net.minecraft.client.renderer.state.level.QuadParticleRenderState;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Particles, weather and the hand. The player stands on a floor, and looks south. */
class EffectsTest extends SharedGame {
    @BeforeEach
    void enter() {
        host.resize(128, 72);
        player.enterFlat();
    }

    private List<String> gameDraws() {
        return host.levelRenderer().submitted.calls;
    }

    private Picture showParticle(int color, int light) {
        host.particles.clear();
        host.particles.add(new QuadParticleRenderState.Particle(
                8.5, 2.5, 2.5, 0.3f, host.pack().sprite("red"), color, light));
        return player.settle();
    }

    @Test
    void particlesAreTracedWithTheirOpacityAndGlow() {
        Picture solid = showParticle(-1, 0).keep("particle");
        assertEquals(List.of(), gameDraws());
        assertEquals(Host.NEAR / 2, solid.centreDepth(), 1e-4);
        assertTrue(solid.countRed() > 200);
        int faded = showParticle(0x80ffffff, 0).centre();
        assertTrue((faded & 255) > (solid.centre() & 255) + 30, "the sky shows through");
        assertEquals(0, showParticle(0x00ffffff, 0).countRed());
        host.state.skyRenderState.sunAngle = (float) Math.PI;
        assertTrue(showParticle(-1, 240).centre() >> 16 > (showParticle(-1, 224).centre() >> 16) + 40);
        player.choose("Particles, Rain: The Game's");
        assertEquals(0, player.settle().countRed());
        assertEquals(List.of("submitQuadParticleGroup"), gameDraws());
        player.choose("Particles, Rain: Traced");
    }

    @Test
    void rainAndSnowAreTracedWithoutShadowsOrDepth() {
        host.moveTo(8.5, 2.5, 0.5, 0, 20);
        host.state.skyRenderState.sunAngle = 1;
        Picture dry = player.settle();
        host.state.weatherRenderState.intensity = 1;
        host.state.weatherRenderState.radius = 10;
        List<WeatherEffectRenderer.ColumnInstance> columns = IntStream.range(0, 21 * 21)
                .mapToObj(
                        i -> new WeatherEffectRenderer.ColumnInstance(i % 21 - 2, i / 21 - 10, 1, 12, 0, i * 0.37f, 0))
                .toList();
        host.rain.addAll(columns);
        Picture wet = player.settle().keep("rain-traced");
        assertEquals(List.of(), gameDraws());
        assertTrue(wet.countRed() > 50);
        assertEquals(0, wet.count(0), "no ray gives up among the sheets");
        assertArrayEquals(dry.depthBits(), wet.depthBits());
        host.rain.clear();
        host.snow.addAll(columns);
        assertTrue(player.settle().keep("snow-traced").shareDiffering(dry, 10) > 0.01);
        assertEquals(List.of(), gameDraws());

        host.reload(new Pack().damage("snow"));
        player.settle();
        assertEquals(List.of("weather"), gameDraws());
    }

    @Test
    void theHandKeepsItsSizeThroughAnyLensAndNeverEntersAWall() {
        host.state.playerRenderState.firstPersonHandsAndItems = Hands.holding("red");
        double side = 0.2 / 0.7 / Math.tan(Math.toRadians(35)) * 72 / 2;
        assertEquals(side * side, player.settle().keep("hand").countRed(), 2 * side);
        assertEquals(List.of(), gameDraws());

        host.camera.projectionMatrix.setPerspective((float) Math.toRadians(100), 128f / 72, Host.FAR, Host.NEAR, true);
        host.minecraft.gameRenderer.bobbing.translation(0.03f, -0.05f, 0).rotateZ(0.03f);
        host.setBlock(8, 2, 1, Blocks.STONE);
        host.moveTo(8.5, 2.5, 0.7, 0, 0);
        assertEquals(side * side, player.settle().keep("hand-at-a-wall").countRed(), 2 * side);

        GuiRenderState gui = host.minecraft.gameRenderer.gameRenderState().guiRenderState;
        gui.isHudHidden = true;
        assertEquals(0, host.capture().countRed());
        gui.isHudHidden = false;
        player.choose("Hand: The Game's");
        assertEquals(0, player.settle().countRed());
        assertEquals(List.of("hand"), gameDraws());
        player.choose("Hand: Traced");
        host.state.playerRenderState.firstPersonHandsAndItems = Hands.holding("absent");
        player.settle();
        assertEquals(List.of("hand"), gameDraws());
    }

    @Test
    void aBlockThatHasJustLandedIsNotDrawnTwice() {
        player.settle();
        host.levelRenderer().transientBlocks.add(new MovingBlockRenderState());
        host.frame();
        assertEquals(List.of(), gameDraws());
        assertEquals(List.of(), host.levelRenderer().transientBlocks, "the game still expires it");
    }

    /** The game draws cracks in the plane of the block, with next to no bias. */
    @Test
    void whatLiesOnABlockIsWholeAtAnyHeight() {
        for (int y : new int[] {3, 47, 140, 300}) {
            host.setBlock(8, y, 2, Blocks.STONE);
            host.moveTo(8.5, y + 0.62, 0.37, 0, 0);
            host.levelRenderer().entities.clear();
            host.levelRenderer().entities.add(new Rasteriser.Entity(8.5, y + 0.5, 1.999, 0.4f));
            long clear = player.settle().count(Rasteriser.ENTITY_COLOR);
            host.levelRenderer().entities.set(0, new Rasteriser.Entity(8.5, y + 0.5, 2.00002, 0.4f));
            assertEquals(clear, host.capture().count(Rasteriser.ENTITY_COLOR), 30, "at " + y);
        }
    }
}
