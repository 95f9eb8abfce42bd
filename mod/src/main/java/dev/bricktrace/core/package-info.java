/**
 * The mod's logic, with no imports from the game. {@link dev.bricktrace.core.Tracer} is its entry, and
 * {@link dev.bricktrace.core.Game} is what it needs in return. The type parameter {@code S} is the game's block state,
 * which is only ever compared by identity.
 */
@NullMarked
package dev.bricktrace.core;

import org.jspecify.annotations.NullMarked;
