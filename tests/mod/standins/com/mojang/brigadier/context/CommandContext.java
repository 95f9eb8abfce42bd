package com.mojang.brigadier.context;

public record CommandContext<S>(S getSource) {}
