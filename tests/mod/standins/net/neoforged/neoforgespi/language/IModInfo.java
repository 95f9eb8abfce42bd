package net.neoforged.neoforgespi.language;

import org.apache.maven.artifact.versioning.ArtifactVersion;

public interface IModInfo {
    String getModId();

    default ArtifactVersion getVersion() {
        return new ArtifactVersion() {
            @Override
            public String toString() {
                return "1.0";
            }
        };
    }
}
