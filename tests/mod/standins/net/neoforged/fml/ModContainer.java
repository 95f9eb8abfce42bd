package net.neoforged.fml;

public class ModContainer {
    public IExtensionPoint extension;

    public <T extends IExtensionPoint> void registerExtensionPoint(Class<T> type, T point) {
        extension = point;
    }
}
