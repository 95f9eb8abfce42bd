package dev.bricktrace.core;

import dev.bricktrace.bridge.Bitmap;
import java.io.IOException;
import java.util.Optional;

/** One of the game's textures. Equal sprites share a texture. A block's is read on any thread. */
public interface Sprite {
    Bitmap color();

    /** The image that the packs have beside this one, under its name and a suffix such as "_n". */
    Optional<SpriteSheet> map(String suffix) throws IOException;

    /** That image as a LabPBR map for this colour, or {@link Bitmap#NONE}. */
    default Bitmap mapLike(String suffix, Bitmap color) throws IOException {
        return map(suffix).map(sheet -> sheet.toBitmapLike(color)).orElse(Bitmap.NONE);
    }
}
