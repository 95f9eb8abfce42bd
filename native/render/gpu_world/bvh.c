#include "render/gpu_world/bvh.h"

enum {
    BINS = 12,
    MAX_BINNED = 4096, // Of a mesh. Larger ones are finely cut, and the middle serves them about as well.
};

typedef struct builder {
    bti_bounded *items;
    uint32_t leaf_size;
    bti_node_list *nodes;
    bool by_area;
} builder;

// A run of items, which becomes a node.
typedef struct cluster {
    uint32_t first, count;
    bti_aabb bounds, centres;
} cluster;

// Twice the centre.
static float centre(const bti_aabb *box, int axis) {
    return box->low.at[axis] + box->high.at[axis];
}

static cluster make_cluster(const bti_bounded *items, uint32_t first, uint32_t count) {
    cluster made = {first, count, BT_EMPTY_AABB, BT_EMPTY_AABB};
    for (uint32_t i = first; i < first + count; i++) {
        bti_aabb_add(&made.bounds, items[i].box.low);
        bti_aabb_add(&made.bounds, items[i].box.high);
        bti_aabb_add(&made.centres, vec3_add_scaled(items[i].box.low, items[i].box.high, 1));
    }
    return made;
}

static int longest_axis(const cluster *whole) {
    vec3 extent = vec3_sub(whole->centres.high, whole->centres.low);
    return extent.at[0] >= BT_MAX(extent.at[1], extent.at[2]) ? 0 : extent.at[1] >= extent.at[2] ? 1 : 2;
}

static float half_area(const bti_aabb *box) {
    vec3 size = vec3_sub(box->high, box->low);
    return size.at[0] * size.at[1] + size.at[1] * size.at[2] + size.at[2] * size.at[0];
}

static void add_to_bin(cluster *bin, const bti_aabb *box, uint32_t count) {
    if (!count)
        return;
    bin->bounds = bin->count ? bin->bounds : *box;
    bti_aabb_add(&bin->bounds, box->low);
    bti_aabb_add(&bin->bounds, box->high);
    bin->count += count;
}

// Leaves both alone if no plane has items on each side.
static void find_cheapest_plane(const bti_bounded *items, const cluster *whole, int *best_axis, float *best_plane) {
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const float low = whole->centres.low.at[axis], width = (whole->centres.high.at[axis] - low) / BINS;
        cluster bins[BINS] = {0}, below = {0}, above = {0};
        for (uint32_t i = 0; width > 0 && i < whole->count; i++)
            add_to_bin(&bins[(int)BT_MIN((centre(&items[i].box, axis) - low) / width, BINS - 1)], &items[i].box, 1);
        float costs[BINS];
        for (int i = BINS - 1; i > 0; i--) {
            add_to_bin(&above, &bins[i].bounds, bins[i].count);
            costs[i] = half_area(&above.bounds) * (float)above.count;
        }
        for (int i = 1; i < BINS; i++) {
            add_to_bin(&below, &bins[i - 1].bounds, bins[i - 1].count);
            float cost = costs[i] + half_area(&below.bounds) * (float)below.count;
            if (below.count && below.count < whole->count && cost < least) {
                least = cost;
                *best_axis = axis;
                *best_plane = low + width * (float)i;
            }
        }
    }
}

// Returns how many lie below the plane, and now come first.
static uint32_t partition(const builder *self, const cluster *whole) {
    bti_bounded *items = self->items + whole->first;
    int axis = longest_axis(whole);
    float middle = centre(&whole->centres, axis) / 2;
    if (self->by_area)
        find_cheapest_plane(items, whole, &axis, &middle);
    uint32_t lower = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        if (centre(&items[i].box, axis) < middle) {
            bti_bounded moved = items[i];
            items[i] = items[lower];
            items[lower++] = moved;
        }
    }
    return lower;
}

// Splits the largest child until the node is full. Returns the number of children.
static uint32_t split(const builder *self, const cluster *whole, int depth, cluster children[NODE_WIDTH]) {
    // Quartering by number always ends within the depth that a shader's stack has room for.
    bool by_number = whole->count > (uint64_t)1 << 2 * (MAX_NODE_DEPTH - 2 - depth);
    children[0] = *whole;
    uint32_t count = 1;
    for (; count < NODE_WIDTH; count++) {
        cluster *largest = children;
        for (uint32_t i = 1; i < count; i++)
            largest = children[i].count > largest->count ? &children[i] : largest;
        if (largest->count <= self->leaf_size)
            break;
        uint32_t lower = partition(self, largest);
        if (!lower || lower == largest->count || by_number)
            lower = largest->count / 2;
        children[count] = make_cluster(self->items, largest->first + lower, largest->count - lower);
        *largest = make_cluster(self->items, largest->first, lower);
    }
    return count;
}

static void sort_along(int axis, cluster *children, uint32_t count) {
    for (uint32_t i = 1; i < count; i++) {
        cluster moved = children[i];
        uint32_t at = i;
        for (; at && centre(&children[at - 1].bounds, axis) > centre(&moved.bounds, axis); at--)
            children[at] = children[at - 1];
        children[at] = moved;
    }
}

// Rounds the children's boxes outwards, onto a grid over their parent's.
static void quantise(const bti_aabb *parent, const cluster *children, uint32_t count, gpu_node *node) {
    for (int axis = 0; axis < 3; axis++) {
        double low = node->low[axis] = parent->low.at[axis];
        int exponent;
        frexp(BT_MAX((parent->high.at[axis] - low) / 255, 1e-18), &exponent);
        double per_step = ldexp(1, -exponent);
        node->exponents |= (uint32_t)(exponent + 127) << 8 * axis;
        for (uint32_t i = 0; i < count; i++) {
            node->sides[2 * axis] |= (uint32_t)((children[i].bounds.low.at[axis] - low) * per_step) << 8 * i;
            node->sides[2 * axis + 1] |= (uint32_t)ceil((children[i].bounds.high.at[axis] - low) * per_step) << 8 * i;
        }
    }
}

static bool fill_node(const builder *self, size_t index, const cluster *whole, int depth) {
    bti_node_list *nodes = self->nodes;
    // A box is in its parent, so the root is never a leaf.
    if (depth && whole->count <= self->leaf_size) {
        nodes->items[index] = (gpu_node){.first = whole->first, .contents = whole->count};
        return true;
    }
    cluster children[NODE_WIDTH];
    uint32_t count = split(self, whole, depth, children), first = (uint32_t)nodes->count;
    int axis = longest_axis(whole);
    sort_along(axis, children, count);
    if (!BT_RESERVE(*nodes, first + count))
        return false;
    nodes->count += count;
    nodes->items[index] =
        (gpu_node){.first = first, .contents = NODE_INNER | (uint32_t)axis << NODE_WIDTH | ((1u << count) - 1)};
    quantise(&whole->bounds, children, count, &nodes->items[index]);
    for (uint32_t i = 0; i < count; i++)
        if (!fill_node(self, first + i, &children[i], depth + 1))
            return false;
    return true;
}

bool bti_bvh_build(bti_bounded *items, uint32_t count, uint32_t leaf_size, bti_split_rule rule, bti_node_list *nodes) {
    if (!BT_RESERVE(*nodes, (size_t)count + 1))
        return false;
    nodes->count = 1;
    cluster all = make_cluster(items, 0, count);
    return fill_node(&(builder){items, leaf_size, nodes, rule == BT_SPLIT_BY_AREA && count <= MAX_BINNED}, 0, &all, 0);
}
