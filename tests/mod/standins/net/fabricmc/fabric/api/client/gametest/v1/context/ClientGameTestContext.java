package net.fabricmc.fabric.api.client.gametest.v1.context;

import java.nio.file.Path;
import java.util.function.Function;
import java.util.function.Predicate;
import net.minecraft.client.Minecraft;

/** Only what lets the game test compile. */
public interface ClientGameTestContext {
    WorldBuilder worldBuilder();

    void waitTicks(int ticks);

    int waitFor(Predicate<Minecraft> condition, int timeoutTicks);

    Path takeScreenshot(String name);

    <T> T computeOnClient(Function<Minecraft, T> function);

    interface WorldBuilder {
        TestSingleplayerContext create();
    }
}
