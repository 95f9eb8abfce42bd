// From a hit on a mesh to a point on its surface. A part of surface.glsl.

vec3 blend_packed(uint corners[3], vec2 weights) {
    return shape_shift(corners[0]) * (1 - weights.x - weights.y) + shape_shift(corners[1]) * weights.x +
           shape_shift(corners[2]) * weights.y;
}

// Where the point was in the last frame, less where it is.
vec3 motion_of(Hit hit, vec3 position) {
    if (!is_moving(hit))
        return vec3(0);
    gpu_instance instance = Instances(frame.instances).at[hit.what.cell_y_quad];
    vec3 point = transform(instance.to_mesh, vec4(position, 1));
    point +=
        blend_packed(Primitives(instance.primitives).at[hit.what.extra].motions, unpackUnorm2x16(hit.what.cell_xz));
    return transform(instance.to_previous, vec4(point, 1)) - position;
}

// A LabPBR normal map's x is towards growing u, and its y towards growing v.
vec3 tilt_by_map(Surface surface, vec3 along_u, vec3 along_v) {
    gpu_bitmap map = quad_map(surface.quad, MAP_NORMAL);
    if (map.size == 0u)
        return surface.shading;
    vec2 texel = fetch_level(map, surface.uv, nearest_level(map, surface.uv_footprint)).xy;
    return tilted_normal(surface.shading, along_u, along_v, texel);
}

// All but its colour.
Surface place_on_mesh(Hit hit, vec3 position, vec3 direction, float width) {
    gpu_instance instance = Instances(frame.instances).at[hit.what.cell_y_quad];
    Primitives primitives = Primitives(instance.primitives);
    gpu_primitive primitive = primitives.at[hit.what.extra];
    mat3 normal_to_world = mat3(instance.to_mesh[0].xyz, instance.to_mesh[1].xyz, instance.to_mesh[2].xyz);
    vec3 point = transform(instance.to_mesh, vec4(position, 1)),
         normal = primitive_normal(primitives, hit.what.extra, point);
    vec2 weights = unpackUnorm2x16(hit.what.cell_xz);
    float area = length(normal), height, uv_density;
    normal /= max(area, 1e-30);
    vec3 smoothed = normal, along_u = vec3(0), along_v = vec3(0);
    if (primitive.kind == PRIMITIVE_TRIANGLE) {
        vec2 du = vec2(primitive.b.w, primitive.c.w) - primitive.a.w, dv = primitive.v.yz - primitive.v.x;
        height = dot(point - primitive.a.xyz, normal);
        uv_density = sqrt(abs(du.x * dv.y - du.y * dv.x) / max(area, 1e-30));
        smoothed = blend_packed(primitive.normals, weights);
        mat2x3 edges = mat2x3(primitive.b.xyz - primitive.a.xyz, primitive.c.xyz - primitive.a.xyz) *
                       sign(du.x * dv.y - du.y * dv.x);
        along_u = normal_to_world * (edges * vec2(dv.y, -dv.x));
        along_v = normal_to_world * (edges * vec2(-du.y, du.x));
    } else if (primitive.kind == PRIMITIVE_SPHERE) {
        height = area - primitive.a.w;
        uv_density = 0.2 / primitive.a.w;
    } else {
        height = dot(point - around_axis(primitive.a.xy, point), normal);
        uv_density = 0.3 / (primitive.a.x + primitive.a.z);
        smoothed =
            around_axis(mix(primitive.b.xy, primitive.b.zw, clamp(band_position(primitive.a, point), 0, 1)), point);
    }

    Surface surface = BLANK_SURFACE;
    float scale = length(normal_to_world * normal), side = (hit.what.entry & HIT_BACK) != 0u ? -1 : 1;
    surface.normal = normal_to_world * normal / scale;
    surface.position = position - surface.normal * (height / scale);
    surface.normal *= side;
    smoothed = normal_to_world * smoothed;
    surface.shading = dot(smoothed, smoothed) > 1e-12 * scale * scale ? normalize(smoothed) : surface.normal;
    surface.shading *= dot(surface.shading, surface.normal) < 0 ? -1 : 1;
    // The mesh's own coordinates round too, and a ground sphere's are large.
    surface.slack = (max3(abs(point)) + dot(abs(primitive.a.xyz), abs(normal))) * 6e-7 / scale;

    uint shape = hit.what.entry & ENTRY_SHAPE_MASK;
    surface.kind = Shapes(frame.shapes).at[shape].surface;
    surface.roughness = Shapes(frame.shapes).at[shape].roughness;
    surface.refractive_index = Shapes(frame.shapes).at[shape].refractive_index;
    surface.quad = entry_quad(hit.what.entry, 0u);
    surface.uv = primitive_uv(primitives, hit.what.extra, point, weights);
    surface.uv_footprint = width * scale * uv_density * inversesqrt(max(abs(dot(surface.normal, direction)), 0.02));
    surface.shading = tilt_by_map(surface, along_u, along_v);
    surface.tint = unpack_color(primitive.color);
    return surface;
}
