// Reduced regions on disk, a file for each: a header, then each level that it has, the finest first. A level is the
// heights of all stacks in one byte each, chunk by chunk, and then their spans. Numbers are little-endian.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utime.h>

#include "base/fail.h"
#include "base/files.h"
#include "base/map.h"
#include "base/output_file.h"
#include "world/far/region.h"

#define MAGIC 0x0a1a524146544221u // "!BTFAR", and two bytes that a transfer as text would change.
#define EXTENSION ".far"

enum {
    // Raise it when the layout changes, or what the same blocks are reduced to.
    FORMAT_VERSION = 1,
    MAX_LEVEL_BYTES = REGION_CHUNKS * 64 * (1 + MAX_STACK * sizeof(bti_packed_span)),
    MAX_HEIGHT = 2 * 16 * BT_MAX_SECTION_Y,
};

typedef struct file_header {
    uint64_t magic;
    uint32_t version, levels;
    uint64_t name, stamp;
    int32_t region[2];
    bti_chunk_set chunks;
    uint64_t sizes[CHUNK_LEVELS], checksums[CHUNK_LEVELS];
    uint64_t checksum; // Of all the above.
} file_header;
_Static_assert(sizeof(file_header) == 240, "the cache's format");

void bti_far_data_destroy(bti_far_data **data) {
    for (int i = 0; *data && i < CHUNK_LEVELS * REGION_CHUNKS; i++)
        if ((*data)->levels >> i / REGION_CHUNKS & 1)
            free((*data)->patches[i / REGION_CHUNKS][i % REGION_CHUNKS]);
    free(*data);
    *data = NULL;
}

static bool file_path(const bti_far_cache *cache, const int32_t region[2], char out[BT_PATH_SIZE]) {
    char name[64];
    snprintf(name, sizeof name, "%016" PRIx64 ".%d.%d" EXTENSION, cache->name, region[0], region[1]);
    return cache->folder[0] && bti_path_join(out, cache->folder, name, NULL) == BT_OK;
}

static size_t count_chunks(const bti_chunk_set *chunks) {
    size_t count = 0;
    for (int row = 0; row < BT_REGION_CHUNKS; row++)
        count += (size_t)__builtin_popcount(chunks->rows[row]);
    return count;
}

static bool spans_are_valid(const bti_far_patch *patch, size_t count) {
    bool valid = true;
    for (const bti_packed_span *span = patch->spans; span < patch->spans + count; span++)
        valid &= (span->kind & SPAN_KIND) < FAR_KINDS && span->bottom < span->top && span->bottom > -MAX_HEIGHT &&
                 span->top < MAX_HEIGHT;
    return valid;
}

// These three fail with BT_ERROR_FORMAT, and no message, for a file that is of no use.
static bt_result parse_level(const uint8_t *bytes, size_t size, int level, bti_far_data *data, bt_error *error) {
    size_t columns = (size_t)bti_patch_columns(level), at = count_chunks(&data->chunks) * columns;
    const uint8_t *heights = bytes;
    for (int chunk = 0; chunk < REGION_CHUNKS && at <= size; chunk++) {
        if (!bti_chunk_set_has(&data->chunks, chunk))
            continue;
        uint16_t starts[64 + 1] = {0};
        for (size_t i = 0; i < columns; i++, heights++) {
            if (*heights > MAX_STACK)
                return BT_ERROR_FORMAT;
            starts[i + 1] = starts[i] + *heights;
        }
        size_t span_bytes = starts[columns] * sizeof(bti_packed_span);
        if (span_bytes > size - at)
            return BT_ERROR_FORMAT;
        bti_far_patch *patch = data->patches[level - 1][chunk] = malloc(sizeof *patch + span_bytes);
        if (!patch)
            return bti_out_of_memory(error);
        memcpy(patch->starts, starts, sizeof starts);
        memcpy(patch->spans, bytes + at, span_bytes);
        at += span_bytes;
        if (!spans_are_valid(patch, starts[columns]))
            return BT_ERROR_FORMAT;
    }
    return at == size ? BT_OK : BT_ERROR_FORMAT;
}

static bt_result read_level(FILE *file, const file_header *header, int level, bti_far_data *data, bt_error *error) {
    size_t size = (size_t)header->sizes[level - 1];
    uint8_t *bytes = malloc(size + 1);
    if (!bytes)
        return bti_out_of_memory(error);
    bool whole = fread(bytes, 1, size, file) == size && bti_hash(bytes, size) == header->checksums[level - 1];
    bt_result result = whole ? parse_level(bytes, size, level, data, error) : BT_ERROR_FORMAT;
    free(bytes);
    return result;
}

static bt_result read_file(FILE *file, const file_header *wanted, bti_far_data *data, bt_error *error) {
    file_header header;
    if (fread(&header, sizeof header, 1, file) != 1 || header.magic != MAGIC || header.version != FORMAT_VERSION ||
        header.checksum != bti_hash(&header, offsetof(file_header, checksum)) || header.name != wanted->name ||
        header.stamp != wanted->stamp || memcmp(header.region, wanted->region, sizeof header.region) != 0 ||
        wanted->levels & ~header.levels)
        return BT_ERROR_FORMAT;
    data->levels = wanted->levels;
    data->chunks = header.chunks;
    for (int level = 1; level <= CHUNK_LEVELS; level++) {
        if (header.sizes[level - 1] > MAX_LEVEL_BYTES)
            return BT_ERROR_FORMAT;
        if (wanted->levels >> (level - 1) & 1)
            BT_TRY(read_level(file, &header, level, data, error));
        else if (fseek(file, (long)header.sizes[level - 1], SEEK_CUR) != 0)
            return BT_ERROR_FORMAT;
    }
    return BT_OK;
}

