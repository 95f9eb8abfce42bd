// One column from four. Each kind keeps what decides its look from afar: solids their volume, water its level, and
// foliage the share of the view that it hides.
#include <stdlib.h>

#include "world/far/spans.h"

#define FAINT_COVER 0.015f // Less is left out.
#define BAND_CONTRAST 0.2f // A wall's colour changes where it differs by more than this share.

enum {
    MAX_SPANS = 4 * MAX_STACK,
};

typedef struct child_span {
    const bti_far_span *span;
    int child;
} child_span;

typedef struct span_list {
    child_span items[2 * MAX_SPANS + 1];
    int count;
} span_list;

// Between two heights, `count` of the four children are solid.
typedef struct segment {
    int32_t bottom, top, count;
} segment;

typedef struct merger {
    int size;
    bti_far_span *out;
    uint32_t count;
    span_list solids, others[FAR_KINDS - FAR_WATER];
    int32_t edges[2 * MAX_SPANS]; // Of the children's solids: a height times 2, plus 1 for a top. Highest first.
    int edge_count;
    segment bodies[2 * MAX_SPANS]; // The result's solid runs, from the top down.
    int body_count;
    bti_far_span posts[MAX_SPANS]; // Solids that are too slim for this level.
    int post_count;
} merger;

static void add(merger *m, bti_far_span span) {
    if (m->count < MAX_STACK)
        m->out[m->count++] = span;
}

