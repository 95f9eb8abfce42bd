package dev.bricktrace.core;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Look;
import dev.bricktrace.io.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The player's settings and their file. Keys and values of a later release are kept as they are, so that going back a
 * release loses nothing. A file that makes no sense is set aside, and one that cannot be read is never written.
 */
public final class Settings {
    private static final int VERSION = 3;
    private static final int MAX_BYTES = 1 << 20;
    private static final Pattern PLACE = Pattern.compile(" at line \\d+");
    private static final Gson GSON = new GsonBuilder().setPrettyPrinting().create();

    private final Path file;
    private final Consumer<Notice> notices;
    private final Map<Option, String> chosen = new EnumMap<>(Option.class);
    private JsonObject stored = new JsonObject();
    private @Nullable IOException unreadable;
    private Frame.@Nullable Quality quality;
    private @Nullable Look look;

    Settings(Path file, Consumer<Notice> notices) {
        this.file = file;
        this.notices = notices;
        stored.addProperty("version", VERSION);
        try {
            load();
        } catch (NoSuchFileException _) {
            // The first start.
        } catch (IOException e) {
            unreadable = e;
            notices.accept(new Notice(Notice.Kind.SETTINGS_UNSAVED, e.toString()));
        }
        for (Option option : Option.values()) {
            if (!stored.has(option.key())) {
                stored.addProperty(option.key(), get(option));
            }
        }
    }

    private void load() throws IOException {
        byte[] bytes;
        try (InputStream stream = Files.newInputStream(file)) {
            bytes = stream.readNBytes(MAX_BYTES + 1);
        }
        try {
            stored = validate(parse(bytes));
        } catch (JsonParseException e) {
            Path aside = AtomicFiles.unusedName(file.toAbsolutePath().getParent(), file.getFileName() + ".damaged", "");
            Files.move(file, aside);
            notices.accept(new Notice(Notice.Kind.SETTINGS_DAMAGED, aside.getFileName() + " (" + e.getMessage() + ")"));
        }
    }

