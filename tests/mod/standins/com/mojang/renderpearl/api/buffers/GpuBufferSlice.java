package com.mojang.renderpearl.api.buffers;

import org.joml.Matrix4fc;

/** Holds the matrix that the game would have put into a uniform buffer. */
public record GpuBufferSlice(Matrix4fc matrix) {}
