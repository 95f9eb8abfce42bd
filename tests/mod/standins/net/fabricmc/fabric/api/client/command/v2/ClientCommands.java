package net.fabricmc.fabric.api.client.command.v2;

import com.mojang.brigadier.builder.LiteralArgumentBuilder;

public final class ClientCommands {
    public static LiteralArgumentBuilder<FabricClientCommandSource> literal(String word) {
        return new LiteralArgumentBuilder<>(word);
    }
}
