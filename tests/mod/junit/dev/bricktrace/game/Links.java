package dev.bricktrace.game;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lists the members of the game and the loaders that a jar links to, with all that the JVM compares. */
final class Links {
    private static final Pattern FOREIGN =
            Pattern.compile("(net/(minecraft|fabricmc|neoforged)|com/(mojang|terraformersmc))/.*");

    private Links() {}

    static void main(String[] arguments) throws IOException {
        of(Path.of(arguments[0])).forEach(System.out::println);
    }

    static List<ClassNode> classes(Path file) throws IOException {
        List<ClassNode> classes = new ArrayList<>();
        try (JarFile jar = new JarFile(file.toFile())) {
            for (JarEntry entry : jar.stream()
                    .filter(entry -> entry.getName().endsWith(".class"))
                    .toList()) {
                classes.add(new ClassNode());
                new ClassReader(jar.getInputStream(entry)).accept(classes.getLast(), 0);
            }
        }
        return classes;
    }

    /** Each is its kind, its owner, its name and its descriptor. */
    static Set<String> of(Path jar) throws IOException {
        Set<String> links = new TreeSet<>();
        for (MethodNode method :
                classes(jar).stream().flatMap(type -> type.methods.stream()).toList()) {
            for (AbstractInsnNode instruction : method.instructions) {
                int opcode = instruction.getOpcode();
                switch (instruction) {
                    case MethodInsnNode call ->
                        add(links, kind(opcode == Opcodes.INVOKESTATIC, call.itf), call.owner, call.name, call.desc);
                    case FieldInsnNode field ->
                        add(
                                links,
                                opcode <= Opcodes.PUTSTATIC ? "static-field" : "field",
                                field.owner,
                                field.name,
                                field.desc);
                    case InvokeDynamicInsnNode lambda
                    when lambda.bsm.getName().equals("metafactory") -> {
                        add(
                                links,
                                "implemented",
                                Type.getReturnType(lambda.desc).getInternalName(),
                                lambda.name,
                                lambda.bsmArgs[0].toString());
                        Handle body = (Handle) lambda.bsmArgs[1];
                        add(
                                links,
                                kind(body.getTag() == Opcodes.H_INVOKESTATIC, body.isInterface()),
                                body.getOwner(),
                                body.getName(),
                                body.getDesc());
                    }
                    default -> {}
                }
            }
        }
        return links;
    }

    private static String kind(boolean isStatic, boolean inInterface) {
        return (isStatic ? "static-" : "") + (inInterface ? "interface" : "class");
    }

    private static void add(Set<String> links, String kind, String owner, String name, String descriptor) {
        if (FOREIGN.matcher(owner).matches() && !name.equals("getClass")) {
            links.add(String.join(" ", kind, owner, name, descriptor));
        }
    }
}
