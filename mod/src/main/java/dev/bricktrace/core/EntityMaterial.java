package dev.bricktrace.core;

/** A texture, and whether it shows in the dark. */
public record EntityMaterial(Sprite sprite, boolean glows) {}
