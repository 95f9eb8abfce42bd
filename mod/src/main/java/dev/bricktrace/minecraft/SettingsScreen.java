package dev.bricktrace.minecraft;

import dev.bricktrace.core.Option;
import dev.bricktrace.core.Tracer;
import java.util.EnumMap;
import java.util.Map;
import net.minecraft.client.gui.components.Button;
import net.minecraft.client.gui.components.MultiLineTextWidget;
import net.minecraft.client.gui.components.StringWidget;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.network.chat.Component;
import org.jspecify.annotations.Nullable;

/** A button for each option, over the timings or the reason why there are none. Changes apply at once. */
final class SettingsScreen extends Screen {
    private static final int BUTTON_WIDTH = 150;
    private static final int BUTTON_HEIGHT = 20;
    private static final int GAP = 4;
    private static final int ROW = BUTTON_HEIGHT + GAP;

    private final Tracer<?> tracer;
    private final Map<Option, Button> buttons = new EnumMap<>(Option.class);
    private @Nullable MultiLineTextWidget status;

    SettingsScreen(Tracer<?> tracer) {
        super(Component.translatable("bricktrace.settings"));
        this.tracer = tracer;
    }

    @Override
    protected void init() {
        tracer.guard(this::addWidgets);
    }

    private void addWidgets() {
        int left = width / 2 - BUTTON_WIDTH - GAP / 2;
        int fullWidth = 2 * BUTTON_WIDTH + GAP;
        int top = Math.max(ROW, height / 6);
        addRenderableWidget(new StringWidget(left, top - ROW, fullWidth, BUTTON_HEIGHT, getTitle(), font));
        int count = 0;
        for (Option option : Option.values()) {
            buttons.put(option, addButton(count++, left, top, Component.empty(), _ -> {
                tracer.cycle(option);
                tick();
            }));
        }
        addButton(count, left, top, Component.translatable("gui.done"), _ -> onClose());
        status = addRenderableWidget(
                new MultiLineTextWidget(left, top + (count / 2 + 1) * ROW + GAP, Component.empty(), font));
        status.setMaxWidth(fullWidth);
        refresh();
    }

    private Button addButton(int index, int left, int top, Component label, Button.OnPress action) {
        return addRenderableWidget(Button.builder(label, action)
                .bounds(left + index % 2 * (BUTTON_WIDTH + GAP), top + index / 2 * ROW, BUTTON_WIDTH, BUTTON_HEIGHT)
                .build());
    }

    @Override
    public void tick() {
        tracer.guard(this::refresh);
    }

    private void refresh() {
        buttons.forEach((option, button) -> {
            button.setMessage(Texts.of(option, tracer.settings()));
            button.active = tracer.settings().applies(option);
        });
        status.setMessage(Texts.of(tracer.status()));
    }

    /** The world goes on, so that the timings are those of play. */
    @Override
    public boolean isPauseScreen() {
        return false;
    }
}
