package dev.bricktrace.host;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.mojang.blaze3d.pipeline.RenderTarget;
import com.mojang.brigadier.CommandDispatcher;
import com.terraformersmc.modmenu.api.ModMenuApi;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import net.fabricmc.api.ClientModInitializer;
import net.fabricmc.fabric.api.client.command.v2.ClientCommandRegistrationCallback;
import net.fabricmc.fabric.api.client.command.v2.FabricClientCommandSource;
import net.fabricmc.fabric.api.client.event.lifecycle.v1.ClientTickEvents;
import net.fabricmc.loader.api.FabricLoader;
import net.fabricmc.loader.api.Version;
import net.fabricmc.loader.api.metadata.ModMetadata;
import net.minecraft.client.Minecraft;
import net.minecraft.client.gui.screens.Screen;
import net.minecraft.client.multiplayer.ClientChunkCache;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.renderer.LevelRenderer;
import net.minecraft.client.renderer.WeatherEffectRenderer;
import net.minecraft.client.renderer.state.level.CameraRenderState;
import net.minecraft.client.renderer.state.level.LevelRenderState;
import net.minecraft.client.renderer.state.level.ParticleGroupRenderState;
import net.minecraft.client.renderer.state.level.QuadParticleRenderState;
import net.minecraft.commands.CommandSourceStack;
import net.minecraft.core.BlockPos;
import net.minecraft.network.chat.Component;
import net.minecraft.world.entity.Entity;
import net.minecraft.world.level.block.state.BlockState;
import net.minecraft.world.level.chunk.LevelChunk;
import net.minecraft.world.level.chunk.status.ChunkStatus;
import net.minecraft.world.level.dimension.DimensionType;
import net.minecraft.world.phys.Vec3;
import net.neoforged.fml.ModContainer;
import net.neoforged.neoforge.client.event.ClientTickEvent;
import net.neoforged.neoforge.client.event.RegisterClientCommandsEvent;
import net.neoforged.neoforge.client.event.RegisterKeyMappingsEvent;
import net.neoforged.neoforge.client.gui.IConfigScreenFactory;
import net.neoforged.neoforge.common.NeoForge;

/** Plays the game's part: starts the mod as either loader would, and runs ticks and frames on one thread. */
public final class Host implements AutoCloseable {
    public static final float NEAR = 0.05f;
    public static final float FAR = 2048;
    public static final int FOV_DEGREES = 70;

    public final Minecraft minecraft;
    public final LevelRenderState state;
    public final CameraRenderState camera;
    /** Null on OpenGL. */
    public final Vulkan vulkan;

    /** What the game would extract in each frame. */
    public final List<QuadParticleRenderState.Particle> particles = new ArrayList<>();

    public final List<WeatherEffectRenderer.ColumnInstance> rain = new ArrayList<>();
    public final List<WeatherEffectRenderer.ColumnInstance> snow = new ArrayList<>();

    private final QuadParticleRenderState particleGroup = new QuadParticleRenderState();
    private final EventBus neoForgeBus = (EventBus) NeoForge.EVENT_BUS;
    private final ModContainer container = new ModContainer();
    private final Targets targets;
    private final Rasteriser rasteriser;
    private Terrain terrain;
    private Pack pack;
    private int viewDistance;

    /**
     * How the game is started.
     *
     * @param lacking Vulkan features that the card is to lack
     * @param mods the ids of other mods; with "neoforge" that is the loader
     */
    public record Setup(Path getGameDir, boolean openGl, Set<String> lacking, Set<String> mods)
            implements FabricLoader {
        public Setup(Path gameDirectory) {
            this(gameDirectory, false, Set.of(), Set.of());
        }

        @Override
        public Collection<net.fabricmc.loader.api.ModContainer> getAllMods() {
            return mods.stream()
                    .<net.fabricmc.loader.api.ModContainer>map(id -> () -> new Metadata(id, () -> "1.0"))
                    .toList();
        }
    }

    private record Metadata(String getId, Version getVersion) implements ModMetadata {}

