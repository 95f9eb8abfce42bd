/** Translates between the game and the core. {@code docs/internals/game-members.md} lists what it relies on. */
@NullMarked
package dev.bricktrace.minecraft;

import org.jspecify.annotations.NullMarked;
