package com.mojang.brigadier;

import com.mojang.brigadier.context.CommandContext;

public interface Command<S> {
    int SINGLE_SUCCESS = 1;

    int run(CommandContext<S> context);
}
