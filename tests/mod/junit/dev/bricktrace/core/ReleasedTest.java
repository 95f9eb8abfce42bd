package dev.bricktrace.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.bridge.Frame;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The Java API and the settings of 0.1.0, as tests/released records them. */
class ReleasedTest {
    private static final Path RELEASED = Path.of("tests/released");
    private static final String BRIDGE = "dev.bricktrace.bridge.";

    private final List<Notice> notices = new ArrayList<>();

    @TempDir
    Path directory;

    /** What a caller can rely on in a class of the bridge, in the form of java-api.txt. */
    static Set<String> facts(String name) throws ReflectiveOperationException {
        Class<?> type = Class.forName(BRIDGE + name, false, ReleasedTest.class.getClassLoader());
        List<String> facts = new ArrayList<>();
        if (Modifier.isPublic(type.getModifiers())) {
            facts.add("public");
        }
        Stream.of(AutoCloseable.class, RuntimeException.class, Record.class, Enum.class)
                .filter(parent -> parent.isAssignableFrom(type))
                .forEach(parent -> facts.add("is " + parent.getSimpleName()));
        for (Constructor<?> constructor : type.getConstructors()) {
            facts.add("new" + names(constructor.getParameterTypes()) + thrown(constructor.getExceptionTypes()));
        }
        for (Method method : type.getMethods()) {
            if (method.getDeclaringClass().getName().startsWith(BRIDGE)) {
                facts.add(kind(method.getModifiers()) + method.getReturnType().getSimpleName() + " " + method.getName()
                        + names(method.getParameterTypes()) + thrown(method.getExceptionTypes()));
            }
        }
        for (Field field : type.getFields()) {
            boolean constant =
                    Modifier.isStatic(field.getModifiers()) && field.getType().isPrimitive();
            facts.add(
                    field.isEnumConstant()
                            ? field.getName() + " = " + ((Enum<?>) field.get(null)).ordinal()
                            : kind(field.getModifiers()) + field.getType().getSimpleName() + " " + field.getName()
                                    + (constant ? " = " + field.getDouble(null) : ""));
        }
        for (int i = 0; type.isRecord() && i < type.getRecordComponents().length; i++) {
            facts.add("component " + i + " " + type.getRecordComponents()[i].getName());
        }
        return new TreeSet<>(facts.stream().map(fact -> name + ": " + fact).toList());
    }

    private static String kind(int modifiers) {
        return Modifier.isStatic(modifiers) ? "static " : "";
    }

    private static String names(Class<?>[] types) {
        return "("
                + String.join(", ", Stream.of(types).map(Class::getSimpleName).toList()) + ")";
    }

    private static String thrown(Class<?>[] types) {
        return types.length == 0 ? "" : " throws " + names(types);
    }

    @Test
    void theBridgeKeepsEveryPublicMember() throws IOException, ReflectiveOperationException {
        List<String> released = Files.readAllLines(RELEASED.resolve("java-api.txt"));
        assertFalse(released.isEmpty());
        List<String> broken = new ArrayList<>();
        for (String line : released) {
            if (!facts(line.split(":")[0]).contains(line)) {
                broken.add(line);
            }
        }
        assertEquals(List.of(), broken);
    }

    @Test
    void aSettingsFileOpensWholeAndUnchanged() throws IOException {
        Path file = Files.copy(RELEASED.resolve("settings.json"), directory.resolve("bricktrace.json"));
        Settings settings = new Settings(file, notices::add);
        assertEquals(new Frame.Quality(Frame.Preset.LOW, 0.33f, false, Frame.View.LAYERS), settings.quality());
        assertFalse(settings.isOn(Option.ENABLED) || settings.isOn(Option.HELD_LIGHT) || settings.tracesClouds());
        assertTrue(settings.capturesEntities() && !settings.tracesEntities());
        assertEquals(4, settings.screenshotScale());
        assertEquals(List.of(), notices);
        assertArrayEquals(Files.readAllBytes(RELEASED.resolve("settings.json")), Files.readAllBytes(file));
    }

    @ParameterizedTest
    @CsvSource({
        "enabled, on off",
        "preset, low medium high ultra",
        "render_scale, preset 100 85 75 67 50 33 25",
        "shadows, on off",
        "clouds, traced game",
        "held_light, on off",
        "entities, traced game off",
        "screenshot_scale, 100 200 300 400",
        "view, color albedo normal depth material layers"
    })
    void everyStoredValueIsKept(String key, String values) throws IOException {
        Option option = Arrays.stream(Option.values())
                .filter(candidate -> candidate.key().equals(key))
                .findFirst()
                .orElseThrow();
        Path file = directory.resolve("bricktrace.json");
        for (String value : values.split(" ")) {
            Files.writeString(file, "{\"version\": 1, \"%s\": \"%s\"}".formatted(key, value));
            assertEquals(value, new Settings(file, notices::add).get(option));
        }
        assertEquals(List.of(), notices);
    }
}
