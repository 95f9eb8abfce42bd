package net.minecraft.client.renderer;

/** The game meshes what this has found. */
public class SectionOcclusionGraph {
    public boolean hasSections;
    /** How often it has been told of loaded chunks, which must never stop. */
    public int chunkUpdates;

    public void update() {
        chunkUpdates++;
        scheduleFullUpdate();
        runPartialUpdate();
    }

    private void scheduleFullUpdate() {
        hasSections = true;
    }

    private void runPartialUpdate() {
        hasSections = true;
    }
}
