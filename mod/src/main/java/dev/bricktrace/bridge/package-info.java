/**
 * The C API of the renderer, as Java types. The headers in {@code native/include/bricktrace} give each field's
 * meaning, and enums here have the order of theirs. Load {@link dev.bricktrace.bridge.NativeLibrary} first.
 */
@NullMarked
package dev.bricktrace.bridge;

import org.jspecify.annotations.NullMarked;
