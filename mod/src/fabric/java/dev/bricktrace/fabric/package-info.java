/** All that names Fabric. */
@NullMarked
package dev.bricktrace.fabric;

import org.jspecify.annotations.NullMarked;
