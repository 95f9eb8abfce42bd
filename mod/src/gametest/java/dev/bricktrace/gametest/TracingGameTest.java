package dev.bricktrace.gametest;

import dev.bricktrace.core.Notice;
import dev.bricktrace.core.Status;
import dev.bricktrace.minecraft.Hooks;
import java.util.concurrent.CompletableFuture;
import net.fabricmc.fabric.api.client.gametest.v1.FabricClientGameTest;
import net.fabricmc.fabric.api.client.gametest.v1.context.ClientGameTestContext;
import net.fabricmc.fabric.api.client.gametest.v1.context.TestSingleplayerContext;

/** Opens a world in the real game and checks that it is traced, also after an edit and after a reload. */
public final class TracingGameTest implements FabricClientGameTest {
    /** Long enough to compile the pipelines on a software driver. */
    private static final int TIMEOUT_TICKS = 20 * 300;

    @Override
    public void runTest(ClientGameTestContext context) {
        try (TestSingleplayerContext world = context.worldBuilder().create()) {
            world.getConnection().waitForChunksRender();
            Status.Tracing before = settle(context);
            require(before.renderer().sections() > 0, "no section reached the GPU");
            context.takeScreenshot("bricktrace-world");

            world.getServer().runCommand("execute at @p run setblock ~ ~1 ~3 minecraft:glowstone");
            context.waitFor(
                    _ -> Hooks.status() instanceof Status.Tracing now
                            && now.world().materials() > before.world().materials(),
                    TIMEOUT_TICKS);
            settle(context);
            context.takeScreenshot("bricktrace-edit");

            CompletableFuture<Void> reload = context.computeOnClient(minecraft -> minecraft.reloadResourcePacks());
            context.waitFor(_ -> reload.isDone(), TIMEOUT_TICKS);
            context.waitTicks(2);
            require(settle(context).renderer().sections() > 0, "the reload left an empty world");
        }
    }

    private static Status.Tracing settle(ClientGameTestContext context) {
        context.waitFor(
                _ -> switch (Hooks.status()) {
                    case Status.Tracing tracing -> tracing.isSettled();
                    case Status.Idle(Notice reason) -> {
                        require(reason.kind() == Notice.Kind.STARTING, "ray tracing is not running: " + reason);
                        yield false;
                    }
                },
                TIMEOUT_TICKS);
        return (Status.Tracing) context.computeOnClient(_ -> Hooks.status());
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new AssertionError(complaint);
        }
    }
}
