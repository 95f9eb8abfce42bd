package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.bricktrace.bridge.Device;
import dev.bricktrace.bridge.Frame;
import dev.bricktrace.bridge.Look;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private final List<Notice> notices = new ArrayList<>();

    @TempDir
    Path directory;

    private Path file() {
        return directory.resolve("bricktrace.json");
    }

    private Settings open() {
        return new Settings(file(), notices::add);
    }

    private void assertSetAside(String words) {
        Notice notice = notices.removeLast();
        assertEquals(Notice.Kind.SETTINGS_DAMAGED, notice.kind());
        assertTrue(notice.toString().contains(words), notice.toString());
    }

    @Test
    void everyChoiceOfEveryOptionSurvivesARestart() throws IOException {
        for (Option option : Option.values()) {
            for (String choice : option.choices()) {
                Settings settings = open();
                assertEquals(choice, settings.get(option));
                assertNotNull(settings.quality());
                assertNotNull(settings.look());
                settings.cycle(option);
            }
        }
        assertEquals(List.of(), notices);
        try (Stream<Path> files = Files.list(directory)) {
            assertEquals(List.of(file()), files.toList());
        }
    }

    @Test
    void aFileOfVersion1Opens() throws IOException {
        Files.writeString(file(), """
            \uFEFF{"version": 1, "enabled": "off", "preset": "ultra", "render_scale": "67", "shadows": "off",\r
             "clouds": "game", "held_light": "off", "view": "normal"}
            """);
        Settings settings = open();
        assertEquals(new Frame.Quality(Frame.Preset.ULTRA, 0.67f, false, Frame.View.NORMAL), settings.quality());
        assertFalse(settings.isOn(Option.ENABLED) || settings.isOn(Option.HELD_LIGHT) || settings.tracesClouds());
        assertEquals(List.of(), notices);
    }

    @Test
    void aFileOfVersion2OpensWithTheUsualLook() throws IOException {
        Files.writeString(file(), "{\"version\": 2, \"backend\": \"query\", \"haze\": \"thick\"}");
        Settings settings = open();
        assertEquals(Device.Backend.QUERY, settings.backend());
        assertEquals(1, settings.look().haze());
        assertEquals(List.of(), notices);
    }

    @Test
    void theLookIsReadFromTheFile() throws IOException {
        Files.writeString(file(), """
            {"version": 3, "haze": 0, "cloud_cover": "150%", "glow": 400, "cloud_style": "Blocky",
             "sun_elevation": "-45°", "sun_azimuth": 270, "wind": false, "cloud_shadows": "off"}
            """);
        Set<Look.Effect> off = Set.of(Look.Effect.PRECIPITATION, Look.Effect.WIND, Look.Effect.CLOUD_SHADOWS);
        assertEquals(new Look(0, 1.5f, 4, new Look.Sun(270, -45), Look.CloudStyle.BLOCKY, off), open().look());
    }

    @Test
    void whatALaterReleaseStoredIsKept() throws IOException {
        Files.writeString(
                file(), "{\"version\": 7, \"preset\": \"cinema\", \"lens\": {\"f\": 2}, \"view\": \"depth\"}");
        Settings settings = open();
        assertEquals("medium", settings.get(Option.PRESET));
        assertEquals("depth", settings.get(Option.VIEW));
        settings.cycle(Option.SHADOWS);
        JsonObject stored = JsonParser.parseString(Files.readString(file())).getAsJsonObject();
        assertEquals(7, stored.get("version").getAsInt());
        assertEquals("cinema", stored.get("preset").getAsString());
        assertEquals("{\"f\":2}", stored.get("lens").toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"version\": 1, \"pre", "[]", "{}", "\0\0\0", "{\"version\": 1, \"preset\": [3]}"})
    void aDamagedFileIsSetAsideEachTime(String text) throws IOException {
        for (String aside : List.of("bricktrace.json.damaged", "bricktrace.json.damaged-2")) {
            Files.writeString(file(), text);
            open().cycle(Option.PRESET);
            assertSetAside(aside + " (");
            assertEquals(text, Files.readString(directory.resolve(aside)));
            assertEquals("high", open().get(Option.PRESET));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"version\": \"1\", \"preset\": \" Ultra \", \"render_scale\": \"67 %\", \"shadows\": \"OFF\"}",
                "{\"version\": 1.0, \"preset\": \"ULTRA\", \"render_scale\": 67.0, \"shadows\": false}",
                "// mine\r\n{version: 1, 'preset': ultra, /* fast */ render_scale: 67, shadows: 'False'}\r\n"
            })
    void valuesMayBeTypedLoosely(String text) throws IOException {
        Files.writeString(file(), text);
        assertEquals(new Frame.Quality(Frame.Preset.ULTRA, 0.67f, false, Frame.View.COLOR), open().quality());
        assertEquals(List.of(), notices);
    }

    @Test
    void theNoticeNamesTheCause() throws IOException {
        Map<String, String> causes = Map.of(
                "{\"version\": 1,\n\"preset\": \"low\",\n}",
                "at line 3; check the commas",
                "{\"version\": 1, \"clouds\": \"on\"}",
                "clouds must be one of traced, game",
                "{\"preset\": \"low\"}",
                "needs \"version\": 1",
                "[".repeat(500_000),
                "not valid JSON",
                " ".repeat(2 << 20),
                "larger than 1 MiB");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            Files.writeString(file(), cause.getKey());
            open();
            assertSetAside(cause.getValue());
        }
        Files.writeString(file(), "\uFEFF{\"version\": 1}", StandardCharsets.UTF_16LE);
        open();
        assertSetAside("save it as UTF-8");
    }

    @Test
    void aFileThatCannotBeReadIsLeftAloneAndSettingsStillWork() throws IOException {
        Files.createDirectory(file());
        Settings settings = open();
        settings.cycle(Option.PRESET);
        assertEquals("high", settings.get(Option.PRESET));
        assertEquals(
                List.of(Notice.Kind.SETTINGS_UNSAVED),
                notices.stream().map(Notice::kind).toList());
        assertTrue(Files.isDirectory(file()));
    }

    @Test
    void aDamagedPipelineCacheIsNotUsed() throws IOException {
        PipelineCache cache = new PipelineCache(file());
        assertEquals(0, cache.read().length);
        cache.write(new byte[] {1, 2, 3});
        assertArrayEquals(new byte[] {1, 2, 3}, cache.read());
        Files.write(file(), Arrays.copyOf(Files.readAllBytes(file()), 6));
        assertEquals(0, cache.read().length);
    }

    @Test
    void aFileOfVersion1MayHoldAnythingUnderTheKeysOfLaterOnes() throws IOException {
        Files.writeString(file(), "{\"version\": 1, \"preset\": \"low\", \"backend\": [3], \"note\": \"mine\"}");
        Settings settings = open();
        assertEquals(Device.Backend.AUTO, settings.backend());
        settings.cycle(Option.HAND);
        JsonObject stored = JsonParser.parseString(Files.readString(file())).getAsJsonObject();
        assertEquals(3, stored.get("version").getAsInt());
        assertEquals("mine", stored.get("note").getAsString());
        assertEquals("low", open().get(Option.PRESET));
        assertEquals(List.of(), notices);
    }
}
