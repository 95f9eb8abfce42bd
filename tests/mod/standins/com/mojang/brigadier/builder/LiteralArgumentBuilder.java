package com.mojang.brigadier.builder;

public class LiteralArgumentBuilder<S> extends ArgumentBuilder<S, LiteralArgumentBuilder<S>> {
    public static <S> LiteralArgumentBuilder<S> literal(String word) {
        LiteralArgumentBuilder<S> builder = new LiteralArgumentBuilder<>();
        builder.word = word;
        return builder;
    }

    @Override
    protected LiteralArgumentBuilder<S> getThis() {
        return this;
    }
}
