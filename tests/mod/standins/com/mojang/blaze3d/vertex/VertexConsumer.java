package com.mojang.blaze3d.vertex;

public interface VertexConsumer {
    VertexConsumer addVertex(float x, float y, float z);

    VertexConsumer setColor(int red, int green, int blue, int alpha);

    VertexConsumer setColor(int argb);

    VertexConsumer setUv(float u, float v);

    VertexConsumer setUv1(int u, int v);

    VertexConsumer setUv2(int u, int v);

    VertexConsumer setUv3(float u, float v);

    VertexConsumer setNormal(float x, float y, float z);

    VertexConsumer setLineWidth(float width);
}
