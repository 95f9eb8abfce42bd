package dev.bricktrace.minecraft;

import dev.bricktrace.bridge.Renderer;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Option;
import dev.bricktrace.core.Settings;
import dev.bricktrace.core.Status;
import java.util.List;
import java.util.Locale;
import net.minecraft.network.chat.Component;

/** The core's values in the player's language. */
final class Texts {
    private Texts() {}

    static Component of(Notice notice) {
        return Component.translatable(notice.key(), notice.detail());
    }

    static Component of(Option option, Settings settings) {
        String value = settings.get(option);
        Component shown = Character.isDigit(value.charAt(value.length() - 1))
                ? Component.literal(value + option.unit())
                : Component.translatable("bricktrace.value." + value);
        return Component.translatable("bricktrace.option." + option.key(), shown);
    }

    static Component of(Status status) {
        return switch (status) {
            case Status.Idle idle -> of(idle.reason());
            case Status.Tracing tracing -> withDropped(figures(tracing), tracing.renderer());
        };
    }

    static List<String> debugLines(Status status) {
        return switch (status) {
            case Status.Idle(Notice reason) ->
                List.of("BrickTrace: not tracing (" + reason.kind().name().toLowerCase(Locale.ROOT) + ")");
            case Status.Tracing tracing -> tracing.summary();
        };
    }

    private static Component figures(Status.Tracing tracing) {
        return Component.translatable(
                "bricktrace.status",
                tracing.device().name(),
                Component.translatable("bricktrace.backend." + tracing.device().backend()),
                String.format(Locale.ROOT, "%.1f", tracing.renderer().frameMs()),
                String.format(Locale.ROOT, "%.2f", tracing.cpuMs()),
                tracing.renderer().sections(),
                tracing.renderer().reservedBytes() >> 20,
                tracing.world().sectionBytes() >> 20);
    }

    private static Component withDropped(Component figures, Renderer.Stats stats) {
        return stats.droppedSections() == 0
                ? figures
                : Component.translatable(
                        "bricktrace.status.dropped",
                        figures,
                        stats.droppedSections(),
                        Math.round(stats.keptDistance()));
    }
}