    public Host(Setup setup) {
        minecraft = new Minecraft(setup);
        state = minecraft.gameRenderer.gameRenderState().levelRenderState;
        camera = state.cameraRenderState;
        startMod();
        vulkan = setup.openGl ? null : new Vulkan(setup.lacking);
        targets = new Targets(vulkan);
        rasteriser = setup.openGl ? null : new Rasteriser(targets);
        minecraft.gameRenderer.levelRenderer = new LevelRenderer(rasteriser, setup.mods.contains("sodium"));
        if (vulkan != null) {
            resize(64, 36);
        }
        reload(new Pack());
    }

    private boolean isNeoForge() {
        return minecraft.loader.mods.contains("neoforge");
    }

    private void startMod() {
        ClientTickEvents.END_CLIENT_TICK.listeners.clear();
        ClientCommandRegistrationCallback.EVENT.listeners.clear();
        neoForgeBus.listeners.clear();
        if (isNeoForge()) {
            EventBus modBus = new EventBus();
            create("dev.bricktrace.neoforge.BrickTraceMod", modBus, container);
            modBus.post(new RegisterKeyMappingsEvent());
        } else {
            ((ClientModInitializer) fabricEntry("client")).onInitializeClient();
        }
    }

    private static Object fabricEntry(String kind) {
        JsonObject metadata = JsonParser.parseString(
                        new String(Resources.read("fabric.mod.json"), StandardCharsets.UTF_8))
                .getAsJsonObject();
        return create(metadata.getAsJsonObject("entrypoints").get(kind).getAsString());
    }

