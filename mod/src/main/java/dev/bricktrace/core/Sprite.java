package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import java.io.IOException;
import java.util.Optional;

/** A texture in the game's block atlas. Equal sprites share a texture. Read on any thread. */
public interface Sprite {
    Bitmap color();

    /** The image that the packs have beside this one, under its name and a suffix such as "_n". */
    Optional<Sheet> map(String suffix) throws IOException;
}