bt_result bti_far_cache_load(const bti_far_cache *cache, const int32_t region[2], uint64_t stamp, unsigned levels,
                             bti_far_data **out, bt_error *error) {
    char path[BT_PATH_SIZE];
    *out = NULL;
    FILE *file = file_path(cache, region, path) && bti_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return BT_OK;
    const file_header wanted = {
        .levels = levels, .name = cache->name, .stamp = stamp, .region = {region[0], region[1]}};
    *out = calloc(1, sizeof **out);
    bt_result result = *out ? read_file(file, &wanted, *out, error) : bti_out_of_memory(error);
    fclose(file);
    if (result == BT_OK)
        utime(path, NULL); // Its time is that of its last use.
    else
        bti_far_data_destroy(out);
    return result == BT_ERROR_FORMAT ? BT_OK : result;
}

typedef BT_ARRAY(uint8_t) byte_array;

static bool append_level(const bti_far_data *data, int level, byte_array *out) {
    size_t columns = (size_t)bti_patch_columns(level), heights = out->count;
    out->count += count_chunks(&data->chunks) * columns;
    for (int chunk = 0; chunk < REGION_CHUNKS; chunk++) {
        const bti_far_patch *patch = data->patches[level - 1][chunk];
        if (!patch)
            continue;
        size_t span_bytes = patch->starts[columns] * sizeof *patch->spans;
        if (!BT_RESERVE(*out, out->count + span_bytes))
            return false;
        for (size_t i = 0; i < columns; i++)
            out->items[heights++] = (uint8_t)(patch->starts[i + 1] - patch->starts[i]);
        memcpy(out->items + out->count, patch->spans, span_bytes);
        out->count += span_bytes;
    }
    return true;
}

static bool serialize(file_header header, const bti_far_data *data, byte_array *out) {
    if (!BT_RESERVE(*out, sizeof header))
        return false;
    out->count = sizeof header;
    for (int i = 0; i < CHUNK_LEVELS; i++) {
        size_t start = out->count;
        if (data->levels >> i & 1 && !append_level(data, i + 1, out))
            return false;
        header.sizes[i] = out->count - start;
        header.checksums[i] = bti_hash(out->items + start, out->count - start);
    }
    header.checksum = bti_hash(&header, offsetof(file_header, checksum));
    memcpy(out->items, &header, sizeof header);
    return true;
}

static bool write_bytes(FILE *file, const void *user) {
    const byte_array *bytes = user;
    fwrite(bytes->items, 1, bytes->count, file);
    return true;
}

bool bti_far_cache_store(bti_far_cache *cache, const int32_t region[2], uint64_t stamp, const bti_far_data *data) {
    char path[BT_PATH_SIZE];
    if (!file_path(cache, region, path))
        return false;
    const file_header header = {MAGIC, FORMAT_VERSION,         data->levels, cache->name,
                                stamp, {region[0], region[1]}, data->chunks};
    byte_array bytes = {0};
    bt_error error;
    bt_result result = serialize(header, data, &bytes) ? BT_OK : bti_out_of_memory(&error);
    if (result == BT_OK && !bti_is_folder(cache->folder))
        result = bti_create_folders(cache->folder, &error);
    if (result == BT_OK)
        result = bti_output_write(path, write_bytes, &bytes, &error);
    free(bytes.items);
    if (result != BT_OK && !atomic_exchange(&cache->warned, true))
        bti_warn(&cache->listener, "far terrain is not kept for the next start: %s", error.message);
    if (result == BT_OK && (cache->written += bytes.count) > cache->limit / 16)
        bti_far_cache_trim(cache);
    return result == BT_OK;
}

typedef struct cached_file {
    char name[64];
    int64_t used;
    uint64_t size;
} cached_file;
typedef BT_ARRAY(cached_file) cached_files;

// The folder may hold other things, which are not ours to count or delete.
static bt_result list_file(void *user, const char *folder, const char *name, bt_error *error) {
    char path[BT_PATH_SIZE];
    struct stat status;
    cached_file file = {0};
    if (strspn(name, "0123456789abcdef") != 16 || !bti_path_ends_with(name, EXTENSION) ||
        strlen(name) >= sizeof file.name || bti_path_join(path, folder, name, NULL) != BT_OK ||
        stat(path, &status) != 0)
        return BT_OK;
    memcpy(file.name, name, strlen(name));
    file.used = status.st_mtime;
    file.size = (uint64_t)status.st_size;
    return BT_PUSH(*(cached_files *)user, file) ? BT_OK : bti_out_of_memory(error);
}

static int latest_first(const void *left, const void *right) {
    int64_t a = ((const cached_file *)left)->used, b = ((const cached_file *)right)->used;
    return (a < b) - (a > b);
}

void bti_far_cache_trim(bti_far_cache *cache) {
    if (!cache->written || atomic_exchange(&cache->trimming, true))
        return;
    cache->written = 0;
    cached_files files = {0};
    if (bti_list_folder(cache->folder, list_file, &files, NULL) == BT_OK && files.count) {
        qsort(files.items, files.count, sizeof *files.items, latest_first);
        uint64_t total = 0;
        char path[BT_PATH_SIZE];
        for (size_t i = 0; i < files.count; i++)
            if ((total += files.items[i].size) > cache->limit &&
                bti_path_join(path, cache->folder, files.items[i].name, NULL) == BT_OK)
                remove(path);
    }
    free(files.items);
    cache->trimming = false;
}
