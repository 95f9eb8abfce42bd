package dev.bricktrace.minecraft;

import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Option;
import dev.bricktrace.core.Status;
import dev.bricktrace.core.Tracer;
import java.util.EnumMap;
import java.util.Map;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.GuiGraphicsExtractor;
import net.minecraft.client.gui.components.Button;
import net.minecraft.client.gui.components.MultiLineTextWidget;
import net.minecraft.client.gui.components.OptionsList;
import net.minecraft.client.gui.components.StringWidget;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.gui.screens.options.OptionsSubScreen;
import net.minecraft.network.chat.Component;
import org.jspecify.annotations.Nullable;

/** A button for each option, over the timings or the reason why there are none. Changes apply at once. */
sealed class SettingsScreen extends Screen {
    private static final int BUTTON_WIDTH = 150;
    private static final int BUTTON_HEIGHT = 20;
    private static final int GAP = 4;
    private static final int ROW = BUTTON_HEIGHT + GAP;

    private final Tracer<?> tracer;
    private final @Nullable Screen parent;
    private final SettingsPage page;
    private final Map<Option, Button> buttons = new EnumMap<>(Option.class);
    private @Nullable MultiLineTextWidget status;

    /** Without the game's blur and shade. */
    private static final class Clear extends SettingsScreen {
        Clear(Tracer<?> tracer, @Nullable Screen parent, SettingsPage page) {
            super(tracer, parent, page);
        }

        @Override
        public void extractBackground(GuiGraphicsExtractor graphics, int mouseX, int mouseY, float partialTicks) {}
    }

    SettingsScreen(Tracer<?> tracer, @Nullable Screen parent, SettingsPage page) {
        super(Component.translatable("bricktrace.settings"));
        this.tracer = tracer;
        this.parent = parent;
        this.page = page;
    }

    static void addButtonTo(Screen videoSettings) {
        Button button = Button.builder(
                        Component.translatable("bricktrace.settings.open"),
                        _ -> Minecraft.getInstance().gui.setScreen(BrickTrace.settingsScreen(videoSettings)))
                .build();
        new PrivateField(OptionsSubScreen.class, "list")
                .get(videoSettings, OptionsList.class)
                .addSmall(button, null);
    }

    @Override
    public void onClose() {
        Minecraft.getInstance().gui.setScreen(parent);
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
        for (Option option : page.options) {
            buttons.put(option, addButton(count++, left, top, Component.empty(), _ -> {
                tracer.cycle(option);
                tick();
            }));
        }
        if (page == SettingsPage.MORE) {
            addButton(
                    count++, left, top, Component.translatable("bricktrace.settings.check"), _ -> tracer.toggleCheck());
        }
        for (SettingsPage below : SettingsPage.values()) {
            if (below.above == page) {
                addButton(count++, left, top, Component.translatable(below.key()), _ -> turnTo(below));
            }
        }
        if (page.above != null) {
            addButton(count++, left, top, Component.translatable("gui.back"), _ -> turnTo(page.above));
        }
        addButton(count, left, top, Component.translatable("gui.done"), _ -> onClose());
        if (!page.showsWorld()) {
            status = addRenderableWidget(
                    new MultiLineTextWidget(left, top + (count / 2 + 1) * ROW + GAP, Component.empty(), font));
            status.setMaxWidth(fullWidth);
        }
        refresh();
    }

    private void turnTo(SettingsPage next) {
        Minecraft minecraft = Minecraft.getInstance();
        minecraft.gui.setScreen(
                next.showsWorld() && minecraft.level != null
                        ? new Clear(tracer, parent, next)
                        : new SettingsScreen(tracer, parent, next));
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
        if (status == null) {
            return;
        }
        Status now = tracer.status();
        // A toast waits for a world, and the check may be run from the title screen.
        boolean checking = now instanceof Status.Idle(Notice reason) && reason.kind() == Notice.Kind.CHECKING;
        status.setMessage(tracer.checkVerdict()
                .filter(_ -> page == SettingsPage.MORE && !checking)
                .map(Texts::of)
                .orElseGet(() -> Texts.of(now)));
    }

    /** Unless it was paused, the world goes on, so that the timings are those of play. */
    @Override
    public boolean isPauseScreen() {
        return parent != null;
    }
}
