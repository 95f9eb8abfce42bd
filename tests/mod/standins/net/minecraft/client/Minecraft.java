package net.minecraft.client;

import dev.bricktrace.host.Host;
import dev.bricktrace.host.Pack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.minecraft.client.color.block.BlockColors;
import net.minecraft.client.gui.Gui;
import net.minecraft.client.gui.components.debug.DebugScreenEntryList;
import net.minecraft.client.multiplayer.ClientLevel;
import net.minecraft.client.multiplayer.ServerData;
import net.minecraft.client.player.LocalPlayer;
import net.minecraft.client.renderer.GameRenderer;
import net.minecraft.client.renderer.blockentity.BlockEntityRenderDispatcher;
import net.minecraft.client.renderer.entity.EntityRenderDispatcher;
import net.minecraft.client.renderer.extract.LevelExtractor;
import net.minecraft.client.renderer.texture.TextureManager;
import net.minecraft.client.resources.model.ModelManager;
import net.minecraft.client.server.IntegratedServer;
import net.minecraft.server.packs.resources.ResourceManager;

public final class Minecraft {
    private static volatile Minecraft instance;

    public final Host.Setup loader;
    public final LevelExtractor levelExtractor = new LevelExtractor();
    public final DebugScreenEntryList debugEntries = new DebugScreenEntryList();
    public final List<KeyMapping> keys = new ArrayList<>();
    public final GameRenderer gameRenderer = new GameRenderer();
    public final Gui gui = new Gui();
    public final LocalPlayer player = new LocalPlayer();
    public ClientLevel level;
    public IntegratedServer ownServer = new IntegratedServer(Path.of("saves", "New World"));
    public ServerData server;

    private final Thread thread = Thread.currentThread();
    private final BlockColors colors = new BlockColors();
    private final TextureManager textures = new TextureManager();
    private final EntityRenderDispatcher entities = new EntityRenderDispatcher();
    private final BlockEntityRenderDispatcher blockEntities = new BlockEntityRenderDispatcher();
    private final ResourceManager resources = name -> this.pack.getResource(name);
    private volatile Pack pack;
    private ModelManager models;

    public Minecraft(Host.Setup loader) {
        this.loader = loader;
        instance = this;
    }

    public static Minecraft getInstance() {
        return instance;
    }

    public boolean isSameThread() {
        return Thread.currentThread() == thread;
    }

    public IntegratedServer getSingleplayerServer() {
        return ownServer;
    }

    public ServerData getCurrentServer() {
        return server;
    }

    public ModelManager getModelManager() {
        return models;
    }

    public BlockColors getBlockColors() {
        return colors;
    }

    public TextureManager getTextureManager() {
        return textures;
    }

    public EntityRenderDispatcher getEntityRenderDispatcher() {
        return entities;
    }

    public BlockEntityRenderDispatcher getBlockEntityRenderDispatcher() {
        return blockEntities;
    }

    public ResourceManager getResourceManager() {
        return resources;
    }

    /** The first half of a reload: the old sprites are freed, but the old models are still in use. */
    public void openPack(Pack next) {
        if (pack != null) {
            pack.closeSprites();
        }
        pack = next;
    }

    public CompletableFuture<Void> reloadResourcePacks() {
        models = pack.bake();
        textures.register(Pack.ATLAS, pack.atlas());
        return CompletableFuture.completedFuture(null);
    }
}
