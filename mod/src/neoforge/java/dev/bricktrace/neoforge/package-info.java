/** All that names NeoForge. */
@NullMarked
package dev.bricktrace.neoforge;

import org.jspecify.annotations.NullMarked;
