package com.mojang.renderpearl.backend.opengl;

import com.mojang.renderpearl.api.device.GpuBackend;

public class GlBackend implements GpuBackend {}
