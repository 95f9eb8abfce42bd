package dev.bricktrace.launch;

import java.util.HashMap;
import java.util.Map;
import org.spongepowered.asm.service.IGlobalPropertyService;
import org.spongepowered.asm.service.IPropertyKey;

/** Mixin's global properties. */
public final class Blackboard implements IGlobalPropertyService {
    private final Map<IPropertyKey, Object> values = new HashMap<>();

    private record Key(String name) implements IPropertyKey {}

    @Override
    public IPropertyKey resolveKey(String name) {
        return new Key(name);
    }

    @Override
    public <T> T getProperty(IPropertyKey key) {
        return getProperty(key, null);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <T> T getProperty(IPropertyKey key, T otherwise) {
        return (T) values.getOrDefault(key, otherwise);
    }

    @Override
    public void setProperty(IPropertyKey key, Object value) {
        values.put(key, value);
    }

    @Override
    public String getPropertyString(IPropertyKey key, String otherwise) {
        return getProperty(key, otherwise);
    }
}
