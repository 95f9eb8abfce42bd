// From a hit on far terrain to a point on a surface. A part of surface.glsl.

Words far_words(uint level, ivec3 cell) {
    ivec3 size = frame.far_terrain.levels[level - 1u].size.xyz;
    ivec3 at = clamp((cell >> 4) - frame.far_terrain.levels[level - 1u].low.xyz, ivec3(0), size - 1);
    uint found = Words(frame.far_terrain.levels[level - 1u].grid).at[(at.z * size.x + at.x) * size.y + at.y];
    return Words(Sections(frame.sections).at[grid_slot(found)].words);
}

Surface locate_on_far(Hit hit, vec3 origin, vec3 direction) {
    uint level = hit_level(hit.what), face = min(hit_quad(hit.what), 5u), piece = hit.what.extra;
    Words words = far_words(level, stored_cell(hit.what));
    uint colors = FAR_KINDS + (piece >> PIECE_COLORS_SHIFT) * PALETTE_WORDS;
    bool water = piece_kind(piece) == FAR_WATER;

    Surface surface = BLANK_SURFACE;
    surface.kind = Shapes(frame.shapes).at[hit.what.entry & ENTRY_SHAPE_MASK].surface;
    surface.quad = entry_quad(hit.what.entry, 0u);
    surface.texel = unpack_color(words.at[colors + uint(face != 3u || water)]);
    surface.tint = water ? unpack_color(words.at[colors]) : vec3(1);
    surface.alpha = water ? square(float(piece >> PIECE_TOP_COVER_SHIFT & 15u) / 15) : 1;
    if ((piece & HIT_FAR_GLOWS) != 0u) {
        vec3 glow = unpack_color(words.at[colors + 2u]) * 255;
        surface.far_glow = exp2((glow - FAR_GLOW_ONE) / FAR_GLOW_STEPS) * min(glow, 1);
    }
    surface.uv = vec2(0.5);
    surface.uv_footprint = 1;
    surface.flowing = water && face != 3u;
    surface.overlaid = true;

    // Onto the face, and clear of its edges. Plants are hit anywhere within their piece.
    vec3 corner = vec3(hit_cell(hit.what)), normal = face_normal(face);
    vec2 heights = piece_heights(piece);
    float size = float(1u << level), gap = 2 * clearance(abs(corner) + 16 * size);
    vec3 low = vec3(0, heights.x, 0), high = vec3(size, heights.y, size);
    vec3 point = clamp(origin - corner + direction * hit.t, low + gap, high - gap);
    if (piece_kind(piece) != FAR_PLANTS)
        point = mix(point, (face & 1u) != 0u ? high : low, notEqual(normal, vec3(0)));
    surface.position = corner + point;
    surface.normal = surface.shading = (hit.what.entry & HIT_BACK) != 0u ? -normal : normal;
    surface.roughness = 0.1;
    surface.slack = gap / 2;
    return surface;
}