// Keeps the list in order of the tops, highest first.
static void insert(span_list *list, const bti_far_span *span, int child) {
    int at = list->count++;
    for (; at && list->items[at - 1].span->top < span->top; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = (child_span){span, child};
}

// Halves go to the even side, which has no bias. Dither would have none either, but would roughen a slope.
static int32_t rounded(float height) {
    const float no_fraction = 0x1.8p23f;
    return (int32_t)(height + no_fraction - no_fraction);
}

static void insert_edge(merger *m, int32_t edge) {
    int at = m->edge_count++;
    for (; at && m->edges[at - 1] < edge; at--)
        m->edges[at] = m->edges[at - 1];
    m->edges[at] = edge;
}

// Where one solid goes on into the next, neither has an edge.
static void add_child(merger *m, const bti_far_stack *stack, int child) {
    const bti_far_span *above = NULL;
    for (const bti_far_span *span = stack->spans; span < stack->spans + stack->count; span++) {
        bool solid = bti_far_is_solid(span->kind);
        insert(solid ? &m->solids : &m->others[span->kind - FAR_WATER], span, child);
        if (solid && above && above->bottom != span->top)
            insert_edge(m, above->bottom * 2);
        if (solid && (!above || above->bottom != span->top))
            insert_edge(m, span->top * 2 + 1);
        above = solid ? span : above;
    }
    if (above)
        insert_edge(m, above->bottom * 2);
}

// Returns their number. Those with a count of 0 are the gaps.
static int find_segments(const merger *m, segment *out) {
    const int32_t *edges = m->edges;
    int count = m->edge_count, segments = 0;
    for (int i = 0, solid = 0; i + 1 < count; i++) {
        solid += edges[i] & 1 ? 1 : -1;
        if (edges[i] >> 1 > edges[i + 1] >> 1)
            out[segments++] = (segment){edges[i + 1] >> 1, edges[i] >> 1, solid};
    }
    return segments;
}

// A trunk or a tower that only one child has hides half of the view across the column.
static void add_post(merger *m, segment part) {
    bti_far_face side = {0};
    child_span owner = {0};
    for (int i = 0; i < m->solids.count; i++) {
        const bti_far_span *span = m->solids.items[i].span;
        int32_t overlap = BT_MIN(span->top, part.top) - BT_MAX(span->bottom, part.bottom);
        if (overlap > 0) {
            bti_far_face_add(&side, &span->side_face, (float)overlap);
            owner = owner.span ? owner : m->solids.items[i];
        }
    }
    if (!owner.span || m->post_count == MAX_SPANS)
        return;
    bti_far_span *post = &m->posts[m->post_count++];
    *post = (bti_far_span){part.bottom, part.top, FAR_THIN, false, owner.span->top_face, bti_far_face_mean(&side, 1)};
    post->top_face.weight = 1;
    insert(&m->others[FAR_THIN - FAR_WATER], post, owner.child);
}

// The run is solid between its fullest segments. A step above or below those adds its share, and a wall all its height.
static void add_body(merger *m, const segment *parts, int count) {
    int first = 0, last = 0;
    for (int i = 0; i < count; i++) {
        first = parts[i].count > parts[first].count ? i : first;
        last = parts[i].count >= parts[last].count ? i : last;
    }
    if (parts[first].count == 1) {
        add_post(m, (segment){parts[count - 1].bottom, parts[0].top});
        return;
    }
    float top = (float)parts[first].top, bottom = (float)parts[last].bottom;
    for (int i = 0; i < count; i++) {
        int32_t height = parts[i].top - parts[i].bottom;
        float share = (float)height * (height > 2 * m->size ? 1 : (float)parts[i].count / 4);
        top += i < first ? share : 0;
        bottom -= i > last ? share : 0;
    }
    m->bodies[m->body_count++] = (segment){rounded(bottom), rounded(top)};
}

static void find_bodies(merger *m) {
    segment parts[2 * MAX_SPANS];
    int count = find_segments(m, parts);
    for (int i = 0, first = 0; i <= count; i++) {
        bool post = i < count && parts[i].count == 1 && parts[i].top - parts[i].bottom > 2 * m->size;
        if (i < count && parts[i].count > 0 && !post)
            continue;
        if (i > first)
            add_body(m, parts + first, i - first);
        if (post)
            add_post(m, parts[i]);
        first = i + 1;
    }
}

// The next run of a list whose spans are no further apart than `gap`. Returns its length.
static int next_cluster(const child_span *items, int count, int32_t gap) {
    int length = 1;
    for (int32_t bottom = items[0].span->bottom; length < count && items[length].span->top + gap >= bottom; length++)
        bottom = BT_MIN(bottom, items[length].span->bottom);
    return length;
}

// Water stays if half of the children have it, at the level that half of them reach. Otherwise the shore rises to that
// level, so that no pit opens beside the water next door.
static void merge_water(merger *m, const child_span *items, int count) {
    bti_far_span water = {INT32_MAX, items[0].span->top, FAR_WATER};
    unsigned children = 0;
    float alpha = 0;
    for (int i = 0; i < count; i++) {
        const bti_far_span *span = items[i].span;
        water.top = __builtin_popcount(children) < 2 ? span->top : water.top;
        water.bottom = BT_MIN(water.bottom, span->bottom);
        children |= 1u << items[i].child;
        bti_far_face_add(&water.top_face, &span->top_face, 1);
        bti_far_face_add(&water.side_face, &span->side_face, 1);
        alpha += span->side_face.weight / (float)count;
    }
    bool stays = __builtin_popcount(children) >= 2;
    for (int i = 0; i < m->body_count; i++) {
        segment *bed = &m->bodies[i];
        if (bed->bottom >= water.top)
            continue;
        bool touches = bed->top + m->size >= water.bottom;
        if (!stays && touches && water.top - bed->top <= 2 * m->size && (!i || bed[-1].bottom > water.top))
            bed->top = BT_MAX(bed->top, water.top);
        else if (__builtin_popcount(children) >= 3 && bed->top >= water.top && bed->bottom < water.top - 1)
            bed->top = water.top - 1;
        water.bottom = touches ? bed->top : water.bottom;
        break;
    }
    water.top_face = bti_far_face_mean(&water.top_face, 1);
    water.side_face = bti_far_face_mean(&water.side_face, alpha);
    if (stays && water.bottom < water.top)
        add(m, water);
}

// The body whose top is nearest, or -1.
static int nearest_body(const merger *m, float height) {
    int nearest = m->body_count ? 0 : -1;
    for (int i = 1; i < m->body_count; i++)
        if (fabsf((float)m->bodies[i].top - height) < fabsf((float)m->bodies[nearest].top - height))
            nearest = i;
    return nearest;
}

static bti_far_span merge_tops(const merger *m, int body) {
    bti_far_span merged = {0};
    float kinds[FAR_WATER] = {0};
    for (int i = 0; i < m->solids.count; i++) {
        const bti_far_span *span = m->solids.items[i].span;
        if (span->top_face.weight <= 0)
            continue;
        float apart = (float)(span->top - m->bodies[body].top) / (float)(2 * m->size);
        float weight = (nearest_body(m, (float)span->top) == body ? 1 : 1e-4f) / (1 + apart * apart * apart * apart);
        bti_far_face_add(&merged.top_face, &span->top_face, weight);
        kinds[span->kind] += weight;
        merged.kind = kinds[span->kind] > kinds[merged.kind] ? span->kind : merged.kind;
    }
    merged.top_face = bti_far_face_mean(&merged.top_face, 1);
    return merged;
}

// The sum of the children's sides between two heights. What does not show counts only where nothing does.
static bti_far_face sum_sides(const merger *m, int32_t bottom, int32_t top, float *area) {
    bti_far_face sum = {0};
    *area = 0;
    for (int i = 0; i < m->solids.count; i++) {
        const bti_far_span *span = m->solids.items[i].span;
        int32_t overlap = BT_MIN(span->top, top) - BT_MAX(span->bottom, bottom);
        if (overlap <= 0)
            continue;
        // A step may come to show where the children had none, and then looks like the side of their top.
        bti_far_face_add(&sum, &span->side_face,
                         (float)overlap * (span->side_face.weight + 1e-4f) + 0.3f * span->top_face.weight);
        *area += (float)overlap * span->side_face.weight;
    }
    return sum;
}

static bool looks_alike(const bti_far_face *sum, const bti_far_face *other) {
    bti_rgb a = (sum->color + 4 * sum->glow) * other->weight, b = (other->color + 4 * other->glow) * sum->weight;
    return bti_rgb_square(a - b) <= BAND_CONTRAST * BAND_CONTRAST * BT_MAX(bti_rgb_square(a), bti_rgb_square(b));
}

// Cuts a body into bands of one colour, each at least a cell high. All that is buried is one band.
static void add_bands(merger *m, int index, bool floats) {
    const segment *body = &m->bodies[index];
    int32_t shown = body->top, step = 2 * m->size, highest = body->top + step;
    for (int i = 0; i < m->solids.count; i++) {
        const bti_far_span *span = m->solids.items[i].span;
        if (span->side_face.weight > 0 && span->bottom < body->top && span->top > body->bottom)
            shown = BT_MIN(shown, BT_MAX(span->bottom, body->bottom));
    }
    bti_far_span band = merge_tops(m, index);
    band.top = body->top;
    band.bottom = BT_MAX(body->top - step, body->bottom);
    float area, next_area;
    bti_far_face sum = sum_sides(m, band.bottom, highest, &area);
    while (band.bottom > body->bottom) {
        int32_t bottom = band.bottom > shown ? BT_MAX(band.bottom - step, shown) : body->bottom;
        bti_far_face next = sum_sides(m, bottom, band.bottom, &next_area);
        bool room = m->count + (uint32_t)(m->body_count - index) + 4 < MAX_STACK;
        if (room && (band.bottom <= shown || !looks_alike(&sum, &next))) {
            band.side_face = bti_far_face_mean(&sum, area / 2 / (float)(band.top - band.bottom));
            add(m, band);
            band.top = band.bottom;
            band.top_face = bti_far_face_mean(&next, 0);
            sum = (bti_far_face){0};
            area = 0;
        }
        sum = (bti_far_face){sum.color + next.color, sum.glow + next.glow, sum.weight + next.weight};
        area += next_area;
        band.bottom = bottom;
    }
    band.side_face = bti_far_face_mean(&sum, area / 2 / (float)(band.top - band.bottom));
    band.floats = floats;
    add(m, band);
}

static void add_solids(merger *m) {
    bool floats = false;
    int32_t lowest = INT32_MAX;
    for (int i = 0; i < m->solids.count; i++) {
        const bti_far_span *span = m->solids.items[i].span;
        floats = span->bottom < lowest ? span->floats : floats;
        lowest = BT_MIN(lowest, span->bottom);
    }
    for (int i = 0; i < m->body_count; i++)
        add_bands(m, i, floats || i + 1 < m->body_count);
}

// The span has the middle and the spread of what the children hide. Plants keep their height, and stand on the ground.
static void merge_sheer(merger *m, uint8_t kind, const child_span *items, int count) {
    bti_far_face top = {0}, side = {0};
    float masses[4] = {0}, clear[4] = {1, 1, 1, 1}, middle = 0, squares = 0, mean_height = 0;
    const int32_t base = items[0].span->top;
    for (int i = 0; i < count; i++) {
        const bti_far_span *span = items[i].span;
        float height = (float)(span->top - span->bottom), mass = span->side_face.weight * height + 1e-6f;
        float centre = (float)(span->bottom - base) + height / 2;
        bti_far_face_add(&top, &span->top_face, span->top_face.weight * clear[items[i].child] + 1e-6f);
        bti_far_face_add(&side, &span->side_face, mass);
        clear[items[i].child] *= 1 - BT_MIN(span->top_face.weight, 1);
        masses[items[i].child] += mass;
        middle += mass * centre;
        squares += mass * (centre * centre + height * height / 12);
        mean_height += mass * height;
    }
    middle /= side.weight;
    float spread = sqrtf(12 * BT_MAX(squares / side.weight - middle * middle, 0));
    float height = kind == FAR_PLANTS ? mean_height / side.weight : spread;
    int32_t layers = BT_MAX(rounded(height), 1);
    float bottom = (float)base + middle - (float)layers / 2;
    int ground = kind == FAR_PLANTS ? nearest_body(m, bottom) : -1;
    bool stands = ground >= 0 && fabsf((float)m->bodies[ground].top - bottom) <= (float)(2 * m->size);

    // A ray passes two children, along x or along z.
    float open[4];
    for (int i = 0; i < 4; i++)
        open[i] = 1 - BT_MIN(masses[i] / (float)layers, 1);
    float side_cover = 1 - (open[0] + open[3]) * (open[1] + open[2]) / 4;
    float top_cover = 1 - (clear[0] + clear[1] + clear[2] + clear[3]) / 4;
    int32_t first = stands ? m->bodies[ground].top : rounded(bottom);
    if (BT_MAX(side_cover, top_cover) >= FAINT_COVER)
        add(m, (bti_far_span){first, first + layers, kind, false, bti_far_face_mean(&top, top_cover),
                              bti_far_face_mean(&side, side_cover)});
}

static void merge_kind(merger *m, uint8_t kind) {
    const span_list *list = &m->others[kind - FAR_WATER];
    for (int at = 0, length; at < list->count; at += length) {
        length = next_cluster(list->items + at, list->count - at, kind == FAR_WATER ? 0 : m->size + 1);
        if (kind == FAR_WATER)
            merge_water(m, list->items + at, length);
        else
            merge_sheer(m, kind, list->items + at, length);
    }
}

uint32_t bti_far_merge(const bti_far_stack children[4], int size, bti_far_span *out) {
    merger m; // Too large to clear for each column.
    m.size = size;
    m.out = out;
    m.count = 0;
    m.solids.count = m.edge_count = m.body_count = m.post_count = 0;
    for (size_t i = 0; i < BT_COUNT(m.others); i++)
        m.others[i].count = 0;
    for (int child = 0; child < 4; child++)
        add_child(&m, &children[child], child);
    find_bodies(&m);
    merge_kind(&m, FAR_WATER);
    add_solids(&m);
    for (uint8_t kind = FAR_LEAVES; kind < FAR_KINDS; kind++)
        merge_kind(&m, kind);
    return m.count;
}
