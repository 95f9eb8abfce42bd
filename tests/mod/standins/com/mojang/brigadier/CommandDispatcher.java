package com.mojang.brigadier;

import com.mojang.brigadier.builder.ArgumentBuilder;
import com.mojang.brigadier.builder.LiteralArgumentBuilder;
import com.mojang.brigadier.context.CommandContext;
import com.mojang.brigadier.tree.LiteralCommandNode;

public class CommandDispatcher<S> {
    private final LiteralArgumentBuilder<S> root = LiteralArgumentBuilder.literal("");

    public LiteralCommandNode<S> register(LiteralArgumentBuilder<S> command) {
        root.then(command);
        return new LiteralCommandNode<>();
    }

    public int execute(String line, S source) {
        ArgumentBuilder<S, ?> node = root;
        for (String word : line.split(" ")) {
            node = node.children.get(word);
        }
        return node.command.run(new CommandContext<>(source));
    }
}
