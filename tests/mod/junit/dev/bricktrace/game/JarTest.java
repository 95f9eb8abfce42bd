package dev.bricktrace.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Option;
import dev.bricktrace.host.Language;
import dev.bricktrace.host.Resources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class JarTest {
    private static final Pattern GAME = Pattern.compile("(net/minecraft|com/mojang|net/fabricmc)/.*");

    private static List<ClassNode> classes() throws IOException {
        try (JarFile jar = new JarFile("build/mod/bricktrace-standin.jar")) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .map(name -> {
                        ClassNode node = new ClassNode();
                        new ClassReader(Resources.read(name)).accept(node, 0);
                        return node;
                    })
                    .toList();
        }
    }

    @Test
    void theJarHoldsNoStandIn() throws IOException {
        List<ClassNode> classes = classes();
        assertFalse(classes.isEmpty());
        classes.forEach(
                type -> assertTrue(type.name.matches("dev/bricktrace/(bridge|core|minecraft|io)/.*"), type.name));
    }

    @Test
    void theDocsListEveryMemberOfTheGameThatTheModUses() throws IOException {
        List<String> rows = Files.readAllLines(Path.of("docs/game-members.md"));
        Set<String> unlisted = new TreeSet<>();
        BiConsumer<String, String> use = (owner, name) -> {
            String type = owner.replaceAll(".*[/$]", "");
            String member = name.equals("<init>") ? type : name;
            if (GAME.matcher(owner).matches()
                    && rows.stream()
                            .noneMatch(row ->
                                    row.matches(".*\\b" + type + "\\b.*") && row.matches(".*\\b" + member + "\\b.*"))) {
                unlisted.add(type + "." + name);
            }
        };
        for (MethodNode method :
                classes().stream().flatMap(type -> type.methods.stream()).toList()) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof MethodInsnNode call) {
                    use.accept(call.owner, call.name);
                } else if (instruction instanceof FieldInsnNode field) {
                    use.accept(field.owner, field.name);
                }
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
                    .filter(choice -> !choice.matches("\\d+"))
                    .forEach(choice -> assertFalse(
                            Language.text("bricktrace.value." + choice).isBlank()));
        }
    }
}
