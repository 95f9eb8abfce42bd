package com.mojang.brigadier;

import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.context.CommandContext;

public class CommandDispatcher<S> {
    private final LiteralArgumentBuilder<S> root = new LiteralArgumentBuilder<>("");

    public void register(LiteralArgumentBuilder<S> command) {
        root.then(command);
    }

    public int execute(String line, S source) {
        LiteralArgumentBuilder<S> node = root;
        for (String word : line.split(" ")) {
            node = node.children.get(word);
        }
        return node.command.run(new CommandContext<>(source));
    }
}
