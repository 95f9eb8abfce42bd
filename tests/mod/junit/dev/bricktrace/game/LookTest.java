package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.core.Option;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.minecraft.client.gui.GuiGraphicsExtractor;
import net.minecraft.client.gui.components.AbstractWidget;
import net.minecraft.client.gui.screens.Screen;
import org.junit.jupiter.api.Test;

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
}
