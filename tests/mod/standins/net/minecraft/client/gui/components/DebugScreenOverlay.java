package net.minecraft.client.gui.components;

import java.util.ArrayList;
import java.util.List;
import net.minecraft.client.gui.GuiGraphicsExtractor;

public class DebugScreenOverlay {
    private final List<String> shown = new ArrayList<>();

    /** Returns the lines of both halves. */
    public List<String> extractRenderState() {
        extractLines(new GuiGraphicsExtractor(), new ArrayList<>(), true, 320);
        extractLines(new GuiGraphicsExtractor(), new ArrayList<>(), false, 320);
        return shown;
    }

    private void extractLines(GuiGraphicsExtractor graphics, List<String> lines, boolean alignLeft, int width) {
        shown.addAll(lines);
    }
}