    /** This and {@link #validate} throw with a message for the player. */
    private static JsonElement parse(byte[] bytes) {
        if (bytes.length > MAX_BYTES) {
            throw new JsonParseException("larger than 1 MiB");
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (text.indexOf(0) >= 0) {
            throw new JsonParseException("not UTF-8 text; if it is UTF-16, save it as UTF-8");
        }
        try {
            return JsonParser.parseString(text);
        } catch (JsonParseException e) {
            Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
            throw new JsonParseException(
                    "not valid JSON" + (place.find() ? place.group() : "") + "; check the commas and quotes", e);
        }
    }

    private static JsonObject validate(JsonElement json) {
        JsonElement version = json.isJsonObject() ? json.getAsJsonObject().get("version") : null;
        if (version == null
                || !version.isJsonPrimitive()
                || !version.getAsString().matches("\\d+(\\.\\d+)?")) {
            throw new JsonParseException("it needs \"version\": 1, or up to " + VERSION);
        }
        JsonObject object = json.getAsJsonObject();
        for (Option option : Option.values()) {
            boolean known = version.getAsDouble() <= VERSION && option.version() <= Math.max(version.getAsDouble(), 1);
            if (known && object.has(option.key()) && choice(object, option) < 0) {
                throw new JsonParseException(option.key() + " must be one of " + String.join(", ", option.choices()));
            }
        }
        return object;
    }

    /** The index of the stored value among the option's, or -1. */
    private static int choice(JsonObject object, Option option) {
        JsonElement value = object.get(option.key());
        return value != null && value.isJsonPrimitive() ? option.find(value.getAsString()) : -1;
    }

    /** One of the option's choices. */
    public String get(Option option) {
        // Asked several times in each frame.
        return chosen.computeIfAbsent(option, _ -> option.choices().get(Math.max(choice(stored, option), 0)));
    }

    public boolean isOn(Option option) {
        return get(option).equals("on");
    }

    /** Whether the option has any effect. A path tracer has no way to leave out shadows. */
    public boolean applies(Option option) {
        return switch (option) {
            case SHADOWS -> quality().preset() == Frame.Preset.LOW;
            case FRAME_RATE -> scalesItself();
            case PARTICLES, HAND -> capturesEntities();
            case CLOUD_COVER, CLOUD_STYLE, CLOUD_SHADOWS -> tracesClouds();
            case SUN_AZIMUTH -> placesSun();
            default -> true;
        };
    }

    /** Moves on to the option's next choice, and saves. */
    void cycle(Option option) {
        List<String> choices = option.choices();
        stored.addProperty(option.key(), choices.get((choices.indexOf(get(option)) + 1) % choices.size()));
        chosen.clear();
        quality = null;
        look = null;
        if (stored.get("version").getAsDouble() < VERSION) {
            upgrade();
        }
        if (unreadable != null) {
            return;
        }
        try {
            AtomicFiles.write(file, (GSON.toJson(stored) + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            notices.accept(new Notice(Notice.Kind.SETTINGS_UNSAVED, e.toString()));
        }
    }

    /** An earlier release keeps what it does not know only in a file that says it is later. */
    private void upgrade() {
        stored.addProperty("version", VERSION);
        for (Option option : Option.values()) {
            if (choice(stored, option) < 0) {
                stored.addProperty(option.key(), get(option));
            }
        }
    }

    Device.Backend backend() {
        return Device.Backend.valueOf(get(Option.BACKEND).toUpperCase(Locale.ROOT));
    }

    boolean scalesItself() {
        return get(Option.RENDER_SCALE).equals("auto");
    }

    int frameRate() {
        return number(Option.FRAME_RATE);
    }

    EntitySource.Wanted wanted() {
        return new EntitySource.Wanted(
                tracesEntities(),
                get(Option.PARTICLES).equals("traced"),
                get(Option.HAND).equals("traced"));
    }

    boolean tracesClouds() {
        return get(Option.CLOUDS).equals("traced");
    }

    /** Whether entities are in the traced world at all. */
    boolean capturesEntities() {
        return !get(Option.ENTITIES).equals("off");
    }

    /** Whether we draw them where they are seen directly. */
    boolean tracesEntities() {
        return get(Option.ENTITIES).equals("traced");
    }

    /** In chunks, or 0 for no far terrain. */
    int farDistance() {
        return get(Option.FAR_DISTANCE).equals("off") ? 0 : number(Option.FAR_DISTANCE);
    }

    private boolean placesSun() {
        return !get(Option.SUN_ELEVATION).equals("game");
    }

    private int number(Option option) {
        return Integer.parseInt(get(option));
    }

    Look look() {
        if (look == null) {
            look = readLook();
        }
        return look;
    }

    private Look readLook() {
        // Rain and snow are the game's own, traced or not: they know where each biome ends.
        Set<Look.Effect> off = EnumSet.of(Look.Effect.PRECIPITATION);
        for (Option option : Option.values()) {
            if (option.effect() != null && !isOn(option)) {
                off.add(option.effect());
            }
        }
        return new Look(
                number(Option.HAZE) / 100f,
                number(Option.CLOUD_COVER) / 100f,
                number(Option.GLOW) / 100f,
                placesSun() ? new Look.Sun(number(Option.SUN_AZIMUTH), number(Option.SUN_ELEVATION)) : null,
                Look.CloudStyle.valueOf(get(Option.CLOUD_STYLE).toUpperCase(Locale.ROOT)),
                off);
    }

    double screenshotScale() {
        return number(Option.SCREENSHOT_SCALE) / 100.0;
    }

    /** With the render scale that {@code auto} stands for at present. */
    Frame.Quality quality(float autoScale) {
        Frame.Quality set = quality();
        return scalesItself() ? new Frame.Quality(set.preset(), autoScale, set.shadows(), set.view()) : set;
    }

    Frame.Quality quality() {
        if (quality == null) {
            quality = readQuality();
        }
        return quality;
    }

    private Frame.Quality readQuality() {
        String scale = get(Option.RENDER_SCALE);
        return new Frame.Quality(
                Frame.Preset.valueOf(get(Option.PRESET).toUpperCase(Locale.ROOT)),
                scalesItself() || scale.equals("preset") ? 0 : Integer.parseInt(scale) / 100f,
                isOn(Option.SHADOWS),
                Frame.View.valueOf(get(Option.VIEW).toUpperCase(Locale.ROOT)));
    }
}