    private static Object create(String type, Object... arguments) {
        try {
            return Class.forName(type).getConstructors()[0].newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What the mod's button opens in Mod Menu, or in NeoForge's list of mods. */
    public Screen configScreen(Screen parent) {
        return isNeoForge()
                ? ((IConfigScreenFactory) container.extension).createScreen(container, parent)
                : ((ModMenuApi) fabricEntry("modmenu"))
                        .getModConfigScreenFactory()
                        .create(parent);
    }

    public LevelRenderer levelRenderer() {
        return minecraft.gameRenderer.levelRenderer;
    }

    public void resize(int width, int height) {
        RenderTarget old = minecraft.gameRenderer.target;
        minecraft.gameRenderer.target = targets.create(width, height);
        // Near and far change places for reversed depth.
        camera.projectionMatrix.setPerspective(
                (float) Math.toRadians(FOV_DEGREES), (float) width / height, FAR, NEAR, true);
        if (old != null) {
            vulkan.device.createCommandEncoder().finish();
            targets.destroy(old);
        }
    }

    public void reload(Pack next) {
        pack = next;
        minecraft.openPack(pack);
        minecraft.reloadResourcePacks();
    }

    public Pack pack() {
        return pack;
    }

    /** A world with a new seed. The old level is dropped without a word. Chunks come with the first move. */
    public void join(Terrain next, DimensionType.Skybox skybox, int chunks) {
        terrain = next;
        viewDistance = chunks;
        minecraft.level = new ClientLevel(chunks);
        minecraft.level.skybox = skybox;
        minecraft.level.seed = System.nanoTime();
        minecraft.levelExtractor.allChanged();
        state.skyRenderState.skybox = skybox;
    }

    public void leave() {
        minecraft.level = null;
    }

    /** Angles as on the F3 screen. The server sends the chunks that come into view, and takes back the others. */
    public void moveTo(double x, double y, double z, double yaw, double pitch) {
        camera.pos = new Vec3(x, y, z);
        camera.viewRotationMatrix.rotationX((float) Math.toRadians(pitch)).rotateY((float) Math.toRadians(yaw + 180));
        ClientChunkCache chunks = minecraft.level.getChunkSource();
        chunks.centreX = (int) Math.floor(x / 16);
        chunks.centreZ = (int) Math.floor(z / 16);
        int reach = viewDistance + 3;
        for (int i = -reach; i <= reach; i++) {
            for (int j = -reach; j <= reach; j++) {
                int chunkX = chunks.centreX + i;
                int chunkZ = chunks.centreZ + j;
                if (Math.max(Math.abs(i), Math.abs(j)) > viewDistance) {
                    chunks.drop(chunkX, chunkZ);
                } else if (chunk(chunkX, chunkZ) == null) {
                    chunks.receive(terrain.chunk(minecraft.level, chunkX, chunkZ));
                }
            }
        }
    }

    public LevelChunk chunk(int x, int z) {
        return minecraft.level.getChunkSource().getChunk(x, z, ChunkStatus.FULL, false);
    }

    public void setBlock(int x, int y, int z, BlockState block) {
        Stopwatch.HOOKS.run(() -> chunk(x >> 4, z >> 4).setBlockState(new BlockPos(x, y, z), block, 0));
    }

    public Entity spawn(double x, double y, double z, Appearance appearance) {
        Entity entity = new Entity();
        entity.position = new Vec3(x, y, z);
        entity.appearance = appearance;
        minecraft.level.entities.add(entity);
        return entity;
    }

    private void extract() {
        Stopwatch.HOOKS.run(() -> minecraft.levelExtractor.extract(minecraft, state));
        state.particlesRenderState.particles.forEach(ParticleGroupRenderState::clear);
        state.particlesRenderState.particles.clear();
        particleGroup.particles.addAll(particles);
        state.particlesRenderState.particles.add(particleGroup);
        state.weatherRenderState.rainColumns.clear();
        state.weatherRenderState.rainColumns.addAll(rain);
        state.weatherRenderState.snowColumns.clear();
        state.weatherRenderState.snowColumns.addAll(snow);
    }

    public void tick() {
        if (minecraft.gui.screen() != null) {
            minecraft.gui.screen().tick();
        }
        Stopwatch.HOOKS.run(() -> {
            ClientTickEvents.END_CLIENT_TICK.listeners.forEach(listener -> listener.onEndTick(minecraft));
            neoForgeBus.post(new ClientTickEvent.Post());
        });
    }

    public void frame() {
        if (minecraft.level != null) {
            state.cloudColor = 0xccffffff;
            extract();
            minecraft.gameRenderer.renderLevel();
        }
        vulkan.device.createCommandEncoder().submit();
    }

    /** Runs ticks and frames until a condition holds. The limit is only there so that a test cannot hang. */
    public void runUntil(BooleanSupplier condition) {
        Instant limit = Instant.now().plus(Duration.ofMinutes(10));
        do {
            if (Instant.now().isAfter(limit)) {
                throw new AssertionError("the condition never came to hold");
            }
            tick();
            frame();
            LockSupport.parkNanos(2_000_000);
        } while (!condition.getAsBoolean());
    }

    /** Draws one more frame, and reads it back. */
    public Picture capture() {
        frame();
        return targets.read(minecraft.gameRenderer.target);
    }

    public void press(int keyCode) {
        minecraft.keys.stream().filter(key -> key.code == keyCode).forEach(key -> key.clicks++);
        tick();
    }

    /** Returns the answer in the chat. */
    public String command(String line) {
        CommandDispatcher<FabricClientCommandSource> dispatcher = new CommandDispatcher<>();
        ClientCommandRegistrationCallback.EVENT.listeners.forEach(listener -> listener.register(dispatcher, null));
        StringBuilder answer = new StringBuilder();
        if (isNeoForge()) {
            neoForgeBus
                    .post(new RegisterClientCommandsEvent())
                    .getDispatcher()
                    .execute(line, new CommandSourceStack(message -> answer.append(message.getString())));
        } else {
            dispatcher.execute(line, message -> answer.append(message.getString()));
        }
        return answer.toString();
    }

    /** The toasts since the last call. */
    public List<String> takeToasts() {
        List<Component> shown = minecraft.gui.toastManager().shown();
        List<String> texts = shown.stream().map(Component::getString).toList();
        shown.clear();
        return texts;
    }

    /** Quits, and fails if the validation layer has said anything. */
    @Override
    public void close() {
        if (vulkan == null) {
            return;
        }
        vulkan.device.createCommandEncoder().finish();
        rasteriser.close();
        targets.destroy(minecraft.gameRenderer.target);
        vulkan.close();
        if (!vulkan.messages.isEmpty()) {
            throw new AssertionError(
                    vulkan.messages.size() + " validation messages, first: " + vulkan.messages.getFirst());
        }
    }
}
