package com.mojang.brigadier.builder;

import com.mojang.brigadier.Command;
import java.util.HashMap;
import java.util.Map;

public abstract class ArgumentBuilder<S, T extends ArgumentBuilder<S, T>> {
    public final Map<String, ArgumentBuilder<S, ?>> children = new HashMap<>();
    public Command<S> command;

    String word;

    protected abstract T getThis();

    public T then(ArgumentBuilder<S, ?> child) {
        children.put(child.word, child);
        return getThis();
    }

    public T executes(Command<S> action) {
        command = action;
        return getThis();
    }
}
