package dev.bricktrace.core;

import dev.bricktrace.io.AtomicFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compiled pipelines, kept between runs behind a checksum, since drivers trust what they are given. */
record PipelineCache(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger("BrickTrace");

    /** Empty if there is no sound cache. */
    byte[] read() {
        try {
            byte[] stored = Files.readAllBytes(file);
            byte[] data = Arrays.copyOfRange(stored, Math.min(Integer.BYTES, stored.length), stored.length);
            if (Arrays.equals(stored, withChecksum(data))) {
                return data;
            }
        } catch (IOException e) {
            LOG.debug("No pipeline cache", e);
        }
        return new byte[0];
    }

    void write(byte[] data) {
        try {
            AtomicFiles.write(file, withChecksum(data));
        } catch (IOException e) {
            LOG.warn("Could not keep the pipeline cache, so the next start will be slow too", e);
        }
    }

    private static byte[] withChecksum(byte[] data) {
        CRC32C checksum = new CRC32C();
        checksum.update(data);
        return ByteBuffer.allocate(Integer.BYTES + data.length)
                .putInt((int) checksum.getValue())
                .put(data)
                .array();
    }
}
