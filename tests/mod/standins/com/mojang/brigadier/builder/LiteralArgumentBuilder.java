package com.mojang.brigadier.builder;

import com.mojang.brigadier.Command;
import java.util.HashMap;
import java.util.Map;

public class LiteralArgumentBuilder<S> {
    public final Map<String, LiteralArgumentBuilder<S>> children = new HashMap<>();
    public Command<S> command;
    private final String word;

    public LiteralArgumentBuilder(String word) {
        this.word = word;
    }

    public LiteralArgumentBuilder<S> then(LiteralArgumentBuilder<S> child) {
        children.put(child.word, child);
        return this;
    }

    public LiteralArgumentBuilder<S> executes(Command<S> action) {
        command = action;
        return this;
    }
}
