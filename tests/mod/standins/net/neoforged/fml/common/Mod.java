package net.neoforged.fml.common;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.neoforged.api.distmarker.Dist;

@Retention(RetentionPolicy.RUNTIME)
public @interface Mod {
    String value();

    Dist[] dist();
}
