package net.minecraft.client.renderer.texture;

public class AbstractTexture {}
