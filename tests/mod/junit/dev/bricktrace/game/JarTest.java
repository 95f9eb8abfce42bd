package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.Loaded;
import dev.bricktrace.bridge.NativeLibrary;
import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Option;
import dev.bricktrace.host.Language;
import dev.bricktrace.host.Resources;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.ClassNode;

class JarTest {
    private static final List<String> LOADERS = List.of("fabric", "neoforge");

    private static Path jar(String loader) {
        return Path.of("build/mod/lib/bricktrace-" + loader + ".jar");
    }

    @Test
    void eachJarHoldsItsOwnLoadersLayerAndNoStandIn() throws IOException {
        for (String loader : LOADERS) {
            List<ClassNode> classes = Links.classes(jar(loader));
            assertTrue(classes.stream().anyMatch(type -> type.name.startsWith("dev/bricktrace/" + loader)));
            classes.forEach(type -> assertTrue(
                    type.name.matches("dev/bricktrace/(bridge|core|minecraft|io|" + loader + ")/.*"), type.name));
            String other = loader.equals("fabric") ? "net/neoforged" : "net/fabricmc";
            Links.of(jar(loader)).forEach(link -> assertFalse(link.contains(other), link));
        }
    }

    @Test
    void eachJarSaysItsVersionAndHasItsIcon() throws IOException {
        Loaded.library();
        for (String file : List.of("fabric.mod.json", "META-INF/neoforge.mods.toml")) {
            String metadata = new String(Resources.read(file), StandardCharsets.UTF_8);
            assertTrue(metadata.contains("\"" + NativeLibrary.version() + "\""), metadata);
            assertTrue(metadata.contains("assets/bricktrace/icon.png") && metadata.contains("bricktrace.mixins.json"));
        }
        BufferedImage icon = ImageIO.read(new ByteArrayInputStream(Resources.read("assets/bricktrace/icon.png")));
        assertEquals(List.of(128, 128), List.of(icon.getWidth(), icon.getHeight()));
    }

    private static Set<String> links() throws IOException {
        Set<String> links = new TreeSet<>(Links.of(jar("fabric")));
        links.addAll(Links.of(jar("neoforge")));
        return links;
    }

    /** A stand-in decides what the jars link to, so a change to one must show up for comparing with the game. */
    @Test
    void theJarsLinkToTheSignaturesThatWereComparedWithTheGames() throws IOException {
        Set<String> compared = new TreeSet<>(Files.readAllLines(Path.of("tests/mod/links.txt")));
        Set<String> links = links();
        assertEquals(
                List.of(),
                links.stream().filter(link -> !compared.contains(link)).toList(),
                "not in links.txt");
        assertEquals(
                List.of(),
                compared.stream().filter(link -> !links.contains(link)).toList(),
                "no longer used");
    }

    @Test
    void theDocsListEveryMemberOfTheGameThatTheModUses() throws IOException {
        List<String> rows = Files.readAllLines(Path.of("docs/internals/game-members.md"));
        Set<String> unlisted = new TreeSet<>();
        for (String link : links()) {
            String[] words = link.split(" ");
            String type = words[1].replaceAll(".*[/$]", "");
            String member = words[2].equals("<init>") ? type : words[2];
            if (rows.stream()
                    .noneMatch(
                            row -> row.matches(".*\\b" + type + "\\b.*") && row.matches(".*\\b" + member + "\\b.*"))) {
                unlisted.add(type + "." + member);
            }
        }
        assertEquals(Set.of(), unlisted);
    }

    @Test
    void everyNoticeAndValueHasAText() {
        for (Notice.Kind kind : Notice.Kind.values()) {
            assertFalse(
                    Language.text(new Notice(kind).key()).formatted("detail").isBlank());
        }
        for (Option option : Option.values()) {
            option.choices().stream()
                    .filter(choice -> !choice.matches("-?\\d+"))
                    .forEach(choice -> assertFalse(
                            Language.text("bricktrace.value." + choice).isBlank()));
        }
    }
}
