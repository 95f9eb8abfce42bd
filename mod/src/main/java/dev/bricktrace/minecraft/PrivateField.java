package dev.bricktrace.minecraft;

import java.lang.reflect.Field;

/**
 * A private field of the game, read by name: the game is not obfuscated. Unlike an accessor mixin, one that is missing
 * fails where the failure can be caught, with the error that a missing public field would give.
 */
final class PrivateField {
    private final Field field;

    PrivateField(Class<?> owner, String name) {
        try {
            field = owner.getDeclaredField(name);
        } catch (NoSuchFieldException _) {
            throw new NoSuchFieldError(owner.getSimpleName() + "." + name);
        }
        field.setAccessible(true);
    }

    static <T> T read(Object object, String name, Class<T> type) {
        return new PrivateField(object.getClass(), name).get(object, type);
    }

    <T> T get(Object object, Class<T> type) {
        try {
            return type.cast(field.get(object));
        } catch (IllegalAccessException | ClassCastException e) {
            throw new LinkageError(field.toString(), e);
        }
    }
}
